"""Second-order solvers. Each returns the weights, and whether they are the minimum."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats
from .pieces import Pieces

# A fit has converged when the solver's estimate of the fall still to come is this share of the
# objective.
TOLERANCE = 1e-7
MOST_ITERATIONS = 200

Solution = tuple[Floats, bool]
Pulse = Callable[[], None]  # Called at every iteration. It may raise to abandon the work.


def ridge(features: Floats, targets: Floats, shares: Floats, l2: float) -> Floats:
    """The minimum of sum(shares |W h - t|^2) + l2 |W|^2, the bias left out of the penalty.

    Features are (points, features) and targets (points, scores). The penalty joins as extra rows,
    since the normal equations would square the condition number.
    """
    root, width = np.sqrt(shares)[:, None], features.shape[1]
    rows = np.vstack([root * features, np.sqrt(l2) * np.eye(width)[1:]])
    wanted = np.vstack([root * targets, np.zeros((width - 1, targets.shape[1]))])
    lengths = np.linalg.norm(rows, axis=0)
    return np.linalg.lstsq(rows / lengths, wanted)[0].T / lengths


def newton(pieces: Pieces, weights: Floats, pulse: Pulse) -> Solution:
    """Softmax, by Newton's method with a line search, from the given weights."""

    def measure(weights: Floats) -> tuple[float, Floats]:
        values = pieces.change(weights)
        top = values.max(axis=-1, keepdims=True)
        odds = np.exp(values - top)
        total = odds.sum(axis=-1, keepdims=True)
        loss = float((pieces.shares * (top + np.log(total))).sum())
        return loss + pieces.penalty(weights), pieces.shares * odds / total

    cost, pulls = measure(weights)
    for _ in range(MOST_ITERATIONS):
        pulse()
        gradient = pieces.gradient(weights, pulls)
        step = -_solve(pieces.hessian(pulls), gradient)
        fall = -np.vdot(gradient, step)
        if abs(fall) <= TOLERANCE**1.5 * cost + 1e-15:
            return weights, True
        for length in 0.5 ** np.arange(60):
            new_cost, new_pulls = measure(weights + length * step)
            if new_cost < cost - 1e-4 * length * abs(fall):
                break
        else:
            return weights, bool(abs(fall) <= TOLERANCE * cost)
        weights, cost, pulls = weights + length * step, new_cost, new_pulls
    return weights, False


def interior_point(pieces: Pieces, pulse: Pulse) -> Solution:
    """A hinge loss as a quadratic programme, by Mehrotra's predictor and corrector.

    Each group's loss is a ceiling over its pieces. `slack` is the room between a piece and that
    ceiling, and `pulls` are the multipliers. At the minimum, only pieces with no slack pull.
    """
    weights = np.zeros((pieces.slopes.shape[-1], pieces.features.shape[1]))
    slack = 2 - pieces.offsets
    pulls = pieces.shares * np.ones_like(slack) / slack.shape[-1]
    for _ in range(MOST_ITERATIONS):
        pulse()
        hessian, gap = pieces.hessian(pulls / slack), float((pulls * slack).sum())
        losses = (pieces.offsets + pieces.change(weights)).max(axis=-1, keepdims=True)
        cost = (pieces.shares * losses).sum() + pieces.penalty(weights)
        step, d_slack, d_pulls = _direction(pieces, hessian, weights, slack, pulls, 0 * slack)
        imbalance = abs(np.vdot(pieces.gradient(weights, pulls), step))
        if gap + imbalance <= TOLERANCE * cost + 1e-15:
            return weights, True
        if gap < 1e-20:
            break
        length = min(_room(slack, d_slack), _room(pulls, d_pulls))
        predicted = ((slack + length * d_slack) * (pulls + length * d_pulls)).sum()
        aim = (predicted / gap) ** 3 * gap / slack.size - length * d_slack * d_pulls
        step, d_slack, d_pulls = _direction(pieces, hessian, weights, slack, pulls, aim)
        length = 0.99 * min(_room(slack, d_slack), _room(pulls, d_pulls))
        weights = weights + length * step
        slack, pulls = slack + length * d_slack, pulls + length * d_pulls
    return weights, False


def _direction(
    pieces: Pieces, hessian: Floats, weights: Floats, slack: Floats, pulls: Floats, aim: Floats
) -> tuple[Floats, Floats, Floats]:
    """Newton's step in the weights, slack and pulls, toward slack * pulls = aim."""
    stiffness, wanted = pulls / slack, aim / slack - pulls
    total = stiffness.sum(axis=-1, keepdims=True)
    lift = wanted.sum(axis=-1, keepdims=True) / total
    step = -_solve(hessian, pieces.gradient(weights, pulls + wanted - stiffness * lift))
    change = pieces.change(step)
    d_slack = lift + (stiffness * change).sum(axis=-1, keepdims=True) / total - change
    return step, d_slack, wanted - stiffness * d_slack


def _room(values: Floats, step: Floats) -> float:
    """The longest share of the step, at most 1, that leaves no value negative."""
    return 1 / max(1.0, float((-step / values).max()))


def _solve(hessian: Floats, gradient: Floats) -> Floats:
    """Scaled to a unit diagonal, because the features' sizes span many powers of ten."""
    scale = 1 / np.sqrt(np.maximum(hessian.diagonal(), 1e-100))
    scaled = scale[:, None] * hessian * scale
    np.fill_diagonal(scaled, 1 + 1e-14)
    return (scale * np.linalg.solve(scaled, scale * gradient.ravel())).reshape(gradient.shape)
