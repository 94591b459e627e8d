"""Whether a run went wrong in a way that other settings would mend.

Every finding rests on evidence: a loss that leapt or lost ground, or a short trial which shows that
the same model can do clearly better. Sentences name no control, since a screen may have none.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..data.sampling import stratified_sample
from ..errors import InputError
from ..learning.moments import is_ill_conditioned
from ..learning.problem import Problem
from ..learning.rates import automatic_rate
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import most_steps, train
from ..phrases import counted

CLEARLY_BETTER = 0.03  # In accuracy.
TRIAL_STEPS, TRIAL_POINTS = 60, 2000

_AUTOMATIC_RATE: dict[str, Any] = {"learning_rate": None, "rate_changes": ()}


@dataclass(frozen=True)
class Diagnosis:
    kind: Literal["rate_too_large", "unfinished"]
    message: str
    button: str  # The remedy's label; empty if the limits on work leave none.
    changes: dict[str, Any]  # `run.settings.replace(**changes)` is the remedy.


def diagnose(run: Run) -> Diagnosis | None:
    """What is wrong with a run, if anything. It costs at most a short run on a sample."""
    if run.replayed or not (run.steps or run.diverged):
        return None
    if run.diverged and callable(run.settings.loss) and not _typed(run.settings):
        return Diagnosis("rate_too_large", run.warning or "", "", {})  # No setting mends code.
    with np.errstate(over="ignore", invalid="ignore"):
        if symptom := _overshooting(run):
            return Diagnosis("rate_too_large", symptom, *_calmer(run))
        if (rising := _still_rising(run)) or _can_do_better(run):
            return Diagnosis("unfinished", *_quicker(run, rising))
    return None


def _overshooting(run: Run) -> str:
    """How steps that are too long show, or nothing if they do not."""
    cause = "The learning rate is too large, so the steps overshoot"
    if run.diverged:
        return f"{cause}: the numbers overflowed, and training stopped at step {run.steps:,}."
    # Only the latest rate is judged: an earlier one has already been dealt with.
    since = max((step for step, _ in run.settings.rate_changes if step < run.steps), default=0)
    loss, accuracy = run.loss[since:], run.accuracy[since:]
    if run.problem.loss.scale_free:
        # The rate only sets the size of the weights, unless it makes the L2 penalty overshoot.
        suspect = _typed_over_automatic(run) > 2 and loss[-1] > 1e6 * run.rates[-1]
        return f"{cause}: the loss grew to {_figure(loss[-1])}." if suspect else ""
    # Only Adam's automatic rate is not worked out to be stable.
    if _typed_over_automatic(run) <= 2 and run.settings.optimizer != "adam":
        return ""
    if loss.max() > 3 * max(loss[0], run.loss[0]):
        leap = f"{cause}: the loss leapt from {_figure(loss[0])} to {_figure(loss.max())}."
        recovered = loss[-1] < loss[0] and accuracy[-1] > accuracy.max() - CLEARLY_BETTER
        return leap if _typed_over_automatic(run) > 2 or not recovered else ""
    late = slice(-max(2, len(loss) // 5), None)
    swings = loss[late].max() > 1.25 * loss.min() + 0.05 * run.loss[0]
    rises = (np.diff(loss[late]) > 0).any()
    if swings and rises and accuracy[late].min() < accuracy.max() - CLEARLY_BETTER:
        return f"{cause}: the loss keeps jumping up instead of settling."
    return ""


def _calmer(run: Run) -> tuple[str, dict[str, Any]]:
    if _typed(run.settings) and not _needs_whitening(run):
        return "Use the automatic rate", dict(_AUTOMATIC_RATE)
    if _typed(run.settings):
        return "Use whitened descent at the automatic rate", _whitening(run, run.settings.steps)
    if run.diverged and run.settings.initial_weights:
        return "Start from small weights", {"initial_weights": None}
    return "Use whitened descent", _whitening(run, run.settings.steps)


def _still_rising(run: Run) -> bool:
    """Whether the last third of the run clearly bettered all that went before."""
    before, late = run.accuracy[: 2 * run.steps // 3 + 1], run.accuracy[-1 - run.steps // 10 :]
    return bool(late.min() > before.max() + CLEARLY_BETTER and run.loss[-1] <= run.loss.min())


def _can_do_better(run: Run) -> bool:
    """Whether a short run of whitened descent ends with a lower loss and a clearly better fit."""
    reached = run.accuracy[-1 - run.steps // 10 :].max()
    if reached > 1 - CLEARLY_BETTER:
        return False
    problem, settings = run.problem, run.settings
    data = run.data.subset(problem.training_rows)
    sample = data.subset(stratified_sample(data.labels, TRIAL_POINTS, settings.seed))
    share = len(sample) / len(data) if settings.reduction == "sum" else 1
    settings = settings.replace(
        **_AUTOMATIC_RATE,
        optimizer="whitened",
        steps=TRIAL_STEPS,
        batch_size=None,
        validation_fraction=0,
        initial_weights=None,
        tree=problem.tree,
        l2=share * settings.l2,
        l1=share * settings.l1,
    )
    try:
        trial = train(sample, settings)
    except InputError:  # Too large to try, so nothing is known.
        return False
    # Shrinking alone lowers a scale-free loss, and its accuracy jitters, so it must stay ahead.
    steps = range(-10, 0) if problem.loss.scale_free else [-1]
    accuracy = min((trial.predict(data.points, step) == data.labels).mean() for step in steps)
    lower = problem.loss.scale_free or trial.loss[-1] < 0.98 * share * run.loss[-1]
    return bool(lower and accuracy > reached + CLEARLY_BETTER)


def _quicker(run: Run, rising: bool) -> tuple[str, str, dict[str, Any]]:
    """The likeliest reason for a slow run, and its remedy."""
    settings, problem = run.settings, run.problem
    lead, brief = "This run has not finished learning", run.steps < Settings.steps
    usual = max(run.steps, Settings.steps)
    slow = f"{lead}. {problem.optimizer.label} is slow with these features."
    if _needs_whitening(run):
        return slow, "Use whitened descent", _whitening(run, usual)
    if _typed_over_automatic(run) < 0.5:
        changes = _AUTOMATIC_RATE | _steps(run, settings, usual)
        return f"{lead}: the learning rate is too small.", "Use the automatic rate", changes
    if not brief and len(run.batches[0]) < len(problem.training_rows):
        few = f"{lead}: each step learns from only {counted(len(run.batches[0]), 'point')}."
        return few, "Learn from all points", {"batch_size": None} | _AUTOMATIC_RATE
    if not (brief or rising or problem.optimizer.whitens):
        return slow, "Use whitened descent", _whitening(run, usual)
    more = _steps(run, settings, max(5 * run.steps, usual))
    button = f"Train for {more['steps']:,} steps" if more else ""
    return f"{lead}: it stopped after {counted(run.steps, 'step')}.", button, more


def _steps(run: Run, settings: Settings, wanted: int) -> dict[str, Any]:
    """The change to that many steps, or to as many as the limits allow."""
    steps = min(wanted, most_steps(Problem(run.data, settings)))
    return {"steps": steps} if steps != run.settings.steps else {}


def _needs_whitening(run: Run) -> bool:
    return not run.problem.optimizer.whitens and is_ill_conditioned(run.problem.objective())


def _whitening(run: Run, steps: int) -> dict[str, Any]:
    """By way of the automatic optimiser if it would whiten, since that also suits later runs."""
    optimizer = "whitened" if run.problem.features.is_linear else "automatic"
    within_limits = _steps(run, run.settings.replace(optimizer=optimizer), steps)
    return {"optimizer": optimizer} | _AUTOMATIC_RATE | within_limits


def _typed(settings: Settings) -> bool:
    return settings.learning_rate is not None or bool(settings.rate_changes)


def _typed_over_automatic(run: Run) -> float:
    """The last rate, as a multiple of the automatic one."""
    if not _typed(run.settings):
        return 1
    return float(run.rates[-1]) / automatic_rate(run.problem, run.problem.objective())


def _figure(loss: float) -> str:
    """
    >>> _figure(1.0986), _figure(712_345.6), _figure(1e40)
    ('1.1', '712,000', 'more than a billion')
    """
    return f"{float(f'{loss:.3g}'):,.9g}" if loss < 1e9 else "more than a billion"
