"""The folds of cross-validation."""

import numpy as np

from ..arrays import Ints
from .groups import class_of_groups
from .sampling import shuffled_classes

NEVER_TESTED = -1


def stratified_folds(labels: Ints, folds: int, seed: int, groups: Ints | None = None) -> Ints:
    """Each point's fold. Classes are dealt out like cards, each going on where the last ended.

    A class's only point, or only group, is `NEVER_TESTED`, so that every fit has seen the class.

    >>> np.bincount(stratified_folds(np.repeat([0, 1], [7, 2]), 3, seed=0)).tolist()
    [3, 3, 3]
    """
    if groups is not None:
        return _folds_of_groups(labels, groups, folds, seed)[groups]
    deck = [row for rows in shuffled_classes(labels, seed) if len(rows) > 1 for row in rows]
    fold = np.full(len(labels), NEVER_TESTED)
    fold[deck] = np.arange(len(deck)) % folds
    return fold


def _folds_of_groups(labels: Ints, groups: Ints, folds: int, seed: int) -> Ints:
    """The largest go first, each to the fold with the fewest rows of its class, and then in all."""
    sizes = np.bincount(groups)
    of_each_class = (np.unique(groups[labels == label]) for label in np.unique(labels))
    needed = {int(found[0]) for found in of_each_class if len(found) == 1}
    fold, in_all = np.full(len(sizes), NEVER_TESTED), [0] * folds
    for shuffled in shuffled_classes(class_of_groups(labels, groups), seed):
        in_class = [0] * folds
        for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")].tolist():
            if group not in needed:
                *_, emptiest = min(zip(in_class, in_all, range(folds), strict=True))
                fold[group] = emptiest
                in_class[emptiest] += int(sizes[group])
                in_all[emptiest] += int(sizes[group])
    return fold
