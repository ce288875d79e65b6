"""The sigma-lognormal model of handwriting, and a signature's decomposition into its pulses."""
