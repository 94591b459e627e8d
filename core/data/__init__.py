"""Datasets: the type, the built-in ones, edits by hand, and seeded samples."""
