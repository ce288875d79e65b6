"""Moving signatures into and out of studies."""
