"""Many columns of numbers on a plane: the best pairs, projections, and what each leaves out."""
