"""The views of the Step by step page."""
