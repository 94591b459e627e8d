"""Whether a run blew up, and why. `Run.warning` and the advice on the page both rest on this."""

from dataclasses import dataclass

from ..phrases import figure
from .rates import automatic_rate
from .run import Run
from .settings import Settings

OVERSHOOT = "The learning rate is too large, so the steps overshoot"
LEAP = 10  # A loss has blown up at this many times its start.
# Overfitting raises the validation loss at any rate, so only a rate this many times the automatic
# one is blamed for that.
RECKLESS = 10
TEXTBOOK_RATE = 1  # The perceptron's, whose loss may then be as large as the features make it.


@dataclass(frozen=True)
class BlowUp:
    cause: str
    symptom: str


def has_chosen_rate(settings: Settings) -> bool:
    return settings.learning_rate is not None or bool(settings.rate_changes)


def last_rate_change(run: Run) -> int:
    """The step from which the run's last rate was in use."""
    return max((step for step, _ in run.settings.rate_changes if step < run.steps), default=0)


def blow_up(run: Run) -> BlowUp | None:
    """How a chosen rate blew up the training loss or the validation loss, if it did."""
    if not (has_chosen_rate(run.settings) and run.steps):
        return None
    problem, rate = run.problem, run.rates.max()
    cause, leap = OVERSHOOT, LEAP
    # The rate only scales the weights under such a loss, unless it makes the L2 penalty overshoot.
    if problem.loss.scale_free and rate * run.settings.l2 <= 2:
        if rate <= TEXTBOOK_RATE:
            return None
        cause, leap = "The learning rate is too large, which inflates the weights", LEAP**2
    # A loss may start near zero, so its start counts as at least 1 for each point.
    least = 1 if run.settings.reduction == "mean" else len(problem.training_rows)
    since = last_rate_change(run)
    for name, loss in (("loss", run.loss), ("validation loss", run.validation_loss)):
        if loss is None:
            continue
        limit = leap * max(loss[0], least)
        mended = loss[since] > limit >= loss[-1]  # By a change of rate.
        if loss[since:].max() <= limit or mended:
            continue
        if loss is run.loss or rate > RECKLESS * automatic_rate(problem, problem.objective()):
            ends = f"from {figure(loss[0])} to {figure(loss.max())} by step {loss.argmax():,}"
            return BlowUp(cause, f"the {name} leapt {ends}")
    return None


def warning(run: Run) -> str | None:
    """Why the run ended early or cannot be trusted, and what to try."""
    settings = run.settings
    also = "" if settings.standardize else ", and switch standardising on"
    remedy = f"Try a smaller rate or the automatic one{also}."
    if not run.diverged:
        if not (found := blow_up(run)):
            return None
        lead = "Training is diverging. " if run.loss[-1] > run.loss[:-1].max() else ""
        return f"{lead}{found.cause}: {found.symptom}. {remedy}"
    stopped = f"Training diverged and stopped at step {run.steps}, the last finite one."
    if has_chosen_rate(settings):
        return f"{stopped} The learning rate is too large, so each step overshoots. {remedy}"
    if callable(settings.loss):
        return (
            f"{stopped} Your loss function then gave NaN or infinity. Check that exp cannot "
            "overflow and that log never gets 0, or set a smaller learning rate."
        )
    return f"{stopped} The weights are too large for these features. Start from smaller ones."
