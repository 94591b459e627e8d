"""The parts of a scene that stand beside the stage: curves, probe, confusion and weights."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

import numpy as np

from core import Run
from core.analysis import predictions
from core.analysis.probe import probe
from core.arrays import Bools, Floats
from core.learning.trees import Tree
from core.progress import Progress

from .. import palette
from ..notation import coordinates_note, pretty_term
from .packing import Json

# Runs are not classes, so they have colours of their own, and dashes as a second cue.
_RUN_COLORS = (None, palette.CONTRAST, "#7755CC", "#999933", "#33A0B8")
_DASHES = ("solid", "8px,3px", "2px,3px", "8px,3px,2px,3px", "4px,4px")


def _series(name: str, values: Floats, color: str | None = None, style: int = 0) -> Json:
    return {"name": name, "values": values, "color": color, "dash": _DASHES[style % len(_DASHES)]}


def _chart(title: str, series: list[Json], percent: bool = False) -> Json:
    return {"title": title, "percent": percent, "series": series}


def _both_sides(training: Floats, validation: Floats | None) -> list[Json]:
    held_out = [] if validation is None else [_series("validation", validation, _RUN_COLORS[1], 4)]
    return [_series("training", training), *held_out]


def compared_charts(runs: Sequence[Run | None], titles: Sequence[str]) -> Json:
    """Accuracy alone: different losses are not on one scale."""
    series = [
        _series(titles[i], run.accuracy, _RUN_COLORS[i % len(_RUN_COLORS)], i + i // len(_DASHES))
        for i, run in enumerate(runs)
        if run
    ]
    return {"accuracy": _chart("Training accuracy", series, percent=True)} if series else {}


def beside_stage(run: Run, tabs: Collection[str], progress: Progress) -> Json:
    """The curves, and the numbers of some tabs."""
    problem = run.problem
    charts = {
        "loss": _chart("Loss", _both_sides(run.loss, run.validation_loss)),
        "accuracy": _chart("Accuracy", _both_sides(run.accuracy, run.validation_accuracy), True),
    }
    parts: Json = {"charts": charts}
    if problem.tree is not None:
        parts["tree"] = _tree(problem.tree, count(), problem.contenders)
    if run.classifier_loss is not None and "classifiers" in tabs:
        styles = run.data.styles
        first_positive = problem.code.argmax(axis=0).tolist()
        lines = [
            _series(
                name,
                run.classifier_loss[:, j],
                palette.color(styles[k]),
                first_positive[:j].count(k),
            )
            for j, (name, k) in enumerate(
                zip(problem.classifier_names, first_positive, strict=True)
            )
        ]
        charts["classifiers"] = _chart("Each one's loss", lines)
    if "confusion" in tabs:
        parts["confusion"] = _confusion(run, progress)
    if "weights" in tabs and not run.data.is_wide:
        terms = [pretty_term(name) for name in problem.features.names]
        parts["weights"] = {"terms": terms, "values": run.weights, "note": coordinates_note(run)}
    return parts


def probed(run: Run, point: Floats, place: Sequence[float]) -> Json:
    """`place` is where the point is seen on the stage."""
    found = probe(run, point)
    columns = [{"name": name, "values": values} for name, values in found.columns.items()]
    shares = found.shares and dict(zip(("name", "values", "total"), found.shares, strict=True))
    return {**vars(found), "place": place, "columns": columns, "shares": shares}


def _tree(tree: Tree, columns: Iterator[int], contenders: Bools) -> Json | int | None:
    """The questions that are asked: one with no contender on one of its sides is passed over."""
    if isinstance(tree, int):
        return tree if contenders[tree] else None
    column = next(columns)
    one, other = (_tree(side, columns, contenders) for side in tree)
    if one is None or other is None:
        return other if one is None else one
    return {"column": column, "sides": [one, other]}


def _confusion(run: Run, progress: Progress) -> list[Json]:
    sides = {"Training": run.problem.training_rows, "Validation": run.problem.validation_rows}
    matrices = {
        name: predictions.confusion(run, rows, progress)
        for name, rows in sides.items()
        if len(rows)
    }
    return [
        {"name": name, "counts": counts.astype(np.uint32), "accuracy": shares.astype(np.float32)}
        for name, (counts, shares) in matrices.items()
    ]
