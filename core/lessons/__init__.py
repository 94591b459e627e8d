"""Lessons, and the claims that they make about their runs."""
