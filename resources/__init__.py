"""Data that ships with sigcapture: icons, protocols, the fitted model and templates."""
