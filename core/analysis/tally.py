"""The confusion matrix of the picture on show, at each step and all through the glides between.

A glide shows blends of two steps' weights (see pace.py), whose accuracy is that of neither step.
So the places in it at which points change class are found, and the counts change just there.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..learning import blocks
from ..learning.run import Run
from ..progress import Progress, no_progress
from . import metrics, predictions
from .pace import lengths

# A glide is cut into parts, and each in which a point changes class is cut again.
_PARTS, _CUTS = 8, 4
_MOST_NUMBERS = 2_000_000  # For following points. Any later glide counts as its nearest step.
_MOST_MATRICES, _MOST_COUNTS = 1000, 16_000  # Between the steps.


@dataclass(frozen=True)
class Tally:
    """`confusion[i]` holds from `positions[i]` until the next."""

    positions: Floats  # Rising, from 0.
    confusion: Ints  # (positions, true class, predicted class)

    def at(self, position: float) -> Ints:
        return self.confusion[np.searchsorted(self.positions, position, side="right") - 1]


class _Changes(NamedTuple):
    """Each is of one point, whose class changes within a stretch of a glide."""

    point: Ints
    start: Floats  # The position at which the stretch begins.
    before: Ints
    after: Ints


def tally(run: Run, rows: Ints, progress: Progress = no_progress) -> Tally:
    """For some rows of the data."""
    labels, k = run.data.labels[rows], run.data.n_classes
    given = predictions.by_step(run, rows, progress)
    some_steps = blocks.slices(len(given), len(rows))
    at_steps = np.concatenate([metrics.confusion(labels, given[steps], k) for steps in some_steps])

    changing = given[1:] != given[:-1]
    classifiers, features = run.problem.shape
    needed = np.count_nonzero(changing, axis=1).cumsum() * (_PARTS * classifiers + features)
    followed = int(np.searchsorted(needed, _MOST_NUMBERS, side="right"))
    steps = np.arange(run.steps + 1)
    step_positions = np.where(steps <= followed, steps, steps - 0.5)
    step, point = np.nonzero(changing[:followed])
    if not len(point):
        return Tally(step_positions, at_steps)

    changes = _Changes(point, step.astype(float), given[step, point], given[step + 1, point])
    positions, moved = _added_up(_located(run, rows, changes), labels, k)
    positions = np.concatenate([step_positions, positions])
    order = np.argsort(positions, kind="stable")
    return Tally(positions[order], np.concatenate([at_steps, at_steps[0] + moved])[order])


def most_between_steps(n_classes: int) -> int:
    """How many matrices a tally may have besides those of the steps."""
    return min(_MOST_MATRICES, _MOST_COUNTS // n_classes**2)


def _located(run: Run, rows: Ints, changes: _Changes) -> _Changes:
    """Narrows each change down from a whole glide. On its way a point may pass a third class."""
    problem, step = run.problem, changes.start.astype(int)
    features, _ = problem.points(rows[changes.point])
    with np.errstate(over="ignore", invalid="ignore"):
        weights = problem.deciding_weights(run.weights[: step[-1] + 2])
        weights = weights / lengths(weights)
        # The changes come in the order of their steps, so those of one step lie together.
        steps, starts = np.unique(step, return_index=True)
        groups = zip(steps, np.split(features, starts[1:], axis=1), strict=True)
        first, last = np.concatenate([weights[t : t + 2] @ some for t, some in groups], axis=-1)

        point, start, before, after = changes
        rise, width = last - first, 1.0
        for _ in range(_CUTS):
            width /= _PARTS
            blends = start % 1 + width * np.arange(1, _PARTS)[:, None]
            classes = np.vstack([before, problem.winners(first + blends[:, None] * rise), after])
            part, which = np.nonzero(classes[1:] != classes[:-1])
            before, after = classes[part, which], classes[part + 1, which]
            point, start = point[which], start[which] + width * part
            first, rise = first[:, which], rise[:, which]
    return _Changes(point, start + width / 2, before, after)


def _added_up(changes: _Changes, labels: Ints, k: int) -> tuple[Floats, Ints]:
    """Positions, and the sum of all changes up to each. If they are many, several go together."""
    order = np.argsort(changes.start)
    true = labels[changes.point[order]]
    together = 1 + len(order) // most_between_steps(k)
    group = np.arange(len(order)) // together
    moved = np.zeros((group[-1] + 1, k, k), dtype=np.int64)
    np.add.at(moved, (group, true, changes.before[order]), -1)
    np.add.at(moved, (group, true, changes.after[order]), 1)
    ends = np.searchsorted(group, np.arange(len(moved)), side="right") - 1
    return changes.start[order][ends], moved.cumsum(axis=0)
