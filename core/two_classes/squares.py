"""Least squares in closed form, and by gradient descent."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..learning.settings import Settings
from ..learning.training import train
from ..project.two_class_options import DESCENT_STEPS
from .pair import Pair, Sized
from .solvers import least_squares_line


@dataclass(frozen=True, eq=False)
class Squares(Sized):
    targets: tuple[float, float]  # For the +1 class and the -1 class.
    solution: Floats  # (3,)
    least_cost: float
    path: Floats  # (DESCENT_STEPS + 1, 3), from zero
    costs: Floats  # (DESCENT_STEPS + 1,): the mean of 1/2 (s - target)^2
    rate: float

    @property
    def arrival(self) -> int | None:
        """The first step whose weights are within a thousandth of the solution's length of it."""
        gaps = np.linalg.norm(self.path - self.solution, axis=1)
        close = np.flatnonzero(gaps <= 1e-3 * np.linalg.norm(self.solution) + 1e-12)
        return int(close[0]) if len(close) else None


def solve(pair: Pair, kind: str) -> Squares:
    n, (n1, n2) = len(pair.t), pair.data.counts.tolist()
    high, low = (n / n1, -n / n2) if kind == "fisher" else (1.0, -1.0)
    targets = np.where(pair.t > 0, high, low)
    solution = least_squares_line(pair.h, targets)
    least_cost = float(np.mean((pair.h @ solution - targets) ** 2) / 2)

    # `train` aims at t. The targets are scale * t + shift, so its descent from the bias
    # -shift / scale, scaled and shifted back, is the descent from zero toward them.
    scale, shift = (high - low) / 2, np.array([(high + low) / 2, 0, 0])
    settings = Settings(
        strategy="all_pairs",
        loss="quadratic",
        balance=False,
        steps=DESCENT_STEPS,
        initial_weights=(tuple((-shift / scale).tolist()),),
    )
    run = train(pair.data, settings)
    path = (scale * run.weights[:, 0] + shift).round(12)
    return Squares(
        (high, low), solution, least_cost, path, scale**2 * run.loss, float(run.rates[0])
    )
