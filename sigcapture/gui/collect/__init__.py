"""The Collect page: the protocol, the participants and their visits."""
