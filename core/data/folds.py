"""The folds of cross-validation."""

import numpy as np

from ..arrays import Ints
from .sampling import shuffled_classes

NEVER_TESTED = -1


def stratified_folds(labels: Ints, folds: int, seed: int) -> Ints:
    """Each point's fold. Classes are dealt out like cards, each going on where the last ended.

    A class's only point is `NEVER_TESTED`, so that every fit has seen every class.

    >>> np.bincount(stratified_folds(np.repeat([0, 1], [7, 2]), 3, seed=0)).tolist()
    [3, 3, 3]
    """
    deck = [row for rows in shuffled_classes(labels, seed) if len(rows) > 1 for row in rows]
    fold = np.full(len(labels), NEVER_TESTED)
    fold[deck] = np.arange(len(deck)) % folds
    return fold
