"""From a recording to the movement behind it: one clock, smooth time functions, measures."""
