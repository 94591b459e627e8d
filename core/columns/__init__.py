"""Many columns on a plane: the best pairs, projections, and what each leaves out."""
