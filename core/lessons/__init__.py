"""Lessons, the claims that they make about their runs, and setting and marking them as homework."""
