"""A study: its people, its takes and what happened to them. The only writer of studies."""
