"""The weights at the minimum of a problem's objective."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ..losses import LOSSES, Loss, quadratic, softmax
from ..problem import Problem
from .interior_point import interior_point
from .least_squares import least_squares
from .newton import newton
from .reduced import BINARY_AXES, Checkpoint, Reduced, Solution, zero_sum_axes

SOLVED_LOSSES = ("softmax", "quadratic", "hinge", "crammer_singer")


def minimum(
    problem: Problem, near: Floats | None = None, checkpoint: Checkpoint = lambda: None
) -> Solution:
    """For one of `SOLVED_LOSSES` and a positive L2 penalty.

    `near` is the minimum for another penalty or a lower degree, which saves iterations.
    """
    objective, loss, l2 = problem.objective(), problem.loss, problem.settings.l2
    h, labels = objective.features, objective.labels
    targets, a = problem.code[labels], objective.point_weights[labels]
    weights, converged = np.zeros(problem.shape), True
    if near is not None:
        weights[:, : near.shape[1]] = near

    if problem.strategy.binary:
        for j, seen in enumerate(targets.T != 0):
            t = targets[seen, j]
            if len(set(t.tolist())) < 2:  # With one side empty, the other wins everywhere.
                weights[j] = np.sign(t.sum()) * np.eye(len(h))[0]
            elif loss.joint is quadratic:
                weights[j] = least_squares(h.T[seen], t, a[seen, j], l2)
            else:
                reduced = _binary(loss, h[:, seen], t, a[seen, j], l2)
                weights[[j]], done = _iterate(reduced, weights[[j]], checkpoint)
                converged &= done
        return weights, converged

    if loss.joint is quadratic:
        return least_squares(h.T, targets, a[:, 0], l2), True
    present = np.unique(labels)
    axes = zero_sum_axes(len(present))
    reduced = Reduced(loss, axes, h, targets.T[present], a[:, 0], l2)
    solved, converged = _iterate(reduced, axes.T @ weights[present], checkpoint)
    # The best of scores that add up to zero is never negative, so an empty class adds no loss.
    weights[:] = 0
    weights[:, 0] = -50
    weights[present] = axes @ solved
    return weights, converged


def logistic_regression(h: Floats, t: Floats, l2: float) -> Floats:
    """The minimum of the summed logistic loss. h is (points, features), and t is +1 or -1."""
    reduced = _binary(LOSSES["softmax"], h.T, t, np.ones(len(t)), l2)
    return _iterate(reduced, np.zeros((1, h.shape[1])), lambda: None)[0][0]


def _binary(loss: Loss, h: Floats, t: Floats, point_weights: Floats, l2: float) -> Reduced:
    return Reduced(loss, BINARY_AXES, h, 1.0 * np.array([t > 0, t < 0]), point_weights, l2)


def _iterate(problem: Reduced, start: Floats, checkpoint: Checkpoint) -> Solution:
    """Solve along the features' principal axes.

    High powers are nearly parallel. A rotation makes them orthogonal, and leaves |W| as it is.
    """
    principal = np.linalg.svd(problem.h[1:].T, full_matrices=False)[2]
    rotation = np.zeros((len(principal) + 1, len(problem.h)))
    rotation[0, 0], rotation[1:, 1:] = 1, principal
    rotated = replace(problem, h=(problem.h.T @ rotation.T).T)
    if problem.loss.joint is softmax:
        weights, converged = newton(rotated, start @ rotation.T, checkpoint)
    else:
        weights, converged = interior_point(rotated, checkpoint)
    return weights @ rotation, converged
