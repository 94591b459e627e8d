"""Whether a run went wrong in a way that other settings would mend.

A run that ends far from the minimum of its objective is unfinished, and the first remedy that gets
there in a trial names the cause. Only a finished run can say anything about the model or the data.
Sentences name no control, since a screen may have none.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal

from ..data.dataset import Dataset
from ..learning.instability import OVERSHOOT, blow_up, has_chosen_rate
from ..learning.problem import Problem
from ..learning.rates import automatic_rate
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import most_steps
from ..phrases import counted, figure, quoted
from . import poor_fit
from .shortfall import (
    AFRESH,
    AUTOMATIC_RATE,
    CLEARLY_BETTER,
    MOST_NEWTON_STEPS,
    WHITENED_STEPS,
    Shortfall,
    quickest,
)

# In accuracy. Smaller differences between the losses are there to be studied, and are no fault.
_FAR_BETTER = 0.25
_UNFINISHED = "This run has not finished learning"
_USUAL_RATE = "Use the automatic rate", AUTOMATIC_RATE
_SMALL_WEIGHTS = "Start from small weights", {"initial_weights": None}


@dataclass(frozen=True)
class Diagnosis:
    kind: Literal[
        "rate_too_large",
        "starting_weights",
        "unfinished",
        "far_cells",
        "too_few_columns",
        "too_straight",
        "unsuited_loss",
    ]
    message: str
    button: str  # The remedy's label. Empty if no setting mends it within the limits.
    changes: dict[str, Any]  # `run.settings.replace(**changes)` is the remedy, if it is a setting.
    cause: str = ""  # For a run that ends short of its minimum, the message without its evidence.


def diagnose(run: Run, all_columns: Callable[[], Dataset] | None = None) -> Diagnosis | None:
    """What is wrong with a run, if anything. It costs at most a few short runs on a sample.

    `all_columns` makes the table that the run's columns were chosen from. Only a poor run asks.
    """
    if run.replayed or not (run.steps or run.diverged):
        return None
    if run.diverged and not has_chosen_rate(run.settings):  # The rate is not to blame.
        if callable(run.settings.loss):
            remedy = "Use the built-in softmax loss", {"loss": "softmax"}
            return Diagnosis("rate_too_large", run.warning or "", *remedy)
        if run.settings.initial_weights:
            return Diagnosis("starting_weights", run.warning or "", *_SMALL_WEIGHTS)
    shortfall = Shortfall(run)
    if symptom := _explosion(run):
        if shortfall.is_mended_by(AUTOMATIC_RATE | {"steps": Settings.steps}):
            return Diagnosis("rate_too_large", symptom, *_USUAL_RATE)
        found = _remedy(shortfall, _whitening_for_curves(run))
        return replace(found, kind="rate_too_large", message=symptom)
    if shortfall.is_real:
        found = _remedy(shortfall, chain(_small_changes(run), _whitening_for_curves(run)))
        message = f"{found.message}. {_evidence(shortfall)}."
        return replace(found, message=message, cause=found.message)
    return _poor_fit(shortfall, all_columns)


def _explosion(run: Run) -> str:
    if run.diverged:
        return f"{OVERSHOOT}: the numbers overflowed, and training stopped at step {run.steps:,}."
    found = blow_up(run)
    return f"{found.cause}: {found.symptom}." if found else ""


def _evidence(shortfall: Shortfall) -> str:
    run, best = shortfall.run, shortfall.best
    assert best is not None
    low, high = sorted(run.accuracy[-2:])
    if run.steps > 2 and high - low > CLEARLY_BETTER and run.loss[-1] > 0.99 * run.loss[-3]:
        return f"Its accuracy jumps between {low:.0%} and {high:.0%}"
    if best.accuracy > run.accuracy[-1] + CLEARLY_BETTER:
        return f"Its training accuracy is {run.accuracy[-1]:.0%}, and can reach {best.accuracy:.0%}"
    # The trial may have learned from a sample or stopped early, so its loss is only a bound.
    lowest = f"{figure(best.loss)} or lower" if best.loss > run.loss[-1] / 1000 else "nearly 0"
    return f"Its loss ends at {figure(run.loss[-1])}, and can go down to {lowest}"


def _remedy(shortfall: Shortfall, candidates: Iterator[Diagnosis]) -> Diagnosis:
    """The first candidate that takes a trial to the minimum, or else the solver that found it."""
    for found in candidates:
        if shortfall.is_mended_by(found.changes):
            return found
    return _with_optimizer(shortfall.run, quickest(shortfall.run.problem)["optimizer"])


def _small_changes(run: Run) -> Iterator[Diagnosis]:
    """Each with the cause that it would prove."""
    settings, problem = run.settings, run.problem
    if settings.initial_weights:
        cause = "The starting weights that this run was given hold it back"
        yield Diagnosis("starting_weights", cause, *_SMALL_WEIGHTS)
    if has_chosen_rate(settings):
        if run.rates[-1] > automatic_rate(problem, problem.objective()):
            yield Diagnosis("rate_too_large", OVERSHOOT, *_USUAL_RATE)
        else:
            cause = f"{_UNFINISHED}: the learning rate is too small"
            yield Diagnosis("unfinished", cause, *_USUAL_RATE)
    if settings.steps < Settings.steps and (more := _steps(run, {}, Settings.steps)):
        cause = f"{_UNFINISHED}: it stopped after {counted(run.steps, 'step')}"
        yield Diagnosis("unfinished", cause, f"Train for {more['steps']:,} steps", more)
    if run.steps and (size := len(run.batches[0])) < len(problem.training_rows):
        cause = f"{_UNFINISHED}: each step learns from only {counted(size, 'point')}"
        changes = {"batch_size": None} | AUTOMATIC_RATE
        yield Diagnosis("unfinished", cause, "Learn from all points", changes)


def _whitening_for_curves(run: Run) -> Iterator[Diagnosis]:
    """Whitened descent is what curves get by default, and it overfits less than the minimum."""
    if not (run.problem.features.is_linear or run.problem.optimizer.whitens):
        yield _with_optimizer(run, "whitened")


def _with_optimizer(run: Run, name: str) -> Diagnosis:
    settings, problem = run.settings, run.problem
    features = "these features" if settings.standardize else "columns that are not standardised"
    trouble = "is slow" if run.loss[-1] <= run.loss.min() else "does not settle"
    cause = f"{_UNFINISHED}. {problem.optimizer.label} {trouble} with {features}"
    button = "Use Newton's method" if name == "newton" else "Use whitened descent"
    if has_chosen_rate(settings):
        button += " at the automatic rate"
    # The automatic optimiser whitens curved features, and also suits later runs.
    is_automatic = name == "whitened" and not problem.features.is_linear
    changes = AFRESH | {"optimizer": "automatic" if is_automatic else name}
    changes |= _steps(run, changes, max(settings.steps, Settings.steps))
    if not poor_fit.is_allowed(run.data, settings.replace(**changes)):
        return Diagnosis("unfinished", cause, "", {})
    return Diagnosis("unfinished", cause, button, changes)


def _steps(run: Run, changes: dict[str, Any], wanted: int) -> dict[str, Any]:
    """The change to that many steps, or to as many as the limits allow after the other changes."""
    steps = min(wanted, most_steps(Problem(run.data, run.settings.replace(**changes))))
    return {"steps": steps} if steps != run.settings.steps else {}


def _other_loss(shortfall: Shortfall) -> Diagnosis | None:
    """The fewest changes, starting with the loss, with which straight borders do far better."""
    run = shortfall.run
    if run.settings.loss == "softmax" or callable(run.settings.loss):
        return None
    softmax = AFRESH | {"loss": "softmax"}
    newton = softmax | {"optimizer": "newton"}
    candidates = {
        "the softmax loss": softmax,
        "the softmax loss and Newton's method": newton,
        "the joint softmax loss and Newton's method": newton | {"strategy": "joint"},
    }
    for words, changes in candidates.items():
        steps = MOST_NEWTON_STEPS if "optimizer" in changes else min(run.steps, Settings.steps)
        ending = shortfall.attempt(changes | {"steps": steps})
        enough = max(poor_fit.POOR, shortfall.ending.accuracy + _FAR_BETTER)
        if not ending or ending.accuracy < enough:
            continue
        changes = changes | _steps(run, changes, max(run.settings.steps, steps))
        if run.problem.has_one_boundary:
            words = words.replace("softmax", "logistic")
        message = (
            f"With {words}, training accuracy goes from {run.accuracy[-1]:.0%} "
            f"to {ending.accuracy:.0%}."
        )
        return Diagnosis("unsuited_loss", message, "Change the loss", changes)
    return None


def _poor_fit(shortfall: Shortfall, all_columns: Callable[[], Dataset] | None) -> Diagnosis | None:
    run = shortfall.run
    reached, right = shortfall.ending.accuracy, f"only {run.accuracy[-1]:.0%} of the points right"
    if reached >= poor_fit.POOR:
        return None
    straight = poor_fit.straight_accuracy(shortfall)
    if straight is not None and (far := poor_fit.far_cells(run, straight)):
        message = (
            f"This run ends with {right}, because of {counted(far.rows, 'point')} far from the "
            f"rest: {quoted(far.column)} reaches {far.value:,.6g}. Trained on the other points "
            f"alone, straight borders get {far.accuracy_without:.0%}."
        )
        return Diagnosis("far_cells", message, "", {})
    if straight is not None and straight >= poor_fit.POOR and (found := _other_loss(shortfall)):
        return found
    if all_columns and (count := poor_fit.better_columns(run, all_columns, reached)):
        few = {1: "This one column ends", 2: "These two columns end"}
        some = few.get(run.data.n_features, f"These {run.data.n_features} columns end")
        message = f"{some} with {right}. The other columns hold much of the answer."
        return Diagnosis("too_few_columns", message, f"Use all {count:,} columns", {})
    if straight is None or straight >= poor_fit.POOR:
        return None
    if not (degree := poor_fit.better_degree(run, max(reached, straight))):
        return None
    changes = poor_fit.CURVED | AUTOMATIC_RATE | {"degree": degree, "optimizer": "automatic"}
    changes |= _steps(run, changes, max(run.steps, WHITENED_STEPS))
    if not poor_fit.is_allowed(run.data, run.settings.replace(**changes)):
        return None
    message = (
        f"Straight borders end with only {run.accuracy[-1]:.0%} of these points right. "
        "This data needs the curves of a higher degree."
    )
    return Diagnosis("too_straight", message, f"Use degree {degree}", changes)
