"""The measures of a classifier. docs/math.md defines them.

A confusion matrix is (true class, predicted class). Each function also takes a stack of them.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints

_Z = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations.


def confusion(labels: Ints, predicted: Ints, n_classes: int) -> Ints:
    """`predicted` is (points,), or a stack of those."""
    stack = np.atleast_2d(predicted)
    matrix = np.arange(len(stack))[:, None]
    cells = (n_classes * matrix + labels.astype(np.int64)) * n_classes + stack
    counts = np.bincount(cells.ravel(), minlength=len(stack) * n_classes**2)
    return counts.reshape(*np.shape(predicted)[:-1], n_classes, n_classes)


def accuracy(counts: Ints) -> Floats:
    return _share(_right(counts).sum(axis=-1), counts.sum(axis=(-2, -1)))


def recall(counts: Ints) -> Floats:
    """For each class, the share of its points that were found. NaN if it has none."""
    return _share(_right(counts), counts.sum(axis=-1))


def precision(counts: Ints) -> Floats:
    """For each class, how often it was right to say so. NaN if it was never said."""
    return _share(_right(counts), counts.sum(axis=-2))


def wilson_interval(share: ArrayLike, total: int | Floats) -> tuple[Floats, Floats]:
    """Where the true share lies with 95% confidence, if this one was seen in `total` trials.

    >>> [round(float(end), 4) for end in wilson_interval(57 / 60, 60)]
    [0.863, 0.9829]
    """
    p, pull = np.asarray(share), _Z**2 / total
    centre = (p + pull / 2) / (1 + pull)
    reach = _Z * np.sqrt(p * (1 - p) / total + pull / (4 * total)) / (1 + pull)
    return np.clip(centre - reach, 0, p), np.clip(centre + reach, p, 1)


def least_mean_recall(counts: Ints, independent: float = 1.0) -> float:
    """The low end of the 95% interval of the mean recall, over the classes that have points.

    It joins their Wilson intervals as Newcombe's method does. `independent` is the share of the
    points that count as separate trials.

    >>> round(least_mean_recall(np.array([[760, 212], [20, 30]])), 3)
    0.621
    """
    totals = counts.sum(axis=1)
    each, trials = recall(counts)[totals > 0], independent * totals[totals > 0]
    lows, _ = wilson_interval(each, trials)
    return float(each.mean() - np.linalg.norm(each - lows) / len(each))


def roc_curve(is_positive: Bools, scores: Floats) -> tuple[Floats, Floats]:
    """(false alarms, found), as shares, while the threshold falls past each point's score.

    `scores` may be a stack. Tied points pass together, and so repeat a point of the curve.
    """
    order = np.argsort(-scores, axis=-1)
    falling = np.take_along_axis(scores, order, axis=-1)
    n, positives = len(is_positive), np.count_nonzero(is_positive)
    found = np.cumsum(is_positive[order], axis=-1)
    above = np.broadcast_to(np.arange(1, n + 1), found.shape)
    if (tied := falling[..., :-1] == falling[..., 1:]).any():
        above = above.copy()
        above[..., :-1][tied] = n
        above = np.minimum.accumulate(above[..., ::-1], axis=-1)[..., ::-1]
        found = np.take_along_axis(found, above - 1, axis=-1)
    false_alarms = np.insert(above - found, 0, 0, axis=-1)
    return false_alarms / (n - positives), np.insert(found, 0, 0, axis=-1) / positives


def area_under(false_alarms: Floats, found: Floats) -> Floats:
    """The AUC: how often a positive point outscores a negative one, with a tie as a half.

    >>> float(area_under(*roc_curve(np.array([False, False, True, True]), np.array([1, 2, 2, 3]))))
    0.875
    """
    return np.sum(np.diff(false_alarms) * (found[..., 1:] + found[..., :-1]), axis=-1) / 2


def _right(counts: Ints) -> Ints:
    return counts.diagonal(axis1=-2, axis2=-1)


def _share(part: ArrayLike, whole: ArrayLike) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.divide(part, whole))
