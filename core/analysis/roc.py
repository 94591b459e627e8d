"""What every threshold would make of a run on two classes."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..learning import blocks
from ..learning.run import Run
from . import metrics
from .evaluation import judged_rows
from .sought import sought_class, sought_sign

CURVE_POINTS = 80
_MOST_STOPS = 120


@dataclass(frozen=True)
class Curves:
    """The sought class's ROC curve at every step, with few enough points to draw."""

    false_alarms: Floats  # (steps + 1, points)
    found: Floats
    auc: Floats  # (steps + 1,), under the whole curve.


@dataclass(frozen=True)
class Sweep:
    """The last step under each of the thresholds at which a slider stops."""

    thresholds: Floats
    cuts: Floats  # The same, as scores.
    passed: Ints  # For each row of the data, how many of the thresholds it is above.

    def confusion(self, labels: Ints, rows: Ints) -> Ints:
        """(thresholds, 2, 2), for some rows of the data."""
        counts = np.empty((len(self.cuts), 2, 2), dtype=np.int64)
        for label in (0, 1):
            passed = self.passed[rows[labels[rows] == label]]
            below = np.bincount(passed, minlength=len(self.cuts) + 1).cumsum()[:-1]
            counts[:, label, 0], counts[:, label, 1] = below, len(passed) - below
        return counts


def curves(run: Run) -> Curves | None:
    """None unless both classes are among the judged points."""
    features, labels = run.problem.points(judged_rows(run.problem))
    if labels.min() == labels.max():
        return None
    parts, is_sought = [], labels == sought_class(run.data)
    with np.errstate(over="ignore", invalid="ignore"):
        boundaries = sought_sign(run.data) * run.problem.boundary(run.weights)
        for steps in blocks.slices(len(boundaries), len(labels)):
            curve = metrics.roc_curve(is_sought, boundaries[steps] @ features)
            parts.append((*_fewer(*curve), metrics.area_under(*curve)))
    return Curves(*map(np.concatenate, zip(*parts, strict=True)))


def _fewer(false_alarms: Floats, found: Floats) -> tuple[Floats, Floats]:
    """Points that lie evenly along each curve."""
    if found.shape[1] <= CURVE_POINTS:
        return false_alarms, found
    marks = np.linspace(0, 2, CURVE_POINTS)
    kept = np.array([np.searchsorted(travelled, marks) for travelled in false_alarms + found])
    return np.take_along_axis(false_alarms, kept, 1), np.take_along_axis(found, kept, 1)


def sweep(run: Run) -> Sweep:
    problem = run.problem
    features, _ = problem.points(np.arange(len(run.data)))
    with np.errstate(over="ignore", invalid="ignore"):
        scores = np.nan_to_num(problem.boundary(run.weights[-1]) @ features)
    thresholds = np.arange(1, 100) / 100 if problem.has_probabilities else _round_stops(scores)
    cuts = problem.cut_at(thresholds)
    return Sweep(thresholds, cuts, np.searchsorted(cuts, scores))


def _round_stops(scores: Floats) -> Floats:
    """Round numbers across the scores and 0. A few far points do not stretch them.

    >>> _round_stops(np.linspace(-3, 2, 11))[[0, 1, -1]].tolist()
    [-3.0, -2.95, 2.0]
    """
    ranked, spare = np.sort(scores).clip(-1e30, 1e30), len(scores) // 100
    low, high = min(ranked[spare], 0), max(ranked[-1 - spare], 0)
    if high - low < 1e-30:
        low, high = -1, 1
    least = (high - low) / _MOST_STOPS
    power = int(np.floor(np.log10(least)))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= least)
    gap = digit * 10.0**power
    multiples = range(int(np.floor(low / gap)), int(np.ceil(high / gap)) + 1)
    return np.array([float(f"{digit * multiple}e{power}") for multiple in multiples])
