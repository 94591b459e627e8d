"""Rows that belong together: copies of a row, and the rows of one subject.

Groups are given as a number for each row, counted from 0 in the order of their first rows. None
says that every row stands alone.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints

ALONE = -1  # Stands for the group of a row that is in none.

# Columns are related, so rows agree more often than independent columns would make them. This is
# how many times as often is still natural. Answers and counts can be very closely related.
_NATURAL_FOR_MEASUREMENTS, _NATURAL_FOR_CATEGORIES = 3, 100
_MOST_CODES = 12  # Whole numbers with no more values than this are as good as categories.
_BY_CHANCE = 0.001


def numbered(groups: ArrayLike) -> Ints | None:
    """Any whole numbers, as groups. Each row with a negative one gets a group of its own.

    >>> numbered([7, 3, 7, ALONE, ALONE]).tolist(), numbered([7, 3])
    ([0, 1, 0, 2, 3], None)
    """
    given = np.asarray(groups, dtype=np.int64)
    given = np.where(given < 0, -1 - np.arange(len(given)), given)
    _, first_rows, places = np.unique(given, return_index=True, return_inverse=True)
    if len(first_rows) == len(given):
        return None
    return np.argsort(np.argsort(first_rows))[places]


def identical_rows(cells: Floats) -> Ints | None:
    """Groups of the rows that agree in every cell. A gap agrees with a gap."""
    cells = np.ascontiguousarray(np.where(np.isnan(cells), np.inf, cells + 0.0))
    whole_rows = cells.view(f"V{cells.itemsize * cells.shape[1]}").ravel()
    return numbered(np.unique(whole_rows, return_inverse=True)[1])


def copies(cells: Floats, labels: Ints, is_number: Sequence[bool]) -> Ints | None:
    """The identical rows, if there are far more of them than chance would give.

    Rounded measurements and a few categories repeat by nature. New rows will repeat them just as
    often, so holding such a row out is a fair test.
    """
    same = identical_rows(cells)
    if same is None:
        return None
    found = int(_agreeing_pairs(same, labels).sum())
    measured = [at for at in np.flatnonzero(is_number).tolist() if _is_measured(cells[:, at])]
    natural = _NATURAL_FOR_MEASUREMENTS if measured else _NATURAL_FOR_CATEGORIES
    if not _is_far_more(found, natural * _pairs_by_chance(cells, labels)):
        return None
    # Where rounding makes the rows agree, as along a thin curve, more of it makes many more agree.
    nearly_same = identical_rows(_more_rounded(cells, measured))
    assert nearly_same is not None
    return same if _agreeing_pairs(nearly_same, labels).sum() < 2 * found else None


def joined(one: Ints | None, other: Ints | None) -> Ints | None:
    """The smallest groups that keep the groups of both whole.

    >>> joined(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 2])).tolist()
    [0, 0, 0, 1]
    """
    if one is None or other is None:
        return other if one is None else one
    leaders = np.arange(len(one))  # For each row, the first row that it is known to belong with.
    while True:
        before = leaders
        for groups in (one, other):
            first = np.full(len(groups), len(groups))
            np.minimum.at(first, groups, leaders)
            leaders = leaders[first[groups]]
        if np.array_equal(leaders, before):
            return numbered(leaders)


def class_of_groups(labels: Ints, groups: Ints) -> Ints:
    """A group of several classes counts for the rarest, which most needs to be shared out."""
    rarest_first = np.argsort(np.bincount(labels)[labels], kind="stable")
    first_places = np.unique(groups[rarest_first], return_index=True)[1]
    return labels[rarest_first[first_places]]


def _is_measured(numbers: Floats) -> bool:
    """Whether these are more than a few codes or counts."""
    values = np.unique(numbers[~np.isnan(numbers)])
    return len(values) > _MOST_CODES or (len(values) > 1 and bool((values % 1).any()))


def _is_far_more(count: int, mean: float) -> bool:
    """By Chernoff's bound on the chance that a Poisson count with that mean is so high."""
    if count <= mean:
        return False
    return mean == 0 or count - mean - count * math.log(count / mean) < math.log(_BY_CHANCE)


def _more_rounded(cells: Floats, columns: Sequence[int]) -> Floats:
    """In steps four times as long as the shortest that each of those columns has."""
    rounded = cells.copy()
    for at in columns:
        step = np.nanmin(np.diff(np.unique(cells[:, at])))
        with np.errstate(over="ignore"):
            rounded[:, at] = np.floor(np.rint(cells[:, at] / step) / 4)
    return rounded


def _agreeing_pairs(values: Floats | Ints, labels: Ints) -> Floats:
    """For each class, how many pairs of its rows have the same value."""
    n_classes = int(labels.max()) + 1
    codes = np.unique(values, return_inverse=True)[1]
    keys, counts = np.unique(codes * n_classes + labels, return_counts=True)
    pairs = np.bincount(keys % n_classes, counts * (counts - 1) / 2, minlength=n_classes)
    return pairs.astype(float)


def _pairs_by_chance(cells: Floats, labels: Ints) -> float:
    """The pairs of identical rows to expect, were each column shuffled within each class."""
    sizes = np.bincount(labels)
    all_pairs = sizes * (sizes - 1) / 2
    expected = all_pairs
    for column in cells.T:
        expected = expected * _agreeing_pairs(column, labels) / np.maximum(all_pairs, 1)
        if expected.sum() < _BY_CHANCE**2:  # Further columns could only lower it.
            break
    return float(expected.sum())
