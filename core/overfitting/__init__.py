"""The mathematics of the Overfitting page."""
