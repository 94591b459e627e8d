"""Columns that let a model score well without learning anything about the classes."""

import warnings
from collections.abc import Iterable

import numpy as np

from ..arrays import Floats, Ints
from ..phrases import quoted

ROW_NUMBER = "looks like an id or a row number"
RESTATED = "is the label in another form"
TELLING_GAPS = "has gaps that give the label away"

# A copy of the label may be wrong in this share of the rows that a constant guess gets wrong.
_SLIPS = 0.05
# From this many rows, measurements hardly ever take each whole number in their range just once.
_MANY_ROWS = 20
# Fewer points are an example typed by hand, in which 1, 2, 3 are meant as coordinates.
_FEWEST_WARNED = 10


def leak_in(values: Floats, labels: Ints) -> str:
    """What is wrong with these values as a feature, or "". A gap is NaN, or the label -1."""
    return ROW_NUMBER if numbers_rows(values) else RESTATED if restates(values, labels) else ""


def leak_in_column(cells: Floats, labels: Ints, is_category: bool) -> str:
    """The same for a dataset's column, whose gaps or categories may give the label away too."""
    if restates(np.isnan(cells).astype(float), labels):
        return TELLING_GAPS
    if not is_category:
        return leak_in(cells, labels)
    is_id = len(cells) >= _MANY_ROWS and len(np.unique(cells)) >= (1 - _SLIPS) * len(cells)
    return ROW_NUMBER if is_id else RESTATED if restates(cells, labels) else ""


def leak_notice(name: str, leak: str) -> str:
    return (
        f"The column {quoted(name)} {leak}, so a model can score well on it without learning "
        "anything. Do not trust the accuracy while the model learns from it."
    )


def warn_of_leaks(notices: Iterable[str], n_points: int) -> None:
    """For a function that gives only a dataset. The warning points to the line that called it."""
    for notice in notices if n_points >= _FEWEST_WARNED else ():
        warnings.warn(notice, stacklevel=3)


def numbers_rows(values: Floats) -> bool:
    """Whether the values count the rows, which may since have been shuffled or thinned.

    A few rows may have been repeated too.
    """
    if len(values) < 3 or (values != values.round()).any():
        return False
    if len(values) < _MANY_ROWS:
        return bool(values[0] in (0, 1) and (np.diff(values) == 1).all())
    distinct = len(np.unique(values))
    return bool(distinct >= (1 - _SLIPS) * len(values) and np.ptp(values) < 1.25 * distinct)


def restates(values: Floats, labels: Ints) -> bool:
    """Whether a few values follow from the class, or the class from them, but for a few slips.

    >>> labels = np.array([0, 0, 1, 1, 2, 2])
    >>> restates(labels == 2, labels), restates(np.arange(6) % 2, labels)
    (True, False)
    """
    known = ~np.isnan(values) & (labels >= 0)
    distinct, codes = np.unique(values[known], return_inverse=True)
    classes, labels = np.unique(labels[known], return_inverse=True)
    shape = len(distinct), len(classes)
    if min(shape) < 2 or len(distinct) > 2 * len(classes) or len(codes) < 2 * max(shape):
        return False
    counts = np.zeros(shape, dtype=int)
    np.add.at(counts, (codes, labels), 1)
    return _row_tells_column(counts) or _row_tells_column(counts.T)


def _row_tells_column(counts: Ints) -> bool:
    """By Goodman and Kruskal's λ: the errors in guessing the column, with and without the row."""
    total = counts.sum()
    return bool(total - counts.max(axis=1).sum() <= _SLIPS * (total - counts.sum(axis=0).max()))
