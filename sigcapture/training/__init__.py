"""Showing signatures to people who learn to imitate them."""
