"""A run explained: the arithmetic of a step, its predictions, and probes."""
