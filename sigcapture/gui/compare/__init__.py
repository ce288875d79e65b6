"""The Compare page, and the comparison view that other screens reuse."""
