"""Which rows a model learns from, and which test it. Rows that belong together stay together."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .dataset import Dataset
from .folds import stratified_folds
from .groups import class_of_groups, identical_rows
from .sampling import shuffled_classes, validation_mask

# With fewer rows, a fifth is not even two: that tests nothing, and the model misses them badly.
FEWEST_TO_SPLIT = 10
# The values of `Settings.split`.
TOGETHER, BY_ROW = "together", "rows"


class Split(NamedTuple):
    """The settings that decide which rows are held out, as the app starts with them."""

    validation_fraction: float = 0.2
    seed: int = 0
    split: str = TOGETHER

    def at_least_usual(self) -> "Split":
        """For choosing columns. Its held-out rows include those of any smaller fraction."""
        usual = Split().validation_fraction
        return self._replace(validation_fraction=max(self.validation_fraction, usual))


def held_out_rows(data: Dataset, fraction: float, seed: int, split: str = TOGETHER) -> Bools:
    """The rows to hold out for validation: about that fraction of each class."""
    if split == BY_ROW or not fraction:
        return validation_mask(data.labels, fraction, seed)
    return hold_out(data.labels, data.together, fraction, seed)


def folds_of(data: Dataset, folds: int, seed: int, split: str = TOGETHER) -> Ints:
    """Each row's fold, from 0, or else `NEVER_TESTED`. Few rows or groups give fewer folds."""
    return stratified_folds(data.labels, folds, seed, None if split == BY_ROW else data.together)


def unstated_split(data: Dataset) -> str:
    """The split of saved work that names none. The first releases had only `BY_ROW`.

    Most data is split alike either way, and then carries on with today's default.
    """
    could_be_older = data.groups is None
    differs = len(data) < FEWEST_TO_SPLIT or data.copies is not None
    return BY_ROW if could_be_older and differs else TOGETHER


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
    for shuffled in shuffled_classes(class_of_groups(labels, groups), seed):
        total = sizes[shuffled].sum()
        # A group with most of the rows goes last, and the last is always learnt from.
        candidates = shuffled[np.argsort(2 * sizes[shuffled] > total, kind="stable")][:-1]
        middles = sizes[candidates].cumsum() - sizes[candidates] / 2
        is_held[candidates[middles < fraction * total]] = True
    for label in np.setdiff1d(labels, labels[~is_held[groups]]):
        is_held[groups[labels == label][0]] = False
    return is_held[groups]
