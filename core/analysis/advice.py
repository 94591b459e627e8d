"""The one piece of advice under the stage: on the descent, or else on a class that is missed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..data.dataset import Dataset
from ..learning import newton
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.thresholds import with_threshold
from ..learning.training import most_steps
from ..learning.weighting import weighting
from .commentary import subject_at_end
from .diagnosis import Diagnosis, diagnose
from .evaluation import Evaluation, evaluate
from .margins import has_margins
from .settling import settling
from .shortfall import AFRESH, MOST_NEWTON_STEPS
from .sought import RARE
from .verdict import in_brief, missed_classes, shortfall

_ABOUT_THE_MODEL = ("too_few_columns", "too_straight", "unsuited_loss")
_DIAGNOSED: WeakKeyDictionary[Run, Diagnosis | None] = WeakKeyDictionary()


@dataclass(frozen=True)
class Advice:
    kind: str  # "rare_class", "unsettled_margin", or that of a `Diagnosis`.
    message: str
    button: str
    changes: dict[str, Any]

    @property
    def is_about_descent(self) -> bool:
        """Then it holds whatever the threshold."""
        return self.kind not in (*_ABOUT_THE_MODEL, "rare_class")


def advise(
    run: Run, all_columns: Callable[[], Dataset] | None = None, model_is_given: bool = False
) -> Advice | None:
    """A descent that went wrong is told first, since its result says nothing of the data.

    With `model_is_given`, as in a lesson, no curves, columns or other loss are suggested.
    """
    if np.count_nonzero(run.data.counts) < 2 and not run.diverged:
        return None  # The sentence says to add another class.
    has_threshold = run.settings.threshold is not None
    found = _diagnosis(run, all_columns)
    if found and found.kind in _ABOUT_THE_MODEL and (model_is_given or has_threshold):
        found = None
    advice = Advice(found.kind, found.message, found.button, found.changes) if found else None
    if has_threshold or run.replayed or not run.steps:
        return advice
    result = evaluate(run)
    if found and advice and advice.is_about_descent:
        # There is room for two lines, so a hidden failure takes the place of the other evidence.
        words = in_brief(result) if found.kind == "unfinished" else ""
        return replace(advice, message=f"{found.cause}. So far it {words}.") if words else advice
    words = shortfall(result, subject_at_end(run))
    if words and _would_gain_from_weights(run, result):
        words += " Count the classes equally"
        words += ", or move the threshold." if run.problem.has_one_boundary else " to find more."
        return Advice("rare_class", words, "Count classes equally", {"class_weights": "balanced"})
    return advice and replace(advice, message=f"{words} {advice.message}".strip())


def advise_on_margins(run: Run) -> Advice | None:
    """For a stage that shows a run's margins, if they are not those of the minimum."""
    problem, settings = run.problem, run.settings
    if run.replayed or not (run.steps and has_margins(problem.loss)):
        return None
    if np.count_nonzero(run.data.counts) < 2 or settling(run) != "unsettled":
        return None
    message = "This run has not settled: its margin and support vectors are not yet the minimum's."
    if not (settings.l2 or run.loss[-1]):
        message = "A wider margin exists. With no penalty, training stops once no point is inside."
    if newton.unsuited(problem):
        return Advice("unsettled_margin", message, "", {})
    changes = AFRESH | {"optimizer": "newton"}
    allowed = most_steps(Problem(run.data, settings.replace(**changes)))
    steps = min(max(settings.steps, Settings.steps), allowed)
    if steps < MOST_NEWTON_STEPS or (problem.optimizer.second_order and steps <= run.steps):
        return Advice("unsettled_margin", message, "", {})
    is_newton = problem.optimizer.second_order
    button = f"Train for {steps:,} steps" if is_newton else "Use Newton's method"
    return Advice("unsettled_margin", message, button, changes | {"steps": steps})


def _diagnosis(run: Run, all_columns: Callable[[], Dataset] | None) -> Diagnosis | None:
    """It is of the run at the usual threshold, and may train, so a moved threshold reuses it."""
    usual = with_threshold(run, None)
    if usual is run or usual not in _DIAGNOSED:
        _DIAGNOSED[usual] = diagnose(usual, all_columns)
    return _DIAGNOSED[usual]


def _would_gain_from_weights(run: Run, result: Evaluation) -> bool:
    """Whether a class that is missed is rare, and is not yet made up for."""
    weighted = weighting(run.settings)
    if weighted == "classes" or (weighted == "sides" and run.problem.has_one_boundary):
        return False
    labels = run.data.labels[run.problem.training_rows]
    counts = np.bincount(labels, minlength=run.data.n_classes)
    return any(0 < counts[label] <= RARE * counts.max() for label in missed_classes(result))
