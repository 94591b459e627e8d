"""Whether a run went wrong in a way that other settings would mend.

Every finding rests on evidence: a loss that leapt or lost ground, or a short trial which shows that
other settings do clearly better. Sentences name no control, since a screen may have none.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ..data.dataset import Dataset
from ..data.sampling import stratified_sample
from ..errors import InputError
from ..learning.features import unsuited
from ..learning.instability import blow_up, has_chosen_rate, last_rate_change
from ..learning.moments import is_ill_conditioned
from ..learning.problem import Problem
from ..learning.rates import automatic_rate
from ..learning.run import Run
from ..learning.settings import STRAIGHT, Settings
from ..learning.training import check_size, most_steps, train
from ..phrases import counted, figure

CLEARLY_BETTER = 0.03  # In accuracy.
POOR = 0.85  # In accuracy.
TRIAL_STEPS, TRIAL_POINTS = 60, 2000
TRIAL_DEGREES, CURVED_TRIAL_POINTS = (2, 3, 6), 600

_AUTOMATIC_RATE: dict[str, Any] = {"learning_rate": None, "rate_changes": ()}
_QUICKEST = _AUTOMATIC_RATE | {"optimizer": "whitened", "steps": TRIAL_STEPS, "batch_size": None}
_BEST_STRAIGHT = {"strategy": "joint", "loss": "softmax"}
_SMALL_WEIGHTS = "Start from small weights", {"initial_weights": None}
_OVERSHOOT = "The learning rate is too large, so the steps overshoot"


@dataclass(frozen=True)
class Diagnosis:
    kind: Literal[
        "rate_too_large", "starting_weights", "unfinished", "too_few_columns", "too_straight"
    ]
    message: str
    button: str  # The remedy's label. Empty only if the remedy would be past the limits.
    changes: dict[str, Any]  # `run.settings.replace(**changes)` is the remedy, if it is a setting.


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
    with np.errstate(over="ignore", invalid="ignore"):
        if symptom := _overshooting(run):
            return Diagnosis("rate_too_large", symptom, *_calmer(run))
        return (
            _held_back_by_start(run)
            or _unfinished(run)
            or _too_few_columns(run, all_columns)
            or _too_straight(run)
        )


def _overshooting(run: Run) -> str:
    """How steps that are too long show, or nothing if they do not."""
    if run.diverged:
        return f"{_OVERSHOOT}: the numbers overflowed, and training stopped at step {run.steps:,}."
    if found := blow_up(run):
        return f"{found.cause}: {found.symptom}."
    # Milder signs count only where the rate is suspect. It only scales the weights under a
    # scale-free loss, and only Adam's automatic rate is not worked out to be stable.
    too_large = _chosen_over_automatic(run) > 2
    if run.problem.loss.scale_free or not (too_large or run.settings.optimizer == "adam"):
        return ""
    # Only the latest rate is judged: an earlier one has already been dealt with.
    since = last_rate_change(run)
    loss, accuracy = run.loss[since:], run.accuracy[since:]
    if loss.max() > 3 * max(loss[0], run.loss[0]):
        leap = f"{_OVERSHOOT}: the loss leapt from {figure(loss[0])} to {figure(loss.max())}."
        recovered = loss[-1] < loss[0] and accuracy[-1] > accuracy.max() - CLEARLY_BETTER
        return leap if too_large or not recovered else ""
    late = slice(-max(2, len(loss) // 5), None)
    swings = loss[late].max() > 1.25 * loss.min() + 0.05 * run.loss[0]
    rises = (np.diff(loss[late]) > 0).any()
    if swings and rises and accuracy[late].min() < accuracy.max() - CLEARLY_BETTER:
        return f"{_OVERSHOOT}: the loss keeps jumping up instead of settling."
    return ""


def _calmer(run: Run) -> tuple[str, dict[str, Any]]:
    if not has_chosen_rate(run.settings):
        if not _can_whiten(run):
            return "Use plain descent", {"optimizer": "plain"}
        return "Use whitened descent", _whitening(run, run.settings.steps)
    if _needs_whitening(run):
        return "Use whitened descent at the automatic rate", _whitening(run, run.settings.steps)
    return "Use the automatic rate", dict(_AUTOMATIC_RATE)


def _unfinished(run: Run) -> Diagnosis | None:
    if (rising := _still_rising(run)) or _can_do_better(run):
        return Diagnosis("unfinished", *_quicker(run, rising))
    return None


def _still_rising(run: Run) -> bool:
    """Whether the last third of the run clearly bettered all that went before."""
    before, late = run.accuracy[: 2 * run.steps // 3 + 1], run.accuracy[-1 - run.steps // 10 :]
    return bool(late.min() > before.max() + CLEARLY_BETTER and run.loss[-1] <= run.loss.min())


def _can_do_better(run: Run) -> bool:
    """Whether a short run of whitened descent ends with a lower loss and a clearly better fit."""
    if _reached(run) > 1 - CLEARLY_BETTER or not (trial := _trial(run, _QUICKEST)):
        return False
    # Shrinking alone lowers a scale-free loss, so there only the fit counts.
    lower = trial.loss[-1] < 0.98 * _share(run, trial.data) * run.loss[-1]
    return bool(lower or run.problem.loss.scale_free) and _fits_better(trial, run)


def _held_back_by_start(run: Run) -> Diagnosis | None:
    """Given starting weights are to blame if the same descent does clearly better without them."""
    if not run.settings.initial_weights or _reached(run) > 1 - CLEARLY_BETTER:
        return None
    trial = _trial(run, {"steps": min(run.steps, Settings.steps)})
    if not (trial and _fits_better(trial, run)):
        return None
    message = (
        f"The starting weights that this run was given hold it back: it ends with "
        f"{run.accuracy[-1]:.0%} of its points right, and does better from small ones."
    )
    return Diagnosis("starting_weights", message, *_SMALL_WEIGHTS)


def _too_few_columns(run: Run, all_columns: Callable[[], Dataset] | None) -> Diagnosis | None:
    """A poor run, where the same model does far better on unseen points with every column."""
    if all_columns is None or _reached(run) >= POOR:
        return None
    try:
        data = all_columns()
    except InputError:
        return None
    if data.n_features <= run.data.n_features:
        return None
    settings = run.settings.replace(initial_weights=None, tree=None)
    if unsuited(settings, data):
        settings = settings.replace(**STRAIGHT)
    sample = data.subset(stratified_sample(data.labels, CURVED_TRIAL_POINTS, settings.seed))
    steps = min(settings.steps, Settings.steps if settings.batch_size else TRIAL_STEPS)
    try:
        trial = train(sample, settings.replace(steps=steps, validation_fraction=0.4))
    except InputError:
        return None
    if _proven(trial) <= _reached(run) + CLEARLY_BETTER or not _is_allowed(data, settings):
        return None
    count = run.data.n_features
    few = {1: "This one column ends", 2: "These two columns end"}
    some = few.get(count, f"These {count} columns end")
    message = (
        f"{some} with only {run.accuracy[-1]:.0%} of the points right. "
        "The other columns hold much of the answer."
    )
    return Diagnosis("too_few_columns", message, f"Use all {data.n_features:,} columns", {})


def _too_straight(run: Run) -> Diagnosis | None:
    """A poor linear model, where curves do far better on points that they did not learn from."""
    features = run.problem.features
    curved = {"basis": "polynomial", "terms_off": (), "initial_weights": None}
    if features.names != features.linear_names or _reached(run) >= POOR:
        return None
    if unsuited(Settings(degree=2), run.data):
        return None
    # The loss or the strategy may be what holds it back, and not the straightness.
    straight = _trial(run, _QUICKEST | _BEST_STRAIGHT, CURVED_TRIAL_POINTS)
    if not straight or _reached(straight) >= POOR:
        return None
    best, chosen = max(_reached(run), _reached(straight)) + CLEARLY_BETTER, None
    for degree in TRIAL_DEGREES:
        tried = _QUICKEST | curved | {"degree": degree, "validation_fraction": 0.4}
        trial = _trial(run, tried, CURVED_TRIAL_POINTS)
        if not trial or trial.validation_accuracy is None:
            break
        if (score := _proven(trial)) > best:
            best, chosen = score + 3 * CLEARLY_BETTER, degree
        if best + _luck(trial) >= 1:
            break
    if chosen is None:
        return None
    changes = curved | {"degree": chosen, "optimizer": "automatic"} | _AUTOMATIC_RATE
    changes |= _steps(run, run.settings.replace(**changes), max(run.steps, TRIAL_STEPS))
    if not _is_allowed(run.data, run.settings.replace(**changes)):
        return None
    message = (
        f"Straight borders end with only {run.accuracy[-1]:.0%} of these points right. "
        "This data needs the curves of a higher degree."
    )
    return Diagnosis("too_straight", message, f"Use degree {chosen}", changes)


def _proven(trial: Run) -> float:
    """The accuracy on held-out points, less what may be luck."""
    if trial.validation_accuracy is None:
        return 0
    return float(trial.validation_accuracy[-1]) - _luck(trial)


def _luck(trial: Run) -> float:
    """Twice the greatest standard error of the accuracy on the held-out points."""
    return float(1 / np.sqrt(len(trial.problem.validation_rows)))


def _is_allowed(data: Dataset, settings: Settings) -> bool:
    try:
        check_size(Problem(data, settings))
    except InputError:
        return False
    return True


def _trial(run: Run, changes: dict[str, Any], points: int = TRIAL_POINTS) -> Run | None:
    """Other settings, from small weights, on a sample of the run's training points."""
    settings, rows = run.settings, run.problem.training_rows
    sample = run.data.subset(rows[stratified_sample(run.data.labels[rows], points, settings.seed)])
    share = _share(run, sample)
    settings = settings.replace(
        validation_fraction=0,
        initial_weights=None,
        tree=run.problem.tree,
        l2=share * settings.l2,
        l1=share * settings.l1,
    )
    try:
        return train(sample, settings.replace(**changes))
    except InputError:  # Too large to try, so nothing is known.
        return None


