"""Whether one column alone decides the label, as a measurement does that the label was made of."""

import math

import numpy as np

from ..arrays import Floats, Ints

# It may be wrong in this share of the rows that a constant guess gets wrong.
_SLIPS = 0.02
_FEWEST_ROWS, _FEWEST_IN_A_CATEGORY = 20, 5
_MOST_GAPS = 0.1
# Even among a thousand columns of noise, none should seem to decide.
_FEWEST_ORDERS = 1e7


def decides(values: Floats, labels: Ints, is_category: bool) -> bool:
    """Whether each class has a range of the numbers to itself, or some of the categories.

    >>> rain = np.arange(40.0)
    >>> decides(rain, (rain > 25).astype(int), False), decides(rain, np.arange(40) % 2, False)
    (True, False)
    """
    known = ~np.isnan(values)
    if known.sum() < max(_FEWEST_ROWS, (1 - _MOST_GAPS) * len(values)):
        return False
    distinct, codes = np.unique(values[known], return_inverse=True)
    classes, labels = np.unique(labels[known], return_inverse=True)
    shape = len(distinct), len(classes)
    counts = np.bincount(codes * len(classes) + labels, minlength=math.prod(shape)).reshape(shape)
    sizes = counts.sum(axis=0)
    if _log_orders(sizes) < math.log(_FEWEST_ORDERS):
        return False
    if is_category and len(labels) < _FEWEST_IN_A_CATEGORY * len(distinct):
        return False
    right = counts.max(axis=1).sum() if is_category else _right_by_ranges(counts)
    return bool(len(labels) - right <= _SLIPS * (len(labels) - sizes.max()))


def _log_orders(sizes: Ints) -> float:
    """The logarithm of the number of ways to arrange the labels, for each that sorts them."""
    ways = math.lgamma(sizes.sum() + 1) - sum(math.lgamma(size + 1) for size in sizes)
    return ways - math.lgamma(len(sizes) + 1)


def _right_by_ranges(counts: Ints) -> int:
    """The rows that the best thresholds get right. `counts` is (rising values, classes)."""
    below = np.vstack([np.zeros_like(counts[0]), counts.cumsum(axis=0)])
    order = np.argsort((2 * below < below[-1]).sum(axis=0))  # By the classes' medians.
    # For each place, the most that can be right below it with the classes so far.
    best = below[:, order[0]]
    for label in order[1:]:
        best = np.maximum.accumulate(best - below[:, label]) + below[:, label]
    return int(best[-1])
