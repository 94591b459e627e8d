"""Data to offer when the current classes cannot show a topic's point. Tests check each claim."""

from ..data.catalog import Recipe

# By a narrow, slanted gap, so that the perceptron needs some updates and a tree some stairs.
SEPARABLE = Recipe("slanted", size=200, classes=2, noise=0.5, seed=3)
OVERLAPPING = Recipe("blobs", size=200, classes=2, noise=0.9)
UNEQUAL = Recipe("imbalanced", size=200, classes=2)
