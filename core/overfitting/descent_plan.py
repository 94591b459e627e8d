"""Settings under which the Playground's descent arrives at a converged fit."""

from dataclasses import dataclass

import numpy as np

from ..data.dataset import Dataset
from ..learning.optimizers import OPTIMIZERS
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import check_size, most_steps, train
from ..progress import Progress, no_progress, part_of

STEP_COUNTS = (300, 500, 1000, 2000, 3000)
# A run has arrived when its objective, and its predictions on the data, are within this share.
CLOSE = 0.01


@dataclass(frozen=True)
class DescentPlan:
    settings: Settings
    note: str
    descends: bool = True  # Whether descent gets there from the usual small weights.
    nbytes: int = 25_000  # At most, for a cache.


def plan_descent(data: Dataset, goal: Run, progress: Progress = no_progress) -> DescentPlan:
    """Tries plain descent, then Adam, then starting at the goal.

    The goal may have been fitted to a sample of `data`. Descent is then tried on that sample.
    """
    for done, optimizer in enumerate(("plain", "adam")):
        settings = _within_limits(data, goal.settings.replace(optimizer=optimizer), STEP_COUNTS[-1])
        run = train(goal.data, settings, part_of(progress, done / 2, (done + 1) / 2))
        for steps in sorted({min(count, run.steps) for count in STEP_COUNTS}):
            if _arrived(run, steps, goal):
                note = f"{OPTIMIZERS[optimizer].label} comes within {CLOSE:.0%} of this fit"
                return DescentPlan(settings.replace(steps=steps), f"{note} in {steps:,} steps.")
    if goal.data != data:
        note = f"Descent is slow here: {settings.steps:,} steps go only part of the way to the fit."
        return DescentPlan(settings, note, descends=False)
    # A hinge loss has a corner at its minimum, from which only tiny steps do not jump away.
    rate = None if settings.loss in ("softmax", "quadratic") else 1e-3 / _largest_move(goal)
    start = goal.settings.replace(initial_weights=goal.weights[0], learning_rate=rate)
    note = (
        "Descent is too slow to reach this fit, so the run starts from the solved weights. "
        "You can drop them under Training."
    )
    return DescentPlan(_within_limits(data, start, STEP_COUNTS[0]), note, descends=False)


def _arrived(run: Run, step: int, goal: Run) -> bool:
    differing = run.predict(goal.data.points, step) != goal.predict(goal.data.points)
    return bool(run.loss[step] <= (1 + CLOSE) * goal.loss[0] and differing.mean() <= CLOSE)


def _largest_move(goal: Run) -> float:
    """How far a step at rate 1 can move a score: the largest |h|^2."""
    return float(np.square(goal.problem.objective().features).sum(axis=0).max())


def _within_limits(data: Dataset, settings: Settings, steps: int) -> Settings:
    settings = settings.replace(steps=min(steps, most_steps(Problem(data, settings))))
    check_size(Problem(data, settings))
    return settings
