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

HINGES = ("hinge", "crammer_singer")
SOLVED_LOSSES = ("softmax", "quadratic", *HINGES)
# With no penalty, many weights may share the minimum. This much for each point picks the shortest.
FAINT_L2 = 1e-12

Way = tuple[Floats, bool]  # A stack of weights, and whether the last are the minimum.


def minimum(
    problem: Problem, near: Floats | None = None, checkpoint: Checkpoint = lambda: None
) -> Solution:
    """For one of `SOLVED_LOSSES`, with no L1 penalty.

    `near` is the minimum for another penalty or a lower degree, which saves iterations.
    """
    way, converged = way_to_minimum(problem, near, checkpoint)
    return way[-1], converged


def way_to_minimum(
    problem: Problem, near: Floats | None = None, checkpoint: Checkpoint = lambda: None
) -> Way:
    """The same, after the earlier iterates if the loss is one of `HINGES`."""
    objective, loss = problem.objective(), problem.loss
    h, labels = objective.features, objective.labels
    targets, a = problem.code[labels], objective.point_weights[labels]
    l2 = problem.settings.l2 or FAINT_L2 * a.sum(axis=0).max()
    start = np.zeros(problem.shape)
    if near is not None:
        start[:, : near.shape[1]] = near

    if problem.strategy.binary:
        ways = []
        for j, seen in enumerate(targets.T != 0):
            t = targets[seen, j]
            if len(set(t.tolist())) < 2:  # With one side empty, the other wins everywhere.
                ways.append((np.sign(t.sum()) * np.eye(1, len(h))[None], True))
            elif loss.joint is quadratic:
                ways.append((least_squares(h.T[seen], t, a[seen, j], l2)[None, None], True))
            else:
                reduced = _binary(loss, h[:, seen], t, a[seen, j], l2)
                ways.append(_iterate(reduced, start[[j]], checkpoint))
        # A classifier that arrives early waits for the others.
        steps = np.arange(max(len(way) for way, _ in ways))
        rows = [way[np.minimum(steps, len(way) - 1)] for way, _ in ways]
        return np.concatenate(rows, axis=1), all(done for _, done in ways)

    if loss.joint is quadratic:
        return least_squares(h.T, targets, a[:, 0], l2)[None], True
    present = np.unique(labels)
    if len(present) == 1:  # That class wins everywhere.
        return (50 * np.outer(targets[0] - 1, np.eye(1, len(h))))[None], True
    axes = zero_sum_axes(len(present))
    reduced = Reduced(loss, axes, h, targets.T[present], a[:, 0], l2)
    solved, converged = _iterate(reduced, axes.T @ start[present], checkpoint)
    # The best of scores that add up to zero is never negative, so an empty class adds no loss.
    weights = np.zeros((len(solved), *problem.shape))
    weights[..., 0] = -50
    weights[:, present] = axes @ solved
    return weights, converged


def logistic_regression(h: Floats, t: Floats, l2: float) -> Floats:
    """The minimum of the summed logistic loss. h is (points, features), and t is +1 or -1."""
    reduced = _binary(LOSSES["softmax"], h.T, t, np.ones(len(t)), l2)
    return _iterate(reduced, np.zeros((1, h.shape[1])), lambda: None)[0][-1, 0]


def _binary(loss: Loss, h: Floats, t: Floats, point_weights: Floats, l2: float) -> Reduced:
    return Reduced(loss, BINARY_AXES, h, 1.0 * np.array([t > 0, t < 0]), point_weights, l2)


def _iterate(problem: Reduced, start: Floats, checkpoint: Checkpoint) -> Way:
    """Solve along the features' principal axes.

    High powers are nearly parallel. A rotation makes them orthogonal, and leaves |W| as it is.
    """
    principal = np.linalg.svd(problem.h[1:].T, full_matrices=False)[2]
    rotation = np.zeros((len(principal) + 1, len(problem.h)))
    rotation[0, 0], rotation[1:, 1:] = 1, principal
    rotated = replace(problem, h=(problem.h.T @ rotation.T).T)
    if problem.loss.joint is softmax:
        weights, converged = newton(rotated, start @ rotation.T, checkpoint)
        return (weights @ rotation)[None], converged
    way, converged = interior_point(rotated, checkpoint)
    return way @ rotation, converged
