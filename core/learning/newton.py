"""Newton's method: the objective's second derivatives in W, and how much of each step to take.

Near W the objective is nearly a bowl, whose slope is the gradient G and whose curvature is the
Hessian H. The step W <- W - H^-1 G goes straight to the bottom of that bowl.

Weights that share a loss form one system of equations. So the joint strategy has one system, of
all of W row after row, and a binary strategy has one for each row.
"""

from itertools import combinations_with_replacement

import numpy as np

from ..arrays import Floats
from ..limits import MAX_CELLS, MAX_MOMENTS, MAX_NEWTON_WEIGHTS
from ..phrases import counted
from ..progress import Progress
from . import blocks
from .objective import Objective
from .optimizers import newton
from .penalties import l1_shrink_whitened, l2_curvature, l2_gradient
from .problem import Problem
from .solvers.minimum import HINGES, way_to_minimum

# H has no inverse if features repeat one another, nor ever under the joint softmax loss, which
# ignores a number added to every score. So its diagonal gains this share of each feature's size.
RIDGE = 1e-12
# The method has arrived once a step lowers the objective by less than this for each point. That
# also ends it on separable data, where the weights would otherwise grow for ever.
ARRIVED = 1e-9
HALVINGS = tuple(0.5**times for times in range(60))


def hessian(objective: Objective, W: Floats, l2: float) -> Floats:
    """(systems, weights, weights), with the L2 penalty's lambda on the diagonal."""
    h, a = objective.features, objective.point_weights[objective.labels].T
    t = objective.code[objective.labels].T
    second = objective.loss.second_derivatives
    assert second is not None, "Only a smooth loss has a Hessian."
    if objective.binary:
        H = binary_hessians(a * second.binary(t * (W @ h)), h)
    else:
        H = np.zeros((1, W.size, W.size))
        for some in blocks.slices(h.shape[1], len(W) ** 2, most=4_000_000):  # To bound the memory.
            H += joint_hessian(a[0, some] * second.joint(W @ h[:, some]), h[:, some])
    # A feature far smaller than the constant 1 may be mere rounding, and is not magnified.
    size = np.maximum(a @ (h * h).T, a.sum(axis=1, keepdims=True))
    added = l2_curvature(len(h), l2) + np.where(size > 0, RIDGE * size, 1)
    return H + added.reshape(len(H), 1, -1) * np.eye(H.shape[1])


def binary_hessians(curvatures: Floats, h: Floats) -> Floats:
    """For each row of W, the sum over points of a (d2loss/dm2) h h^T."""
    return np.array([(c * h) @ h.T for c in curvatures])


def joint_hessian(curvatures: Floats, h: Floats) -> Floats:
    """The block for rows j and k of W is the sum over points of a (d2loss/ds_j ds_k) h h^T."""
    classes, features = len(curvatures), len(h)
    H = np.empty((classes, features, classes, features))
    for j, k in combinations_with_replacement(range(classes), 2):
        H[j, :, k] = H[k, :, j] = (curvatures[j, k] * h) @ h.T
    return H.reshape(classes * features, -1)


class Step:
    """One step from the weights W. The hinge losses take theirs in `solvers/interior_point.py`."""

    def __init__(self, problem: Problem, objective: Objective, W: Floats) -> None:
        self.W, self.l1 = W, problem.settings.l1
        gradient = objective(W)[1] + l2_gradient(W, problem.settings.l2)
        self.hessian = hessian(objective, W, problem.settings.l2)
        self.direction = newton(gradient, np.empty(0), 0, self.hessian)[0]

    def after(self, rate: float) -> Floats:
        moved = self.W - rate * self.direction
        if not self.l1:
            return moved
        # The L1 penalty has no curvature. It is added to the bowl, and the bottom is sought again.
        systems, terms = len(self.hessian), self.W.shape[1]
        start, target = self.W.reshape(systems, -1), moved.reshape(systems, -1)
        shrunk = l1_shrink_whitened(target, rate * self.l1, self.hessian, start, terms)
        return shrunk.reshape(self.W.shape)


