"""What a run predicts. Each result has a row for every step, so it moves with the player."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from ..learning.history import stretches
from ..learning.run import Run
from ..progress import Progress, no_progress


def in_stretches(run: Run, rows: Ints, progress: Progress = no_progress) -> Iterator[Ints]:
    """`by_step`, a few steps at a time."""
    features, _ = run.problem.points(rows)
    for steps in stretches(run.steps + 1, len(rows) * run.problem.shape[0], progress):
        with np.errstate(over="ignore", invalid="ignore"):
            classes = run.problem.classify(run.weights[steps], features)
        yield classes


def by_step(run: Run, rows: Ints, progress: Progress = no_progress) -> Ints:
    """(steps + 1, rows): the class given to some rows of the data."""
    return np.concatenate(list(in_stretches(run, rows, progress)))


def disagreement(one: Ints, other: Ints) -> Ints:
    """How many points two runs' predictions differ on. The shorter rests at its last step."""
    steps = np.arange(max(len(one), len(other)))
    return (one.take(steps, axis=0, mode="clip") != other.take(steps, axis=0, mode="clip")).sum(1)


def weight_lengths(run: Run) -> Floats:
    """(steps + 1, classifiers): |w| without the bias, as a share of the run's longest."""
    lengths = np.hypot.reduce(run.weights[..., 1:], axis=-1, initial=0)
    return lengths / (lengths.max() or 1)
