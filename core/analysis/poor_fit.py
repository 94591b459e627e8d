"""Why a finished run still gets many points wrong. Each answer rests on a trial."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..data.dataset import Dataset
from ..data.sampling import stratified_sample
from ..errors import InputError
from ..learning.features import unsuited
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import STRAIGHT, Settings
from ..learning.training import check_size, train
from .shortfall import (
    AFRESH,
    CLEARLY_BETTER,
    MOST_NEWTON_WORK,
    WHITENED_STEPS,
    Shortfall,
    ending_of,
    quickest,
)

POOR = 0.85  # In accuracy.
TRIAL_DEGREES, TRIAL_POINTS, TRIAL_HELD_OUT = (2, 3, 6), 600, 0.4
FAR_OUT = 10  # A cell is far out at this many times the reach of nine tenths of its column.

CURVED: dict[str, Any] = {"basis": "polynomial", "terms_off": (), "initial_weights": None}
# The loss, the strategy or a penalty may be what holds a run back, and not its straightness.
_BEST_STRAIGHT: dict[str, Any] = {"strategy": "joint", "loss": "softmax", "l1": 0, "l2": 0}
_BEST_STRAIGHT |= {"class_weights": None, "threshold": None}


@dataclass(frozen=True)
class FarCells:
    rows: int  # How many training rows have one.
    column: str  # Of the farthest.
    value: float
    accuracy_without: float


def straight_accuracy(shortfall: Shortfall) -> float | None:
    """At the minimum of the softmax loss, if the run is straight and that minimum can be found.

    It is only sure to be the minimum's accuracy where that is poor.
    """
    run = shortfall.run
    if run.problem.features.names != run.problem.features.linear_names:
        return None
    settings = run.settings.replace(**_BEST_STRAIGHT)
    if settings == run.settings and quickest(run.problem)["optimizer"] == "newton":
        return shortfall.best.accuracy if shortfall.best else None
    problem = Problem(run.data, settings)
    changes = quickest(problem, 10 * MOST_NEWTON_WORK)
    if changes["optimizer"] != "newton":
        return None
    # A few steps are usually enough to show that it is not poor.
    ending = shortfall.attempt(_BEST_STRAIGHT | changes | {"steps": 3})
    if ending and ending.accuracy < POOR:
        ending = shortfall.attempt(_BEST_STRAIGHT | changes)
    return ending.accuracy if ending else None


def far_cells(run: Run, straight: float) -> FarCells | None:
    """A few cells, far from the rest, without which straight borders do clearly better."""
    rows, numbers = run.problem.training_rows, run.problem.numbers(run.problem.training_rows)
    distances = np.abs(numbers - np.median(numbers, axis=0))
    reach = np.quantile(distances, 0.9, axis=0)
    times = np.divide(distances, reach, out=np.zeros_like(distances), where=reach > 0)
    is_far = times.max(axis=1, initial=0) > FAR_OUT
    if not is_far.any() or is_far.all():
        return None
    settings = run.settings.replace(**_BEST_STRAIGHT, validation_fraction=0)
    settings = settings.replace(**quickest(Problem(run.data, settings), 10 * MOST_NEWTON_WORK))
    without = ending_of(Problem(run.data.subset(rows[~is_far]), settings)).accuracy
    if without * (1 - is_far.mean()) <= straight + CLEARLY_BETTER:
        return None
    row, term = np.unravel_index(times.argmax(), times.shape)
    column = run.problem.encoding.names[term]
    return FarCells(int(is_far.sum()), column, float(numbers[row, term]), without)


def better_columns(run: Run, all_columns: Callable[[], Dataset], reached: float) -> int | None:
    """How many columns the table has, if the same model does far better on unseen rows with all."""
    try:
        data = all_columns()
    except InputError:
        return None
    if data.n_features <= run.data.n_features:
        return None
    settings = run.settings.replace(initial_weights=None, tree=None)
    if unsuited(settings, data):
        settings = settings.replace(**STRAIGHT)
    steps = min(settings.steps, Settings.steps if settings.batch_size else WHITENED_STEPS)
    proven, _ = _proven(data, settings.replace(steps=steps))
    is_better = proven > reached + CLEARLY_BETTER and is_allowed(data, settings)
    return data.n_features if is_better else None


def better_degree(run: Run, reached: float) -> int | None:
    """The lowest degree that does far better on unseen points, unless a higher far outdoes it."""
    data, settings = run.data.subset(run.problem.training_rows), run.settings
    if settings.reduction == "sum":  # The penalties keep their weight beside fewer points.
        share = min(1, TRIAL_POINTS / len(data))
        settings = settings.replace(l2=share * settings.l2, l1=share * settings.l1)
    settings = settings.replace(**AFRESH | CURVED, optimizer="whitened", steps=WHITENED_STEPS)
    best, chosen = reached + CLEARLY_BETTER, None
    for degree in TRIAL_DEGREES:
        proven, luck = _proven(data, settings.replace(degree=degree, tree=run.problem.tree))
        if proven > best:
            best, chosen = proven + 3 * CLEARLY_BETTER, degree
        if best + luck >= 1:
            break
    return chosen


def is_allowed(data: Dataset, settings: Settings) -> bool:
    try:
        check_size(Problem(data, settings))
    except InputError:
        return False
    return True


def _proven(data: Dataset, settings: Settings) -> tuple[float, float]:
    """A trial's accuracy on held-out points, less what may be luck; and that allowance for luck.

    The allowance is twice the greatest standard error. A trial that cannot be run proves nothing.
    """
    sample = data.subset(stratified_sample(data.labels, TRIAL_POINTS, settings.seed))
    try:
        trial = train(sample, settings.replace(validation_fraction=TRIAL_HELD_OUT))
    except InputError:
        return 0, 1
    if trial.validation_accuracy is None:
        return 0, 1
    luck = float(1 / np.sqrt(len(trial.problem.validation_rows)))
    return float(trial.validation_accuracy[-1]) - luck, luck
