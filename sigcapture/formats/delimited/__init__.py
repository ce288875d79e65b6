"""Tables that are kept as text, with a separator between their cells."""
