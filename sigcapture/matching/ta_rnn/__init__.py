"""The time-aligned recurrent network of Tolosana et al. Only ``network`` needs PyTorch."""
