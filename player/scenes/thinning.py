"""A long run is sent with only some of its steps, so that a scene's size is bounded."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from core import Run
from core.analysis.importance import image_side
from core.arrays import Floats, Ints

from .explorations import EXPLORATIONS
from .lattice import painted_features
from .many_columns import MISTAKES

FEWEST = 30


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
    )


def bytes_a_step(run: Run, drawn: int, tabs: Iterable[str]) -> int:
    """At most, with `drawn` points on the stage, and the numbers of these tabs or explorations."""
    (classifiers, features), classes = run.problem.shape, run.data.n_classes
    pushes = 4 * features * run.data.is_wide
    batch = 4 * min(run.settings.batch_size or 0, drawn)
    extras = {
        "classifiers": 8 * classifiers,
        "probe": 8 * (classifiers + 3 * classes + 2) + pushes,
        "confusion": 8 * classes * (classes + 1),
        "weights": _weight_bytes(run) * classifiers * features + 4 * MISTAKES * run.data.is_wide,
        **{name: each.bytes_a_step(classifiers, features) for name, each in EXPLORATIONS.items()},
    }
    stage = drawn + batch + 4 * classifiers * (painted_features(run) + 1)
    return 100 + stage + sum(extras.get(tab, 0) for tab in tabs)


def _weight_bytes(run: Run) -> int:
    return 8 if not run.data.is_wide else 1 if image_side(run.data) else 4
