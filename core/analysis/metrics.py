"""The measures of a classifier. docs/math.md defines them.

A confusion matrix is (true class, predicted class). Each function also takes a stack of them.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints

_Z = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations.


def confusion(labels: Ints, predicted: Ints, n_classes: int) -> Ints:
    cells = n_classes * labels.astype(np.int64) + predicted
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def accuracy(counts: Ints) -> Floats:
    return _share(_right(counts).sum(axis=-1), counts.sum(axis=(-2, -1)))


def recall(counts: Ints) -> Floats:
    """For each class, the share of its points that were found. NaN if it has none."""
    return _share(_right(counts), counts.sum(axis=-1))


def precision(counts: Ints) -> Floats:
    """For each class, how often it was right to say so. NaN if it was never said."""
    return _share(_right(counts), counts.sum(axis=-2))


def wilson_interval(share: ArrayLike, total: int) -> tuple[Floats, Floats]:
    """Where the true share lies with 95% confidence, if this one was seen in `total` trials.

    >>> [round(float(end), 4) for end in wilson_interval(57 / 60, 60)]
    [0.863, 0.9829]
    """
    p, pull = np.asarray(share), _Z**2 / total
    centre = (p + pull / 2) / (1 + pull)
    reach = _Z * np.sqrt(p * (1 - p) / total + pull / (4 * total)) / (1 + pull)
    return np.clip(centre - reach, 0, p), np.clip(centre + reach, p, 1)


def roc_curve(is_positive: Bools, scores: Floats) -> tuple[Floats, Floats]:
    """(false alarms, found), as shares, while the threshold falls past each distinct score."""
    order = np.argsort(-scores)
    falling = scores[order]
    above = np.flatnonzero(np.append(falling[1:] != falling[:-1], True)) + 1
    found = np.cumsum(is_positive[order])[above - 1]
    false_alarms = above - found
    return (
        _share(np.append(0, false_alarms), false_alarms[-1]),
        _share(np.append(0, found), found[-1]),
    )


def area_under(false_alarms: Floats, found: Floats) -> float:
    """The AUC: how often a positive point outscores a negative one, with a tie as a half.

    >>> area_under(*roc_curve(np.array([False, False, True, True]), np.array([1, 2, 2, 3])))
    0.875
    """
    return float(np.diff(false_alarms) @ (found[1:] + found[:-1]) / 2)


def _right(counts: Ints) -> Ints:
    return counts.diagonal(axis1=-2, axis2=-1)


def _share(part: ArrayLike, whole: ArrayLike) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.divide(part, whole))
