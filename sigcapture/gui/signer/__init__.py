"""What a participant sees: full screen, with no way to anything else."""
