"""Signatures that nobody wrote. Each is marked as synthetic."""
