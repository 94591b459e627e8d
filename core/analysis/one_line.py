"""One line between two classes, point by point: the scores, the losses, the pulls and the step.

The model is a single classifier with the logistic loss, whose positive class is the first.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..learning.problem import Problem
from ..learning.training import update
from .pull import pulls


@dataclass(frozen=True)
class Line:
    weights: Floats  # The bias, and a weight for each column.
    # These five have an entry for each point.
    scores: Floats
    right: Bools
    chances: Floats  # The probability that the point's own class gets.
    losses: Floats
    pulls: Floats
    loss: float
    gradient: Floats


def examine(problem: Problem, weights: Floats) -> Line:
    """
    >>> from core import Dataset, Settings
    >>> data = Dataset([[3, 0], [1, 0]], [0, 1], ["yes", "no"])
    >>> problem = Problem(data, Settings("all_pairs", standardize=False))
    >>> line = examine(problem, np.array([-2, 1, 0]))
    >>> line.scores.tolist(), round(line.loss, 3)
    ([1.0, -1.0], 0.313)
    """
    matrix, rows = weights[None].astype(float), np.arange(len(problem.data))
    features, labels = problem.points(rows)
    scores = matrix[0] @ features
    losses, _ = problem.loss.binary(problem.code[labels, 0] * scores)
    loss, gradient = problem.objective()(matrix)
    return Line(
        weights=matrix[0],
        scores=scores,
        right=problem.classify(matrix, features) == labels,
        chances=problem.probabilities(matrix, features)[labels, rows],
        losses=losses,
        pulls=pulls(problem, matrix),
        loss=float(loss[0]),
        gradient=gradient[0],
    )


def stepped(problem: Problem, line: Line, rate: float) -> Line:
    """The line after one step of plain descent."""
    no_memory = np.zeros((0, *problem.shape))
    *_, moved = update(problem, line.weights[None], line.gradient[None], no_memory, rate, 1)
    return examine(problem, moved[0])
