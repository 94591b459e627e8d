"""How hard each point pulls on the weights.

The gradient is a sum over the training points, each adding its loss's derivative in the scores
times its features. A point's pull is the length of that derivative, times its class weight.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from ..learning.history import stretches
from ..learning.objective import Objective
from ..learning.problem import Problem
from ..learning.run import Run
from ..progress import Progress, no_progress
from .margins import AT_REST


def slopes(objective: Objective, weights: Floats) -> Floats:
    """(..., classifiers, points): the derivative of each point's weighted loss in its scores.

    Times the features, and divided by the number of points for a mean, these are the gradient.
    """
    scores = weights @ objective.features
    targets = objective.code[objective.labels].T
    class_weights = objective.class_weights[objective.labels].T
    if objective.binary:
        return class_weights * targets * objective.loss.binary(targets * scores)[1]
    return class_weights * objective.loss.joint(scores, targets)[1]


def pulls(problem: Problem, weights: Floats) -> Floats:
    """Each row of the data's pull on one set of weights. A held-out row has none.

    >>> from core import Dataset, Settings
    >>> data = Dataset([[-2, 0], [1, 0], [3, 0]], [0, 0, 1], ["a", "b"])
    >>> settings = Settings("all_pairs", "perceptron", standardize=False, balance=False)
    >>> pulls(Problem(data, settings), np.array([[0.0, -1, 0]])).tolist()
    [0.0, 1.0, 0.0]
    """
    return next(pulls_by_step(problem, weights[None], np.arange(len(problem.data))))[0]


def pulls_by_step(
    problem: Problem,
    weights: Floats,
    rows: Ints,
    classifier: int | None = None,
    progress: Progress = no_progress,
) -> Iterator[Floats]:
    """(steps, rows) for a stack of weights, a stretch of steps at a time.

    The pull is on all of the classifiers together, unless one is named.
    """
    objective = problem.objective().on(*problem.points(rows))
    chosen = slice(None) if classifier is None else [classifier]
    for steps in stretches(len(weights), len(rows) * problem.shape[0], progress):
        with np.errstate(all="ignore"):
            lengths = np.linalg.norm(slopes(objective, weights[steps])[:, chosen], axis=-2)
        yield np.where(problem.held_out[rows], 0, lengths)


def pulling_weights(run: Run, steps: Ints) -> Floats:
    """The weights of some steps, at which to take the pulls.

    At a hinge's exact minimum the support vectors lie on its corner, where rounding would decide
    whether they pull. They hold the boundary in place, so they are put just inside the margin.
    """
    has_arrived = np.append(False, run.rates[: run.steps] == 0)[steps]
    return run.weights[steps] * np.where(has_arrived, 1 - AT_REST, 1)[:, None, None]


def usual_pull(problem: Problem, classifier: int | None = None) -> float:
    """The mean pull of the points that have one while all weights are zero: a loss's own scale."""
    zero = np.zeros((1, *problem.shape))
    at_zero = next(pulls_by_step(problem, zero, problem.training_rows, classifier))
    pulling = at_zero[np.isfinite(at_zero) & (at_zero > 0)]
    return float(pulling.mean()) if len(pulling) else 1.0
