"""How a finished run does on each class."""

import numpy as np

from ..arrays import Ints
from ..learning.run import Run


def right_by_class(run: Run) -> tuple[Ints, Ints]:
    """For each class: how many of its training points the last step gets right, and of how many."""
    problem, classes = run.problem, run.data.n_classes
    features, labels = problem.points(problem.training_rows)
    with np.errstate(over="ignore", invalid="ignore"):
        right = labels[problem.classify(run.weights[-1], features) == labels]
    return np.bincount(right, minlength=classes), np.bincount(labels, minlength=classes)
