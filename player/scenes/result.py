"""The Result tab, and what the browser needs to follow a dragged threshold at once."""

from dataclasses import replace

import numpy as np

from core import Evaluation, Run, evaluate
from core.analysis import metrics, roc
from core.analysis.evaluation import judged_rows
from core.analysis.sought import (
    as_sought,
    sought_class,
    sought_name,
    sought_threshold,
    usual_threshold,
)
from core.analysis.split_notice import is_too_small
from core.analysis.tally import tally
from core.analysis.verdict import at_threshold
from core.arrays import Floats, Ints
from core.learning.problem import Problem
from core.phrases import counted, quoted
from core.progress import Progress, part_of

from . import charts
from .packing import Json, single


def numbers(run: Run, drawn: Ints, progress: Progress) -> Json:
    """For web/insets/drawings/result.js."""
    problem, result = run.problem, evaluate(run)
    training = tally(run, problem.training_rows, part_of(progress, 0, 0.8))
    held_out = tally(run, problem.validation_rows) if result.held_out else None
    judged = held_out or training
    parts = {
        "heading": _heading(problem, result),
        "heldOut": result.held_out,
        "commonest": quoted(result.class_names[result.commonest]),
        "baseline": result.baseline,
        "totals": result.confusion.sum(axis=1).tolist(),
        "positions": judged.positions,
        "measures": _measures(judged.confusion, result),
        "chart": charts.accuracy(run, training, held_out, result.baseline),
    }
    if not (problem.has_one_boundary and problem.contenders.all()):
        return parts
    return parts | {
        "sought": sought_class(run.data),
        "roc": _roc(run),
        "slider": _slider(run, result, drawn),
    }


def _heading(problem: Problem, result: Evaluation) -> str:
    points = counted(result.total, "point")
    if result.held_out:
        return f"Held out: {points}"
    if is_too_small(problem):
        return f"Training: {points}, too few to hold any out"
    return f"Training: {points}, none held out"


def _measures(confusions: Ints, result: Evaluation) -> Json:
    """Of a stack of confusion matrices, for the same points as `result`."""
    accuracy = metrics.accuracy(confusions)
    low, high = metrics.wilson_interval(accuracy, result.groups or result.total)
    return {
        "accuracy": accuracy,
        "low": low.astype(np.float32),
        "high": high.astype(np.float32),
        "recall": metrics.recall(confusions).astype(np.float32),
        "precision": metrics.precision(confusions).astype(np.float32),
        "found": confusions.diagonal(axis1=1, axis2=2).astype(np.uint32),
        "said": confusions.sum(axis=1).astype(np.uint32),
    }


def _roc(run: Run) -> Json | None:
    if not (curves := roc.curves(run)):
        return None
    places = np.stack([curves.false_alarms, curves.found], axis=-1)
    return {"places": np.rint(255 * places).astype(np.uint8), "auc": curves.auc}


def _slider(run: Run, result: Evaluation, drawn: Ints) -> Json:
    problem, labels, sweep = run.problem, run.data.labels, roc.sweep(run)
    confusions = sweep.confusion(labels, judged_rows(problem))
    shown = [as_sought(t, run.data, problem.has_probabilities) for t in sweep.thresholds.tolist()]
    return {
        "words": f"Threshold for {quoted(sought_name(run.data))}",
        "thresholds": sweep.thresholds,
        "shown": np.array(shown),
        "cuts": sweep.cuts,
        "passed": sweep.passed[drawn].astype(np.uint8),
        "measures": _measures(confusions, result),
        "training": metrics.accuracy(sweep.confusion(labels, problem.training_rows)),
        "sentences": [
            at_threshold(replace(result, confusion=counts), threshold, sought_class(run.data))
            for counts, threshold in zip(confusions, shown, strict=True)
        ],
    }


def threshold(run: Run, gain: Floats) -> Json | None:
    """A model's threshold, and how its painted biases change with the cut. `gain` is `Paint`'s."""
    problem = run.problem
    if not problem.has_one_boundary:
        return None
    usual, chosen = usual_threshold(problem), problem.settings.threshold
    with np.errstate(all="ignore"):
        per_cut = problem.bias_per_cut(run.weights) / gain[:, None]
    return {
        "name": "p" if problem.has_probabilities else "score",
        "value": usual if chosen is None else chosen,
        "shown": sought_threshold(problem),
        "sought": sought_class(run.data),
        "usual": usual,
        "cut": problem.cut,
        "perCut": single(per_cut),
    }
