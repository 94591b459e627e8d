"""Which rows a model learns from, and which test it. Rows that belong together stay together."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .dataset import Dataset
from .groups import identical_rows
from .sampling import shuffled_classes, validation_mask

NEVER_TESTED = -1
# With fewer rows, a fifth is not even two: that tests nothing, and the model misses them badly.
FEWEST_TO_SPLIT = 10
# The values of `Settings.split`.
TOGETHER, BY_ROW = "together", "rows"


def held_out_rows(data: Dataset, fraction: float, seed: int, split: str = TOGETHER) -> Bools:
    """The rows to hold out for validation: about that fraction of each class."""
    if split == BY_ROW or not fraction:
        return validation_mask(data.labels, fraction, seed)
    return hold_out(data.labels, data.together, fraction, seed)


def folds_of(data: Dataset, folds: int, seed: int, split: str = TOGETHER) -> Ints:
    """Each row's fold, counted from 0, or `NEVER_TESTED`. Few rows or groups give fewer folds."""
    return stratified_folds(data.labels, folds, seed, None if split == BY_ROW else data.together)


def seen_rows(data: Dataset, training_rows: Ints | Bools, cells: Floats) -> Bools:
    """Which of some new rows, given as cells like the data's, are also training rows.

    None is, if the data repeats by nature, as a table of a few categories does.

    >>> data = Dataset([[0.5, 1], [2.5, 3], [4.5, 5]], [0, 1, 1], "ab")
    >>> seen_rows(data, np.array([0, 1]), np.array([[2.5, 3], [4.5, 5]])).tolist()
    [True, False]
    """
    training = data.points[training_rows]
    same = identical_rows(np.vstack([training, cells]))
    if same is None:
        return np.zeros(len(cells), dtype=bool)
    known, new = same[: len(training)], same[len(training) :]
    repeats_by_nature = data.copies is None and 2 * len(np.unique(known)) < len(known)
    return np.isin(new, known) & (not repeats_by_nature)


def hold_out(labels: Ints, groups: Ints | None, fraction: float, seed: int) -> Bools:
    """Whole groups, as near to that fraction as they come. Every class keeps a training row."""
    if len(labels) < FEWEST_TO_SPLIT:
        return np.zeros(len(labels), dtype=bool)
    if groups is None:
        return validation_mask(labels, fraction, seed)
    sizes = np.bincount(groups)
    is_held = np.zeros(len(sizes), dtype=bool)
    for shuffled in shuffled_classes(_class_of_groups(labels, groups), seed):
        total = sizes[shuffled].sum()
        # A group with most of the rows goes last, and the last is always learnt from.
        candidates = shuffled[np.argsort(2 * sizes[shuffled] > total, kind="stable")][:-1]
        middles = sizes[candidates].cumsum() - sizes[candidates] / 2
        is_held[candidates[middles < fraction * total]] = True
    for label in np.setdiff1d(labels, labels[~is_held[groups]]):
        is_held[groups[labels == label][0]] = False
    return is_held[groups]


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
    for shuffled in shuffled_classes(_class_of_groups(labels, groups), seed):
        in_class = [0] * folds
        for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")].tolist():
            if group not in needed:
                *_, emptiest = min(zip(in_class, in_all, range(folds), strict=True))
                fold[group] = emptiest
                in_class[emptiest] += int(sizes[group])
                in_all[emptiest] += int(sizes[group])
    return fold


def _class_of_groups(labels: Ints, groups: Ints) -> Ints:
    """A group of several classes counts for the rarest, which most needs to be shared out."""
    rarest_first = np.argsort(np.bincount(labels)[labels], kind="stable")
    first_places = np.unique(groups[rarest_first], return_index=True)[1]
    return labels[rarest_first[first_places]]
