"""Stratified k-fold cross-validation over a grid of degrees and penalties."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..data.dataset import Dataset
from ..data.splits import folds_of
from ..errors import InputError
from ..learning.problem import Problem
from ..learning.settings import Settings
from ..progress import Progress, no_progress, part_of
from ..project.overfitting_options import DEGREES, PENALTIES, OverfittingOptions
from .setup import Setup, prepare
from .sweeps import minima

GRID_PENALTIES = PENALTIES[2:-1]
MOST_SECONDS = 75  # As estimated, so that the limit is the same on every machine.


@dataclass(frozen=True, eq=False)
class CrossValidation:
    degrees: tuple[int, ...]
    penalties: tuple[float, ...]  # Rising.
    errors: Floats  # (degrees, penalties, folds): the share of the fold that was misclassified
    converged: Bools  # The same shape.
    notes: tuple[str, ...]

    @property
    def mean(self) -> Floats:
        return self.errors.mean(axis=-1)

    @property
    def spread(self) -> Floats:
        """The standard deviation across the folds."""
        return self.errors.std(axis=-1, ddof=1)

    @property
    def best(self) -> tuple[int, int]:
        """Where the mean error is lowest. A tie goes to the lower degree, then the larger λ."""
        tied = np.argwhere(self.mean <= self.mean.min() + 1e-12).tolist()
        row, column = min(tied, key=lambda cell: (cell[0], -cell[1]))
        return row, column

    @property
    def winner(self) -> tuple[int, float]:
        """The degree and the penalty."""
        row, column = self.best
        return self.degrees[row], self.penalties[column]

    @property
    def nbytes(self) -> int:
        return self.errors.nbytes + self.converged.nbytes


def cross_validate(
    data: Dataset,
    settings: Settings,
    folds: int = OverfittingOptions.folds,
    progress: Progress = no_progress,
    *,
    degrees: Sequence[int] | None = None,
    penalties: Sequence[float] | None = None,
) -> CrossValidation:
    """Folds divide the training points. Held-out points take no part, so can test the winner."""
    if folds < 2:
        raise InputError("Cross-validation needs at least two folds.")
    setup = prepare(data, settings)
    data = setup.data.subset(~Problem(setup.data, setup.settings).held_out)
    settings = setup.settings.replace(validation_fraction=0)
    fold = folds_of(data, folds, settings.seed, settings.split)
    count = int(fold.max()) + 1
    if not count:
        raise InputError(
            "Cross-validation needs a class with at least two training points. "
            "Add points, or hold fewer out for validation."
        )
    degrees = tuple(sorted(degrees or setup.degrees))
    penalties = tuple(sorted(penalties or _penalties(setup)))
    errors = np.empty((len(degrees), len(penalties), count))
    converged = np.empty(errors.shape, dtype=bool)
    for done, (j, f) in enumerate(np.ndindex(len(penalties), count)):
        # A problem standardises with its own points, so nothing leaks from the tested fold.
        rest, tested = data.subset(fold != f), data.subset(fold == f)
        problems = [Problem(rest, settings.replace(degree=d, l2=penalties[j])) for d in degrees]
        watch = part_of(progress, done / errors[0].size, (done + 1) / errors[0].size)
        for i, (weights, converged[i, j, f]) in enumerate(minima(problems, watch)):
            errors[i, j, f] = np.mean(problems[i].predict(weights, tested.points) != tested.labels)
    return CrossValidation(degrees, penalties, errors, converged, _notes(data, folds, count))


def checked_seconds(setup: Setup, folds: int) -> float:
    """Roughly how long the usual grid takes, if that is within the limit."""
    each = setup.seconds * len(_penalties(setup))
    if folds * each > MOST_SECONDS:
        most = int(MOST_SECONDS // each)
        fewer = f"at most {most} folds, " if most >= 2 else ""
        raise InputError(
            f"Cross-validating this model in {folds} folds is too much work. Use {fewer}fewer "
            "classes, or the quadratic loss, which is the quickest to fit."
        )
    return folds * each


def _penalties(setup: Setup) -> tuple[float, ...]:
    """Where fits are so costly that the degree is limited, the penalties are thinned out too."""
    return GRID_PENALTIES if setup.degrees == DEGREES else GRID_PENALTIES[::3]


def _notes(data: Dataset, wanted: int, folds: int) -> tuple[str, ...]:
    def named(chosen: Bools) -> str:
        names = [f"“{data.class_names[k]}”" for k in np.flatnonzero(chosen)]
        return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")

    notes = []
    if folds < wanted:
        notes.append(f"Only {folds} points can be tested, so there are {folds} folds.")
    if small := named((data.counts > 1) & (data.counts < folds)):
        notes.append(f"Too few points for {folds} folds, so tested in only some of them: {small}.")
    if single := named(data.counts == 1):
        notes.append(f"One training point, so always learnt from and never tested: {single}.")
    return tuple(notes)
