"""How far a run ends from the minimum of its own objective, and whether other settings get there.

The distance is measured between two marks: the loss of a model that ignores the features, and the
loss at the minimum. A run that stops halfway between them has half of its way still to go.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats
from ..data.sampling import stratified_sample
from ..errors import InputError
from ..learning import newton
from ..learning.objective import Objective
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import train_problem

CLEARLY_BETTER = 0.03  # In accuracy.
# Shares of the way still to go. A run falls short if it is far from the minimum, or if it is not
# near and is also clearly less accurate.
NEAR, FAR = 0.1, 0.25
# A difference in the loss below this share of the blind loss is too small to matter.
NEGLIGIBLE = 0.06

TRIAL_POINTS = 2000
FEWEST_NEWTON_STEPS, MOST_NEWTON_STEPS, WHITENED_STEPS = 15, 40, 60
MOST_NEWTON_WORK = 2_000_000  # For one trial: some tens of milliseconds.

AUTOMATIC_RATE: dict[str, Any] = {"learning_rate": None, "rate_changes": ()}
AFRESH: dict[str, Any] = AUTOMATIC_RATE | {"initial_weights": None, "batch_size": None}


@dataclass(frozen=True)
class Ending:
    """On all of the training points."""

    loss: float
    accuracy: float


class Shortfall:
    """Everything is worked out only when it is asked for."""

    def __init__(self, run: Run) -> None:
        self.run = run
        start = min(run.steps, 1)  # One step may go the whole way.
        self.ending = _ending(run.problem, run.loss[start:], run.accuracy[start:])
        if run.problem.loss.scale_free:  # Its steps jitter, so it gets the benefit of the doubt.
            self.ending = Ending(
                self.ending.loss, float(run.accuracy[-1 - run.steps // 10 :].max())
            )
        self._attempts: dict[Settings, Ending | None] = {}

    @property
    def is_real(self) -> bool:
        """Whether the run falls short of the minimum."""
        # No loss is below 0, so a run that is close even to that needs no solver.
        if has_arrived(self.run) or not self._is_gap(self.ending, Ending(loss=0, accuracy=1)):
            return False
        return self.best is not None and self._is_gap(self.ending, self.best)

    def is_mended_by(self, changes: dict[str, Any]) -> bool:
        """Whether a run with those settings would not fall short, even within the usual steps."""
        steps = min(changes.get("steps", self.run.settings.steps), Settings.steps)
        ending = self.attempt(changes | {"steps": steps})
        return ending is not None and not (self.best and self._is_gap(ending, self.best))

    def _is_gap(self, ending: Ending, best: Ending) -> bool:
        less_accurate = best.accuracy - ending.accuracy > CLEARLY_BETTER
        if self.run.problem.loss.scale_free:  # Its minimum is at W = 0, so only the fit counts.
            return less_accurate
        to_go, whole_way = ending.loss - best.loss, self._blind_loss - best.loss
        least = (NEAR if less_accurate else FAR) * whole_way
        return to_go > max(least, NEGLIGIBLE * abs(self._blind_loss))

    @cached_property
    def best(self) -> Ending | None:
        """At the minimum, or as near to it as a moment's work can get."""
        changes = quickest(self.run.problem)
        # From the end of a run that has converged, Newton's method arrives at once.
        if changes["optimizer"] == "newton" and self.run.loss[-1] < self._blind_loss:
            changes["initial_weights"] = self.run.weights[-1]
        return self.attempt(changes)

    @cached_property
    def _blind_loss(self) -> float:
        return blind_loss(self.run.problem)

    def attempt(self, changes: dict[str, Any]) -> Ending | None:
        """Where the run would end with other settings. None if they are past the limits."""
        settings = self.run.settings.replace(**changes)
        if settings not in self._attempts:
            try:
                self._attempts[settings] = ending_of(Problem(self.run.data, settings))
            except InputError:
                self._attempts[settings] = None
        return self._attempts[settings]


def has_arrived(run: Run) -> bool:
    """Newton's method rests once it is at the minimum."""
    return run.problem.optimizer.second_order and 0 in run.rates[-1:]


def quickest(problem: Problem, most_work: float = MOST_NEWTON_WORK) -> dict[str, Any]:
    """The changes to the settings that get nearest to the minimum in a moment."""
    points = min(len(problem.training_rows), TRIAL_POINTS)
    steps = min(MOST_NEWTON_STEPS, int(most_work / newton.work(problem, points)))
    if newton.unsuited(problem) or steps < FEWEST_NEWTON_STEPS:
        return AFRESH | {"optimizer": "whitened", "steps": WHITENED_STEPS}
    return AFRESH | {"optimizer": "newton", "steps": steps}


def blind_loss(problem: Problem) -> float:
    """The least loss of a model that has only biases, and so gives every point the same answer."""
    labels, code = problem.data.labels[problem.training_rows], problem.code
    binary, mean = problem.strategy.binary, problem.settings.reduction == "mean"
    ones = np.ones((1, len(labels)))
    objective = Objective(problem.loss, code, binary, problem.class_weights, mean, ones, labels)
    mass = np.bincount(labels, minlength=len(code))[:, None] * problem.class_weights + 1e-9
    target = (mass * code).sum(axis=0) / mass.sum(axis=0)
    # The best biases under the quadratic loss, the softmax loss and, or nearly, the hinge losses.
    if binary:
        biases = [target, np.log((1 + target) / (1 - target)), np.sign(target)]
    else:
        biases = [target, np.log(target), np.eye(len(code))[target.argmax()]]
    return float(objective(np.array(biases)[..., None])[0].min(axis=0).mean())


@np.errstate(over="ignore", invalid="ignore")
def ending_of(problem: Problem) -> Ending:
    """Train, and measure. A large table is learned from a sample, and judged on all of its
    training points, so the ending is one that some weights really have.
    """
    rows = problem.training_rows
    sample = rows[stratified_sample(problem.data.labels[rows], TRIAL_POINTS, problem.settings.seed)]
    run = train_problem(problem.narrowed_to(sample))
    if run.diverged:
        return Ending(np.inf, 0)
    if len(sample) == len(rows):
        return _ending(problem, run.loss, run.accuracy)
    objective, last = problem.objective(), run.weights[-10:]
    losses = np.array([(objective(W)[0] + problem.penalty(W)).mean() for W in last[-2:]])
    accuracy = (problem.classify(last, objective.features) == objective.labels).mean(axis=1)
    return _ending(problem, losses, accuracy)


def _ending(problem: Problem, loss: Floats, accuracy: Floats) -> Ending:
    """The worse of the last two steps, since steps that overshoot swing from side to side."""
    last = 10 if problem.loss.scale_free else 2
    return Ending(float(loss[-2:].max()), float(accuracy[-last:].min()))
