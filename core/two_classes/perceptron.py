"""Rosenblatt's rule, one point at a time, and Novikoff's bound on its updates."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..data.sampling import random_stream
from ..progress import Progress, no_progress
from ..project.two_class_options import MOST_UPDATES
from .pair import Sized
from .solvers import widest_margin

# Enough to see that the rule is not settling, when it never will.
HOPELESS_UPDATES = 500


@dataclass(frozen=True, eq=False)
class Convergence(Sized):
    """Index k of each history holds after k updates."""

    weights: Floats  # (updates + 1, 3)
    mistakes: Ints  # (updates + 1,), over all the points
    culprits: Ints  # (updates,): culprits[k] is the point behind the update from k to k + 1
    radius: float  # R, the greatest |h|
    gamma: float | None  # The widest margin of any unit weights. None if no line separates.

    @property
    def updates(self) -> int:
        return len(self.culprits)

    @property
    def converged(self) -> bool:
        return not self.mistakes[-1]

    @property
    def bound(self) -> float | None:
        """(R / gamma)^2, which holds for a start from zero."""
        return (self.radius / self.gamma) ** 2 if self.gamma else None

    @property
    def lengths(self) -> Floats:
        return np.linalg.norm(self.weights, axis=1)

    @property
    def pocket(self) -> int:
        """The first update with the fewest mistakes."""
        return int(self.mistakes.argmin())

    def limits(self, updates: Floats) -> tuple[Floats, Floats]:
        """The proof's two limits on |w| after k updates: k gamma and R sqrt(k)."""
        return updates * (self.gamma or 0), self.radius * np.sqrt(updates)


def visiting_order(n_points: int, seed: int) -> Ints:
    return random_stream(seed, "batches").permutation(n_points)


def converge(
    signed: Floats, seed: int = 0, start: Floats | None = None, progress: Progress = no_progress
) -> Convergence:
    """Go round the points in one shuffled order, adding t h to the weights at each mistake.

    `train` spends a step on every visit. This jumps to the next mistake, so it can follow a
    narrow margin through millions of visits.
    """
    separator = widest_margin(signed)
    most = HOPELESS_UPDATES if separator is None else MOST_UPDATES
    order = visiting_order(len(signed), seed)
    queue, position = signed[order], -1
    weights, mistakes, culprits = [np.zeros(3) if start is None else start], [], []
    for update in range(most + 1):
        wrong = np.flatnonzero(queue @ weights[-1] <= 0)
        mistakes.append(len(wrong))
        if not len(wrong) or update == most:
            break
        position = wrong[wrong.searchsorted(position, side="right") % len(wrong)]
        weights.append(weights[-1] + queue[position])
        culprits.append(order[position])
        progress(update / most)
    return Convergence(
        np.array(weights),
        np.array(mistakes),
        np.array(culprits, dtype=int),
        radius=float(np.linalg.norm(signed, axis=1).max()),
        gamma=None if separator is None else float((signed @ separator).min()),
    )
