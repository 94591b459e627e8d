"""The weights at the minimum of a problem's objective."""

import numpy as np

from ..arrays import Floats
from ..learning.problem import Problem
from .pieces import Pieces, binary_pieces, joint_pieces, zero_sum_axes
from .solvers import Pulse, Solution, interior_point, newton, ridge

SOLVED_LOSSES = ("softmax", "quadratic", "hinge", "crammer_singer")


def minimum(problem: Problem, near: Floats | None = None, pulse: Pulse = lambda: None) -> Solution:
    """For one of `SOLVED_LOSSES` and a positive L2 penalty.

    `near` is the minimum for another penalty or a lower degree, which saves iterations.
    """
    objective = problem.objective()
    h, labels, code = objective.features.T, objective.labels, problem.code
    shares, loss = objective.shares, problem.settings.loss
    weights, converged = np.zeros(problem.shape), True
    if near is not None:
        weights[:, : near.shape[1]] = near

    if problem.strategy.binary:
        for j, column in enumerate(code.T):
            seen = column[labels] != 0
            signs, share = column[labels[seen]], shares[labels[seen], j]
            if len(set(signs.tolist())) < 2:  # With one side empty, the other wins everywhere.
                weights[j] = np.sign(signs.sum()) * np.eye(h.shape[1])[0]
            elif loss == "quadratic":
                weights[j] = ridge(h[seen], signs[:, None], share, problem.settings.l2)[0]
            else:
                form = binary_pieces(signs)
                weights[[j]], done = _iterate(problem, h[seen], form, share, weights[[j]], pulse)
                converged &= done
        return weights, converged

    if loss == "quadratic":
        return ridge(h, code[labels], shares[labels, 0], problem.settings.l2), True
    present, positions = np.unique(labels, return_inverse=True)
    axes = zero_sum_axes(len(present))
    form, start = joint_pieces(positions, axes, loss == "hinge"), axes.T @ weights[present]
    solved, converged = _iterate(problem, h, form, shares[labels, 0], start, pulse)
    # The best of scores that add up to zero is never negative, so an empty class never wins.
    weights[:] = 0
    weights[:, 0] = -50
    weights[present] = axes @ solved
    return weights, converged


def _iterate(
    problem: Problem,
    h: Floats,
    form: tuple[Floats, Floats],
    shares: Floats,
    start: Floats,
    pulse: Pulse,
) -> Solution:
    """Solve along the features' principal axes.

    High powers are nearly parallel. A rotation makes them orthogonal, and leaves |W| as it is.
    """
    principal = np.linalg.svd(h[:, 1:], full_matrices=False)[2]
    rotation = np.zeros((len(principal) + 1, h.shape[1]))
    rotation[0, 0], rotation[1:, 1:] = 1, principal
    pieces = Pieces(h @ rotation.T, *form, shares[:, None, None], problem.settings.l2)
    if problem.settings.loss == "softmax":
        weights, converged = newton(pieces, start @ rotation.T, pulse)
    else:
        weights, converged = interior_point(pieces, pulse)
    return weights @ rotation, converged