def _share(run: Run, sample: Dataset) -> float:
    """The size of the objective over a sample, as a share of its size in the run."""
    return len(sample) / len(run.problem.training_rows) if run.settings.reduction == "sum" else 1


def _reached(run: Run) -> float:
    """The best accuracy in the last tenth of the run."""
    return float(run.accuracy[-1 - run.steps // 10 :].max())


def _fits_better(trial: Run, run: Run) -> bool:
    """On the run's training points. A scale-free loss jitters, so there it must stay ahead."""
    rows = run.problem.training_rows
    features = trial.problem.features(trial.problem.encoding(run.data.points[rows]))
    last = trial.weights[-10 if run.problem.loss.scale_free else -1 :]
    accuracy = (trial.problem.classify(last, features) == run.data.labels[rows]).mean(axis=1).min()
    return bool(accuracy > _reached(run) + CLEARLY_BETTER)


def _quicker(run: Run, rising: bool) -> tuple[str, str, dict[str, Any]]:
    """The likeliest reason for a slow run, and its remedy."""
    settings, problem = run.settings, run.problem
    lead, brief = "This run has not finished learning", run.steps < Settings.steps
    usual = max(run.steps, Settings.steps)
    slow = f"{lead}. {problem.optimizer.label} is slow with these features."
    if _needs_whitening(run):
        return slow, "Use whitened descent", _whitening(run, usual)
    if _chosen_over_automatic(run) < 0.5:
        changes = _AUTOMATIC_RATE | _steps(run, settings, usual)
        return f"{lead}: the learning rate is too small.", "Use the automatic rate", changes
    if not brief and len(run.batches[0]) < len(problem.training_rows):
        few = f"{lead}: each step learns from only {counted(len(run.batches[0]), 'point')}."
        return few, "Learn from all points", {"batch_size": None} | _AUTOMATIC_RATE
    if not (brief or rising or problem.optimizer.whitens) and _can_whiten(run):
        return slow, "Use whitened descent", _whitening(run, usual)
    more = _steps(run, settings, max(5 * run.steps, usual))
    stopped = f"{lead}: it stopped after {counted(run.steps, 'step')}"
    if not more:
        return f"{stopped}, the most that the limits allow.", "", {}
    return f"{stopped}.", f"Train for {more['steps']:,} steps", more


def _steps(run: Run, settings: Settings, wanted: int) -> dict[str, Any]:
    """The change to that many steps, or to as many as the limits allow."""
    steps = min(wanted, most_steps(Problem(run.data, settings)))
    return {"steps": steps} if steps != run.settings.steps else {}


def _needs_whitening(run: Run) -> bool:
    problem = run.problem
    return (
        not problem.optimizer.whitens
        and _can_whiten(run)
        and is_ill_conditioned(problem.objective())
    )


def _can_whiten(run: Run) -> bool:
    return _is_allowed(run.data, run.settings.replace(optimizer="whitened", steps=TRIAL_STEPS))


def _whitening(run: Run, steps: int) -> dict[str, Any]:
    """By way of the automatic optimiser if it would whiten, since that also suits later runs."""
    optimizer = "whitened" if run.problem.features.is_linear else "automatic"
    within_limits = _steps(run, run.settings.replace(optimizer=optimizer), steps)
    return {"optimizer": optimizer} | _AUTOMATIC_RATE | within_limits


def _chosen_over_automatic(run: Run) -> float:
    """The last rate, as a multiple of the automatic one."""
    if not has_chosen_rate(run.settings):
        return 1
    return float(run.rates[-1]) / automatic_rate(run.problem, run.problem.objective())
