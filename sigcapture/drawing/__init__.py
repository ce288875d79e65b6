"""Ink geometry and plot data, computed once for whatever paints them."""
