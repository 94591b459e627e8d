"""The Data page: the points as a grid, and what two columns of a wide table leave out."""
