"""Several runs on the same data and split, under one set of play controls. The shell draws them."""