def steps(
    problem: Problem, objective: Objective, start: Floats, rates: Floats, progress: Progress
) -> tuple[Floats, Floats]:
    """The weights of every step, and the rates that led to them.

    A rate that the user chose is taken as it is. An automatic one is 1, halved until the step goes
    downhill, and 0 once the method has arrived.
    """
    settings, rates = problem.settings, rates.copy()
    if objective.loss.second_derivatives is None:
        return _hinge_steps(problem, start, progress)
    chosen_from = min((step for step, _ in settings.rate_changes), default=len(rates))
    if settings.learning_rate is not None:
        chosen_from = 0
    least_fall = ARRIVED * objective.point_weights[objective.labels].sum(axis=0).max()

    def cost(W: Floats) -> float:
        return float((objective(W)[0] + problem.penalty(W)).sum())

    weights, now, arrived = [start], cost(start), False
    for t in range(len(rates)):
        if not np.isfinite(now):
            break
        if arrived and t < chosen_from:
            rates[t] = 0
            weights.append(weights[t])
            continue
        progress(t / len(rates))
        step, before = Step(problem, objective, weights[t]), now
        if t < chosen_from:
            # Far from the minimum the bowl is a poor likeness, and the whole step may overshoot.
            downhill = (rate for rate in HALVINGS if cost(step.after(rate)) <= before + least_fall)
            rates[t] = next(downhill, 0)
        weights.append(step.after(rates[t]) if rates[t] else weights[t])
        now = cost(weights[-1])
        arrived = before - now < least_fall
    return np.array(weights), rates


def _hinge_steps(problem: Problem, start: Floats, progress: Progress) -> tuple[Floats, Floats]:
    """A hinge has no curvature, so the method is applied to the conditions that its minimum meets.

    That is an interior-point method, which chooses its own start and the lengths of its steps.
    """
    count = problem.settings.steps
    path = np.array([start, *way_to_minimum(problem, checkpoint=lambda: progress(0.5))[0]])
    taken = np.minimum(np.arange(count + 1), len(path) - 1)
    return path[taken], 1.0 * np.diff(taken)


def system_shape(problem: Problem) -> tuple[int, int]:
    """How many systems there are, and how many weights each has."""
    classifiers, features = problem.shape
    return (classifiers, features) if problem.strategy.binary else (1, classifiers * features)


def work(problem: Problem, points: int) -> float:
    """The cost of a step over so many points, in the units of `training.step_work`."""
    systems, weights = system_shape(problem)
    solves = 12 if problem.settings.l1 else 1
    arithmetic = systems * (points * weights * (weights + 20) + solves * weights**3)
    return arithmetic / 100 + 10_000 * solves


def unsuited(problem: Problem) -> str:
    """Why Newton's method cannot be used on this problem, or "" if it can."""
    if callable(problem.settings.loss):
        return "Newton's method needs second derivatives, and your loss gives only the first."
    if problem.loss.second_derivatives is None:
        loss = f"the {problem.loss_label} loss"
        if problem.settings.loss not in HINGES:
            return f"Newton's method goes by curvature, and {loss} has none."
        if problem.settings.l1:
            return f"Newton's method cannot combine {loss} with the L1 penalty."
        most = MAX_CELLS // (2 if problem.strategy.binary else problem.data.n_classes) ** 2
        if len(problem.training_rows) > most:
            return f"With {loss} and these classes, Newton's method takes up to {most:,} points."
    (classifiers, terms), (systems, _) = problem.shape, system_shape(problem)
    most = min(MAX_NEWTON_WEIGHTS * systems // classifiers, int((MAX_MOMENTS / systems) ** 0.5))
    if terms > most:
        return (
            f"This model has {terms:,} terms, and with {counted(classifiers, 'classifier')} "
            f"the limit for Newton's method is {most:,}."
        )
    return ""
