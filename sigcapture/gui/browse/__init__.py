"""The Browse page: thumbnails of a study, and the selected take in the player."""
