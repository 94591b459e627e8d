"""A long run is sent with only some of its steps, so that a scene's size is bounded."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from core import Run
from core.analysis import predictions
from core.analysis.planes import Plane
from core.analysis.tally import most_between_steps
from core.arrays import Floats, Ints

from . import one_column
from .insets import Inset, InsetInput
from .lattice import painted_features
from .packing import packed_size
from .probing import Probed

FEWEST = 30
# Every seek asks for a scene's steps again, so measurements are kept for as long as their run is.
_MEASURED: WeakKeyDictionary[Run, dict[tuple[Inset, int, bool], int]] = WeakKeyDictionary()


def kept_steps(runs: Sequence[Run], most: int, wanted: Iterable[int]) -> Ints:
    """All steps, or about `most` that lie closest early on, where a run changes most.

    Each run's last step is among them, and so is each of `wanted`.
    """
    ends = [run.steps for run in runs]
    last, most = max(ends, default=0), max(most, FEWEST)
    if last <= most:
        return np.arange(last + 1)
    index = np.arange(most + 1)
    spaced = index + (last - most) * index**2 // most**2
    return np.union1d(spaced, [*ends, *(step for step in wanted if 0 <= step <= last)])


def thinned(run: Run, steps: Ints) -> Run:
    """A run whose step i is the given run's `steps[i]`. It is for showing, not for explaining."""
    steps = steps[steps <= run.steps]
    if len(steps) == len(run.weights):
        return run

    def some(history: Floats | None) -> Floats | None:
        return None if history is None else history[steps]

    updates = steps[1:] - 1
    return replace(
        run,
        weights=run.weights[steps],
        loss=run.loss[steps],
        accuracy=run.accuracy[steps],
        validation_loss=some(run.validation_loss),
        validation_accuracy=some(run.validation_accuracy),
        classifier_loss=some(run.classifier_loss),
        batches=run.batches and tuple(run.batches[t] for t in updates),
        unmoved=None,
    )


def stage_bytes(run: Run, plane: Plane, drawn: int) -> int:
    """At most, for each step: the stage with `drawn` points on it, and the loss curve."""
    batch = 4 * min(run.settings.batch_size or 0, drawn)
    weights = 4 * run.problem.shape[0] * (painted_features(run, plane) + 1)
    return 100 + drawn + batch + weights + (one_column.bytes_a_step(run) if plane.is_strip else 0)


def inset_bytes(inset: Inset, run: Run, drawn: int, probing: bool) -> int:
    """For each step. It is measured: by how much the numbers grow when a step comes twice."""
    known = _MEASURED.setdefault(run, {})
    if (inset, drawn, probing) not in known:
        once, twice = (_size(inset, run, copies, drawn, probing) for copies in (1, 2))
        known[inset, drawn, probing] = twice - once
    return known[inset, drawn, probing]


def glide_bytes(inset: Inset, run: Run, drawn: int, probing: bool) -> int:
    """At most, for all of an inset's rows between the steps. None is larger than a step's."""
    return most_between_steps(run.data.n_classes) * inset_bytes(inset, run, drawn, probing)


def _size(inset: Inset, run: Run, copies: int, drawn: int, probing: bool) -> int:
    """For some copies of the last step. Which points are drawn or probed changes no size."""
    short, rows = thinned(run, np.full(copies, run.steps)), np.arange(drawn)
    probed = Probed(run.data.points[0], (0, 0), "" if run.data.is_plain_pair else "A row")
    given = InsetInput(short, rows, predictions.by_step(short, rows), probed if probing else None)
    return packed_size(inset.numbers(given))
