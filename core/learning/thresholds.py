"""A threshold changes what a run decides, and none of its steps."""

from copy import copy
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints
from ..progress import Progress, no_progress
from .history import stretches
from .run import Run


def with_threshold(run: Run, threshold: float | None, progress: Progress = no_progress) -> Run:
    """The run that training with this threshold would give, without training."""
    if threshold == run.settings.threshold:
        return run
    if run.unmoved:
        return with_threshold(run.unmoved, threshold, progress)
    problem = copy(run.problem)
    problem.settings = run.settings.replace(threshold=threshold)
    problem.check_threshold()

    def accuracy(rows: Ints) -> Floats:
        features, labels = problem.points(rows)
        with np.errstate(over="ignore", invalid="ignore"):
            shares = [
                (problem.classify(run.weights[steps], features) == labels).mean(axis=1)
                for steps in stretches(len(run.weights), len(rows) * problem.shape[0], progress)
            ]
        history = np.concatenate(shares)
        history.flags.writeable = False
        return history

    held_out = problem.validation_rows
    return replace(
        run,
        problem=problem,
        accuracy=accuracy(problem.training_rows),
        validation_accuracy=accuracy(held_out) if len(held_out) else None,
        unmoved=run if run.settings.threshold is None else None,
    )
