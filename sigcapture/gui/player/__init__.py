"""The one player: a transport that keeps time, and the views and controls that follow it."""
