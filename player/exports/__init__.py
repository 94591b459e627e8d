"""A run as a picture or a page to take away."""
