"""The dialogs that bring signatures in and take them out."""
