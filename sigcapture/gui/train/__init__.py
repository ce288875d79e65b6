"""The Train page: free practice, learning curves and the ranking of forgers."""
