"""The minimum of the softmax loss, by Newton's method with a line search."""

import numpy as np

from ...arrays import Floats
from ..penalties import l2_gradient
from .reduced import MOST_ITERATIONS, TOLERANCE, Checkpoint, Reduced, Solution, newton_step


def newton(problem: Reduced, V: Floats, checkpoint: Checkpoint) -> Solution:
    a, axes, cost = problem.point_weights, problem.axes, problem.cost(V)
    every_points_axes = np.broadcast_to(axes, (len(a), 1, *axes.shape))
    for _ in range(MOST_ITERATIONS):
        checkpoint()
        _, slopes = problem.loss.joint(problem.scores(V), problem.y)
        gradient = axes.T @ (a * slopes) @ problem.h.T + l2_gradient(V, problem.l2)
        # The second derivative in s is diag(p) - p p^T: the scatter of the classes under p.
        p = slopes + problem.y
        step = newton_step(problem.hessian(every_points_axes, (a * p).T[:, None]), gradient)
        fall = abs(np.vdot(gradient, step))
        if fall <= TOLERANCE**1.5 * cost + 1e-15:
            return V, True
        for length in 0.5 ** np.arange(60):
            if (new_cost := problem.cost(V + length * step)) < cost - 1e-4 * length * fall:
                break
        else:
            return V, bool(fall <= TOLERANCE * cost)
        V, cost = V + length * step, new_cost
    return V, False
