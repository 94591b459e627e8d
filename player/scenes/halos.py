"""Who pulls: a halo for each point at each step. web/stage/layers/halos.js paints them."""

import numpy as np

from core.analysis.pull import pulling_weights, pulls_by_step, usual_pull
from core.arrays import Floats, Ints

from .layer import Layer, LayerInput
from .packing import Json

# A halo is one byte: its size, and whether the point is waiting for a later batch.
USUAL_SIZE, LARGEST_SIZE, WAITING = 42, 127, 128


def halo_sizes(pulls: Floats, usual: float) -> Ints:
    """The halo's area grows with the pull. Any pull at all has a size of at least 1.

    >>> halo_sizes(np.array([0, 1e-9, 0.5, 2, 1e9]), usual=0.5).tolist()
    [0, 1, 42, 84, 127]
    """
    with np.errstate(over="ignore"):
        sizes = np.ceil(USUAL_SIZE * np.sqrt(pulls / usual))
    return np.fmin(sizes, LARGEST_SIZE).astype(np.uint8)


def _numbers(given: LayerInput) -> Json:
    run, problem = given.run, given.run.problem
    # Step by step explains the update that led to the step on show.
    steps = np.maximum(given.steps - 1, 0) if given.kind == "step" else given.steps
    in_batches = bool(run.batches) and len(run.batches[0]) < len(problem.training_rows)
    waiting = WAITING * _is_waiting(given, steps).astype(np.uint8) if in_batches else 0
    weights = pulling_weights(run, steps)

    def sizes(classifier: int | None) -> Ints:
        usual = usual_pull(problem, classifier)
        stretches = pulls_by_step(problem, weights, given.rows, classifier, given.progress)
        return np.concatenate([halo_sizes(pulls, usual) for pulls in stretches]) | waiting

    numbers: Json = {"sizes": sizes(None)}
    if (alone := given.alone) is not None:
        numbers["alone"] = {"classifier": alone, "sizes": sizes(alone)}
    return numbers


def _is_waiting(given: LayerInput, steps: Ints) -> Ints:
    """(steps, rows): the points that are not in the batch of the update from each step."""
    run = given.run
    waiting = np.zeros((len(steps), len(given.rows)), dtype=bool)
    for i, step in enumerate(steps):
        if step < run.steps:  # No batch follows the last step.
            waiting[i] = ~np.isin(given.rows, run.batches[step], kind="table")
    return waiting


LAYER = Layer(
    "Who pulls",
    suits=lambda runs: not any(run.replayed for run in runs),
    numbers=_numbers,
    bytes_a_step=lambda run, plane, drawn: drawn * (2 if run.problem.strategy.binary else 1),
    choices=("classifier",),
)
