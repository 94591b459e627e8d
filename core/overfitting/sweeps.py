"""Converged fits along a range of degrees or penalties."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..learning.history import record
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.solvers.minimum import minimum
from ..progress import Progress, no_progress
from ..project.overfitting_options import PENALTIES, OverfittingOptions
from .setup import prepare


class Fit(NamedTuple):
    run: Run  # Of one step: the minimum.
    converged: bool

    @property
    def nbytes(self) -> int:
        return self.run.nbytes


@dataclass(frozen=True, eq=False)
class Sweep:
    """One entry for each value of the swept setting, in rising order."""

    values: tuple[float, ...]
    runs: tuple[Run, ...]
    converged: tuple[bool, ...]

    @property
    def training_error(self) -> Floats:
        return np.array([1 - run.accuracy[0] for run in self.runs])

    @property
    def validation_error(self) -> Floats | None:
        """None if no point is held out."""
        curves = [r.validation_accuracy for r in self.runs if r.validation_accuracy is not None]
        return 1 - np.concatenate(curves) if curves else None

    @property
    def weight_size(self) -> Floats:
        """|W| without the biases: what the penalty measures."""
        return np.array([np.linalg.norm(run.weights[0, :, 1:]) for run in self.runs])

    @property
    def nbytes(self) -> int:
        return sum(run.nbytes for run in self.runs)


def sweep_degree(
    data: Dataset,
    settings: Settings,
    l2: float = OverfittingOptions.l2,
    progress: Progress = no_progress,
) -> Sweep:
    """A fit at each degree from 1 up, all with the same penalty.

    >>> from core import Recipe
    >>> sweep_degree(Recipe("rings", 30, noise=0).make(), Settings()).training_error[1].item()
    0.0
    """
    setup = prepare(data, settings)
    fits = _fits([setup.problem(degree, l2) for degree in setup.degrees], progress)
    runs, converged = zip(*fits, strict=True)
    return Sweep(setup.degrees, runs, converged)


def sweep_penalty(
    data: Dataset,
    settings: Settings,
    degree: int,
    penalties: Iterable[float] = PENALTIES,
    progress: Progress = no_progress,
) -> Sweep:
    """A fit for each penalty, all at the same degree."""
    setup, rising = prepare(data, settings), tuple(sorted(penalties))
    fits = _fits([setup.problem(degree, l2) for l2 in reversed(rising)], progress)
    runs, converged = zip(*fits, strict=True)
    return Sweep(rising, runs[::-1], converged[::-1])


def converged_run(problem: Problem, progress: Progress = no_progress) -> Fit:
    return next(_fits([problem], progress))


def _fits(problems: Sequence[Problem], progress: Progress) -> Iterator[Fit]:
    for problem, (weights, converged) in zip(problems, minima(problems, progress), strict=True):
        yield Fit(record(problem, problem.objective(), weights[None]), converged)


def minima(problems: Sequence[Problem], progress: Progress) -> Iterator[tuple[Floats, bool]]:
    """Each fit starts from the one before, so the problems should run from simple to flexible."""
    weights = None
    for done, problem in enumerate(problems):
        checkpoint = partial(progress, done / len(problems))
        checkpoint()
        weights, converged = minimum(problem, weights, checkpoint)
        yield weights, converged
