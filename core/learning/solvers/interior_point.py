"""The minimum of a hinge loss, as a quadratic programme, by Mehrotra's predictor and corrector.

A point's loss is the largest violation in each of some groups, added up. So each group gets a
ceiling, to be made low, with the constraints that no violation is above it. `slack` is the room
under the ceiling. At the minimum, only constraints with no slack have a Lagrange multiplier.
"""

import numpy as np

from ...arrays import Floats
from ..losses import hinge, violations
from ..penalties import l2_gradient
from .reduced import MOST_ITERATIONS, TOLERANCE, Checkpoint, Reduced, newton_step


class _Constraints:
    """Each violation is offset + slope . (V h). Offsets are (points, groups, members)."""

    def __init__(self, problem: Reduced) -> None:
        self.problem, y = problem, problem.y
        offsets = violations(np.zeros_like(y), y)
        slopes = violations(problem.axes.T[..., None] + np.zeros_like(y), y) - offsets
        # Hinge sets each wrong class against the true class's 0; Crammer-Singer has one group.
        after = np.arange(len(y))
        pairs = np.column_stack([0 * after[1:], after[1:]])
        groups = pairs if problem.loss.joint is hinge else after[None]
        classes = (y.argmax(axis=0)[:, None, None] + groups) % len(y)
        points = np.arange(y.shape[1])[:, None, None]
        self.offsets, self.slopes = offsets.T[points, classes], slopes.T[points, classes]

    def gradient(self, V: Floats, multipliers: Floats) -> Floats:
        """Of the Lagrangian."""
        in_scores = np.einsum("ngm,ngmr->rn", multipliers, self.slopes)
        return in_scores @ self.problem.h.T + l2_gradient(V, self.problem.l2)

    def direction(
        self, hessian: Floats, V: Floats, slack: Floats, multipliers: Floats, aim: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Newton's step in V, the slack and the multipliers, toward slack * multipliers = aim."""
        ratio, wanted = multipliers / slack, aim / slack - multipliers
        total = ratio.sum(axis=-1, keepdims=True)
        lift = wanted.sum(axis=-1, keepdims=True) / total
        step = newton_step(hessian, self.gradient(V, multipliers + wanted - ratio * lift))
        change = np.einsum("ngmr,nr->ngm", self.slopes, self.problem.h.T @ step.T)
        d_slack = lift + (ratio * change).sum(axis=-1, keepdims=True) / total - change
        return step, d_slack, wanted - ratio * d_slack


def interior_point(problem: Reduced, checkpoint: Checkpoint) -> tuple[Floats, bool]:
    """V after each iteration, and whether the last is the minimum."""
    constraints = _Constraints(problem)
    V = np.zeros((problem.axes.shape[1], len(problem.h)))
    slack = constraints.offsets.max() + 1 - constraints.offsets
    multipliers = problem.point_weights[:, None, None] * np.ones_like(slack) / slack.shape[-1]
    path: list[Floats] = []
    for _ in range(MOST_ITERATIONS):
        checkpoint()
        hessian = problem.hessian(constraints.slopes, multipliers / slack)
        gap = float((multipliers * slack).sum())
        step, d_slack, d_multipliers = constraints.direction(
            hessian, V, slack, multipliers, 0 * slack
        )
        imbalance = abs(np.vdot(constraints.gradient(V, multipliers), step))
        # On separable data the whole cost is the penalty, which may be faint.
        if gap + imbalance <= TOLERANCE * problem.cost(V) + min(1e-15, TOLERANCE * problem.l2):
            return np.array(path or [V]), True
        if gap < 1e-20:
            break
        length = min(_room(slack, d_slack), _room(multipliers, d_multipliers))
        predicted = ((slack + length * d_slack) * (multipliers + length * d_multipliers)).sum()
        aim = (predicted / gap) ** 3 * gap / slack.size - length * d_slack * d_multipliers
        step, d_slack, d_multipliers = constraints.direction(hessian, V, slack, multipliers, aim)
        length = 0.99 * min(_room(slack, d_slack), _room(multipliers, d_multipliers))
        V = V + length * step
        path.append(V)
        slack, multipliers = slack + length * d_slack, multipliers + length * d_multipliers
    return np.array(path or [V]), False


def _room(values: Floats, step: Floats) -> float:
    """The longest share of the step, at most 1, that leaves no value negative."""
    return 1 / max(1.0, float((-step / values).max()))
