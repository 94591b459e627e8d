"""Beat the machine: weights set by hand, measured exactly as the run's own are."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.dataset import require_two_columns
from ..learning.history import record
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import STRAIGHT, Weights
from ..learning.thresholds import with_threshold
from .suitability import Offer

SCALES = (0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 7.0, 10.0)


@dataclass(frozen=True)
class Attempt:
    """The same boundaries with all of the weights multiplied by each of some scales."""

    scales: tuple[float, ...]
    measured: Run  # Its step i holds the weights at `scales[i]`.
    verdicts: tuple[str, ...]


def unsuited(problem: Problem) -> Offer | None:
    require_two_columns(problem.data, "Dragging the boundaries")
    if problem.features.names == ("1", "x1", "x2"):
        return None
    reason = "Only straight boundaries, made from both coordinates, can be dragged by hand."
    return Offer(reason, "Use straight boundaries", STRAIGHT)


def attempt(run: Run, weights: Weights, scale: float = 1) -> Attempt | None:
    """None if the weights do not fit this model, or are too large to measure."""
    if np.shape(weights) != run.problem.shape:
        return None
    run = with_threshold(run, None)  # The boundaries that are dragged are those of the scores.
    scales = tuple(sorted({*SCALES, scale}))
    with np.errstate(over="ignore"):
        measured = record(run.problem, run.problem.objective(), np.multiply.outer(scales, weights))
    if measured.diverged:
        return None
    verdicts = (_verdict(run, *mine) for mine in zip(measured.loss, measured.accuracy, strict=True))
    return Attempt(scales, measured, tuple(verdicts))


def deciding_factors(problem: Problem, weights: Floats) -> Floats:
    """(..., classifiers): what each score is multiplied by before the decision.

    Shifting or turning a binary classifier's boundary leaves its factor as it is.
    """
    marked = weights.copy()
    marked[..., 0] = 1
    return problem.deciding_weights(marked)[..., 0]


def _verdict(run: Run, loss: float, accuracy: float) -> str:
    lower, better = loss < 0.9999 * run.loss[-1], accuracy > run.accuracy[-1]
    if lower and better:
        return "You beat the machine's final loss and its accuracy."
    if better:
        return "You get more points right than the machine. It aims at the loss, not at mistakes."
    if lower and run.problem.loss.scale_free:
        return "Your loss is lower, but this loss falls whenever the weights merely shrink."
    if lower:
        return "You beat the machine's final loss, though not its accuracy."
    if loss <= 1.0001 * run.loss[-1]:
        return "You are level with the machine's final loss."
    return "The machine ends with a lower loss than yours."
