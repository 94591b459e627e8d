"""The mathematics of the Two classes page."""
