"""Five costs over a slice of weight space, and descent within that slice.

The slice holds the boundaries through one pivot: s = w1 (z1 - p1) + w2 (z2 - p2). It passes
through zero weights, so the perceptron's cone shows as a wedge. The pivot lies on a separating
line if there is one, so that the wedge is empty only when the classes are not separable.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..learning.losses import (
    LossAndSlope,
    binary_hinge,
    binary_perceptron,
    binary_quadratic,
    binary_softmax,
)
from ..project.two_class_options import MOST_WEIGHT, Cost
from .pair import Pair, Sized
from .solvers import least_squares_line, logistic, widest_margin

NODES = 101
STEPS = 100


def mistake(m: Floats) -> LossAndSlope:
    """1 if m <= 0, else 0. Its derivative is zero wherever it has one."""
    return (m <= 0).astype(float), np.zeros_like(m)


COSTS: dict[Cost, Callable[[Floats], LossAndSlope]] = {
    "mistakes": mistake,
    "perceptron": binary_perceptron,
    "quadratic": binary_quadratic,
    "softmax": binary_softmax,
    "hinge": binary_hinge,
}


@dataclass(frozen=True, eq=False)
class Landscape(Sized):
    cost: Cost
    pivot: Floats  # (2,), standardised
    signed: Floats  # (points, 2): t (z - pivot)
    axis: Floats  # (NODES,): the values of w1, and of w2
    heights: Floats  # (NODES, NODES): heights[i, j] is at w1 = axis[j], w2 = axis[i]
    cone: Floats | None  # (2, 2): unit vectors along the edges of the region with no mistakes

    @property
    def reach(self) -> float:
        return float(self.axis[-1])

    def weights(self, place: Floats) -> Floats:
        """(w0, w1, w2) for a place on the slice."""
        return np.array([-place @ self.pivot, *place])

    def height(self, place: Floats) -> float:
        return float(_heights(self.cost, self.signed @ place))

    def growing_pays(self, place: Floats) -> Literal["for_ever", "for_now", "no"]:
        """Whether doubling the weights, which keeps their boundary, lowers the logistic cost.

        A mistake's cost grows with the weights, so any gain lasts only if there is no mistake.
        """
        if (self.signed @ place > 0).all():
            return "for_ever"
        return "for_now" if self.height(2 * place) < self.height(place) else "no"

    def descend(self, start: Floats) -> Floats:
        """(steps + 1, 2): gradient descent, each step shortened until it goes downhill."""
        path, rate = [start], np.inf
        for _ in range(STEPS):
            place, height = path[-1], self.height(path[-1])
            gradient = COSTS[self.cost](self.signed @ place)[1] @ self.signed / len(self.signed)
            slope = float(np.linalg.norm(gradient))
            if slope < 1e-5:
                break
            rate = min(2 * rate, 0.12 * self.reach / slope)
            while self.height(place - rate * gradient) > height - rate * slope**2 / 4:
                rate /= 2
                if rate * slope < 1e-9:
                    return np.array(path)
            path.append(place - rate * gradient)
        return np.array(path)


def survey(pair: Pair, cost: Cost) -> Landscape:
    separator = widest_margin(pair.signed)
    line = logistic(pair.signed) if separator is None else separator
    pivot = _pivot(pair, line)
    signed = pair.t[:, None] * (pair.z - pivot)
    # Far enough to hold the minimum of squared error, and the logistic one unless it is remote.
    squared = np.abs(least_squares_line(signed, np.ones(len(signed)))).max()
    reach = min(np.ceil(max(3, 1.2 * squared, min(1.2 * np.abs(line[1:]).max(), 5))), MOST_WEIGHT)
    axis = np.linspace(-reach, reach, NODES).round(6)
    across = np.outer(axis, signed[:, 0])
    heights = np.array([_heights(cost, across + w2 * signed[:, 1]) for w2 in axis])
    cone = None if separator is None else _cone(signed, separator[1:])
    return Landscape(cost, pivot, signed, axis, heights, cone)


def _heights(cost: Cost, margins: Floats) -> Floats:
    """Mistakes are counted, and the other losses averaged."""
    losses = COSTS[cost](margins)[0]
    return losses.sum(axis=-1) if cost == "mistakes" else losses.mean(axis=-1)


def _pivot(pair: Pair, line: Floats) -> Floats:
    """Where the line passes between the two means, or halfway between them if it does not."""
    first, second = (pair.z[pair.t == t].mean(axis=0) for t in (1, -1))
    above, below = (line[0] + line[1:] @ mean for mean in (first, second))
    return first + (second - first) * (above / (above - below) if above > 0 > below else 0.5)


def _cone(signed: Floats, inside: Floats) -> Floats:
    """Each point allows the weights within a right angle of its own t (z - pivot)."""
    middle = np.arctan2(inside[1], inside[0])
    turns = np.angle((signed[:, 0] + 1j * signed[:, 1]) * np.exp(-1j * middle))
    edges = middle + np.array([turns.max() - np.pi / 2, turns.min() + np.pi / 2])
    return np.column_stack([np.cos(edges), np.sin(edges)])
