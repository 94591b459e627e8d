"""Measures a whole stack of weights, many steps at a time, and makes a `Run` of it."""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Floats, Ints
from ..progress import Progress, no_progress, part_of
from . import blocks
from .objective import Objective
from .problem import Problem
from .run import Run


def stretches(steps: int, scores_a_step: int, progress: Progress) -> Iterator[slice]:
    """Slices of the steps, each a few milliseconds of work, reporting before each."""
    for stretch in blocks.slices(steps, scores_a_step, most=2_000_000):
        progress(stretch.start / steps)
        yield stretch


def record(
    problem: Problem,
    objective: Objective,
    weights: Floats,
    data_losses: Floats | None = None,
    *,
    rates: Floats | None = None,
    batches: tuple[Ints, ...] = (),
    memory: Floats | None = None,
    seconds: Callable[[], float] = float,
    progress: Progress = no_progress,
) -> Run:
    """The run whose steps are `weights`, cut at the last step where everything is finite.

    `data_losses` spares measuring the training loss again if descent already has. Weights that a
    solver found make a run too: leave out everything else.
    """
    with np.errstate(all="ignore"):
        watch = part_of(progress, 0, 0.8)
        losses, accuracy = _measure(problem, objective, weights, data_losses, watch)
        losses = losses + problem.penalty(weights)
        loss = losses.mean(axis=1)
        validation = _validate(problem, objective, weights, part_of(progress, 0.8, 1))
    finite = np.isfinite(loss) & np.isfinite(weights).all(axis=(1, 2))
    if validation:
        finite &= np.isfinite(validation[0])
    kept = max(1, len(finite) if finite.all() else int(finite.argmin()))
    rates = np.zeros(len(weights) - 1) if rates is None else rates
    memory = np.zeros((len(weights), 0, *problem.shape)) if memory is None else memory
    return Run(
        problem,
        weights=_frozen(weights[:kept]),
        loss=_frozen(loss[:kept]),
        accuracy=_frozen(accuracy[:kept]),
        validation_loss=_frozen(validation[0][:kept]) if validation else None,
        validation_accuracy=_frozen(validation[1][:kept]) if validation else None,
        classifier_loss=_frozen(losses[:kept]) if problem.strategy.binary else None,
        rates=_frozen(rates[: kept - 1]),
        batches=batches[: kept - 1],
        memory=memory[:kept],
        seconds=seconds(),
        diverged=not finite.all(),
    )


def _measure(
    problem: Problem, points: Objective, weights: Floats, losses: Floats | None, progress: Progress
) -> tuple[Floats, Floats]:
    """The data term (steps, objectives) and the accuracy (steps,)."""
    labels = points.labels.astype(np.uint8)
    # A step costs a score for each classifier and point, and a gradient for each class.
    cells = problem.shape[0] * max(len(labels), problem.shape[1])
    measured: list[Floats] = []
    right: list[np.intp] = []
    for stretch in stretches(len(weights), cells, progress):
        stack = weights[stretch]
        right += map(np.count_nonzero, problem.classify(stack, points.features) == labels)
        if losses is None:
            measured += [points(stack[steps])[0] for steps in blocks.slices(len(stack), cells)]
    losses = np.concatenate(measured) if losses is None else losses
    return losses, np.array(right) / len(labels)


def _validate(
    problem: Problem, objective: Objective, weights: Floats, progress: Progress
) -> tuple[Floats, Floats] | None:
    rows = problem.validation_rows
    if not len(rows):
        return None
    held_out = objective.on(*problem.points(rows))
    losses, accuracy = _measure(problem, held_out, weights, None, progress)
    # A sum over fewer points is smaller for no good reason: put it on the training loss's scale.
    scale = 1 if objective.mean else len(problem.training_rows) / len(rows)
    return scale * losses.mean(axis=1), accuracy


def _frozen(array: Floats) -> Floats:
    """Runs are shared between visitors, so nobody may write to one."""
    array.flags.writeable = False
    return array
