"""What far-off points on their own correct side do to three boundaries."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.sampling import random_stream
from ..errors import InputError
from ..progress import Progress, no_progress, part_of
from .pair import Pair, Sized
from .perceptron import converge
from .solvers import least_squares_line, logistic

# Straight out, the points would only shift the least-squares line. Off to one side, they turn it.
_SLANTS = np.radians([45, -45, 20, -20, 0])


@dataclass(frozen=True, eq=False)
class Drag(Sized):
    """Rows of weights are those of squared error, the perceptron and the logistic cost."""

    points: Floats  # (count, 2) more of the +1 class, in the data's own units
    before: Floats  # (3, 3)
    after: Floats  # (3, 3)
    switched: tuple[int, ...]  # How many of the original points each boundary has passed over.
    separable: bool


def drag(pair: Pair, count: int, distance: float, progress: Progress = no_progress) -> Drag:
    """The perceptron has no one answer, so it carries on from its best weights so far."""
    first = converge(pair.signed, progress=part_of(progress, 0, 0.5))
    before = np.array(
        [least_squares_line(pair.h, pair.t), first.weights[first.pocket], logistic(pair.signed)]
    )
    far = _far_points(pair, before, count, distance)
    h, t = np.vstack([pair.h, far]), np.append(pair.t, np.ones(count))
    signed = t[:, None] * h
    second = converge(signed, start=before[1], progress=part_of(progress, 0.5, 1))
    after = np.array([least_squares_line(h, t), second.weights[second.pocket], logistic(signed)])
    after = after if count else before
    switched = ((pair.h @ before.T > 0) != (pair.h @ after.T > 0)).sum(axis=0)
    points = pair.in_data_units(far[:, 1:])
    return Drag(points, before, after, tuple(switched.tolist()), first.gamma is not None)


def _far_points(pair: Pair, lines: Floats, count: int, distance: float) -> Floats:
    """(count, 3) features of a cluster that all the lines already put in the +1 class."""
    positives = pair.z[pair.t > 0]
    scatter = random_stream(0, "data").uniform(-0.5, 0.5, (count, 2))
    # A constant column stays constant, or a fit could explain the new points by it alone.
    varies = np.ptp(pair.z, axis=0) > 1e-9
    for angle in np.arctan2(lines[0, 2], lines[0, 1]) + _SLANTS:
        away = distance * np.array([np.cos(angle), np.sin(angle)]) + scatter
        far = np.column_stack([np.ones(count), positives.mean(axis=0) + away * varies])
        if (far @ lines.T > 0).all():
            return far
    raise InputError(
        "The three boundaries do not agree on a correct side at this distance, so there is "
        "nowhere to put the points. Go further out, or choose classes that overlap less."
    )
