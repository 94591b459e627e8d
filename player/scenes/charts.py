"""Curves over the steps of a run, as web/insets/curves.js draws them."""

from collections.abc import Sequence

import numpy as np

from core import Run
from core.analysis import metrics
from core.analysis.tally import Tally, tally
from core.arrays import Floats

from .. import palette
from .packing import Json

# Runs are not classes, so they have colours of their own, and dashes as a second cue.
_RUN_COLORS = (None, palette.CONTRAST, "#7755CC", "#999933", "#33A0B8")
_BASELINE_COLOR = "#888888"
_DASHES = ("solid", "8px,3px", "2px,3px", "8px,3px,2px,3px", "4px,4px")


def _series(name: str, values: Floats, color: str | None = None, style: int = 0) -> Json:
    return {"name": name, "values": values, "color": color, "dash": _DASHES[style % len(_DASHES)]}


def _chart(title: str, series: list[Json], percent: bool = False) -> Json:
    return {"title": title, "percent": percent, "series": series}


def _both_sides(training: Floats, validation: Floats | None) -> list[Json]:
    held_out = [] if validation is None else [_series("validation", validation, _RUN_COLORS[1], 4)]
    return [_series("training", training), *held_out]


def loss(run: Run) -> Json:
    return _chart("Loss", _both_sides(run.loss, run.validation_loss))


def accuracy(run: Run, training: Tally, held_out: Tally | None, baseline: float) -> Json:
    sides = _both_sides(run.accuracy, run.validation_accuracy)
    series = [
        side | _gliding(counts)
        for side, counts in zip(sides, (training, held_out), strict=False)
        if counts
    ]
    level = _series("baseline", np.full(len(run.weights), baseline), _BASELINE_COLOR, 2)
    return _chart("Accuracy", [*series, level], percent=True)


def _gliding(counts: Tally) -> Json:
    """What a curve's readout shows while the picture is between two steps."""
    return {
        "gliding": {"positions": counts.positions, "values": metrics.accuracy(counts.confusion)}
    }


def classifier_losses(run: Run) -> Json | None:
    """Each curve has the colour of its first positive class. Dashes part those that share one."""
    if run.classifier_loss is None:
        return None
    first_positive = run.problem.code.argmax(axis=0).tolist()
    series = []
    for j, name in enumerate(run.problem.classifier_names):
        label = first_positive[j]
        color, earlier = palette.color(run.data.styles[label]), first_positive[:j].count(label)
        series.append(_series(name, run.classifier_loss[:, j], color, earlier))
    return _chart("Each one's loss", series)


def compared(runs: Sequence[Run | None], titles: Sequence[str]) -> Json:
    """Accuracy alone: different losses are not on one scale."""
    series = [
        _series(titles[i], run.accuracy, _RUN_COLORS[i % len(_RUN_COLORS)], i + i // len(_DASHES))
        | _gliding(tally(run, run.problem.training_rows))
        for i, run in enumerate(runs)
        if run
    ]
    return {"accuracy": _chart("Training accuracy", series, percent=True)} if series else {}
