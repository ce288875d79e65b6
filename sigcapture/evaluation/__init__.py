"""Trial protocols, error rates, fitting and the report."""
