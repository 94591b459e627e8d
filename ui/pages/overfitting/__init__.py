"""The views and figures of the Overfitting page."""
