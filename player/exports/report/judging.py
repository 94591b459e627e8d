"""What a report says of how good the model is."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from core import Evaluation, Run
from core.analysis import metrics
from core.analysis.cross_validation import CrossValidated
from core.analysis.evaluation import judged_rows
from core.analysis.sought import sought_class, sought_name, sought_sign, sought_threshold
from core.phrases import quoted, scientific

from ... import palette
from ...notation import by_class_rows, percent, percent_range
from .markup import Child, facts, note, table, tag

_MOST_NAMED = 7  # With more classes, a confusion matrix is set small, and numbers long names.
_SIDE = 200  # Of the ROC curve's square.


def evaluation(run: Run, step: int, result: Evaluation) -> Iterator[Element]:
    words = f"On the {result.total:,} held-out rows, at step {step:,}."
    if not result.held_out:
        words = f"On the training rows, at step {step:,}. New rows would probably score lower."
    threshold = _threshold(run) if run.problem.has_one_boundary else ""
    numbers = tag("div", note(words), *measures(result, threshold))
    curve = [] if result.auc is None else [_roc(run, step, result)]
    yield tag("div.beside", numbers, *curve)


def cross_validation(run: Run, result: CrossValidated, words: str) -> Iterator[Element]:
    yield tag("p", words)
    yield note(f"Each fold's model was trained afresh, for {run.settings.steps:,} steps.")
    each = zip(np.bincount(result.fold), result.fold_accuracies, strict=True)
    rows = [[str(i), f"{n:,}", percent(share)] for i, (n, share) in enumerate(each, start=1)]
    heading = ["Fold", "Rows", "Accuracy"]
    if result.columns:
        heading.append("Columns")
        rows = [[*row, ", ".join(names)] for row, names in zip(rows, result.columns, strict=True)]
    yield tag("div.beside", tag("div", *measures(result)), table(heading, rows))


def measures(result: Evaluation, threshold: str = "") -> Iterator[Element]:
    commonest = quoted(result.class_names[result.commonest])
    yield facts(
        [
            ("Accuracy", f"{percent(result.accuracy)} ({result.right:,} of {result.total:,})"),
            ("95% interval", percent_range(*result.interval)),
            ("Baseline", f"{percent(result.baseline)}, by always answering {commonest}"),
            ("AUC", "" if result.auc is None else f"{result.auc:.3f}"),
            ("Threshold", threshold),
        ]
    )
    heading, *rows = by_class_rows(result)
    yield table(heading, rows)


def confusion(result: Evaluation) -> Iterator[Element]:
    names = columns = result.class_names
    if len(names) > _MOST_NAMED and max(map(len, names)) > 3:
        columns = tuple(f"#{number}" for number in range(1, len(names) + 1))
        names = tuple(map("{} {}".format, columns, names))

    def row(true: int) -> list[Child]:
        counts: list[Child] = [f"{count:,}" for count in result.confusion[true]]
        counts[true] = tag("strong", counts[true])
        return [names[true], *counts]

    rows = "held-out" if result.held_out else "training"
    yield note(f"Of the {rows} rows. A row is the true class, and a column the predicted one.")
    yield table(
        ["True class", *columns], map(row, range(len(names))), dense=len(names) > _MOST_NAMED
    )


def _threshold(run: Run) -> str:
    name = quoted(sought_name(run.data))
    measure = "probability" if run.problem.has_probabilities else "score"
    value = scientific(sought_threshold(run.problem), 6)
    return f"It says {name} where its {measure} is above {value}"


def _roc(run: Run, step: int, result: Evaluation) -> Element:
    features, labels = run.problem.points(judged_rows(run.problem))
    with np.errstate(over="ignore", invalid="ignore"):
        scores = run.problem.boundary(run.weights_at(step)) @ features
    sought = sought_class(run.data)
    false_alarms, found = metrics.roc_curve(labels == sought, sought_sign(run.data) * scores)
    places = (_SIDE * np.column_stack([false_alarms, 1 - found])).round(1)
    line = " ".join(dict.fromkeys(f"{x:g},{y:g}" for x, y in places.tolist()))
    x, y = (f"{_SIDE * (1 - recall):.1f}" for recall in result.recall[[1 - sought, sought]])
    middle, grey = _SIDE // 2, "#8b8f9c"

    def label(text: str, left: int, top: int, turn: int = 0) -> Element:
        place = f"translate({left} {top}) rotate({turn})"
        return tag("text", text, transform=place, text_anchor="middle", font_size="12")

    picture = tag(
        "svg",
        tag("title", "ROC curve"),
        tag("path", d=f"M0 0H{_SIDE}V{_SIDE}H0Z", fill="none", stroke=grey),
        tag("path", d=f"M0 {_SIDE}L{_SIDE} 0", stroke=grey, stroke_dasharray="4 4"),
        tag("polyline", points=line, fill="none", stroke="currentColor", stroke_width="2"),
        tag("circle", cx=x, cy=y, r="5", fill=palette.CONTRAST),
        label("0", -8, _SIDE + 14),
        label("1", -12, 8),
        label("1", _SIDE - 3, _SIDE + 14),
        label("False alarms", middle, _SIDE + 16),
        label("Found (recall)", -12, middle, -90),
        viewBox=f"-28 -8 {_SIDE + 36} {_SIDE + 30}",
        role="img",
    )
    words = (
        f"The ROC curve of {quoted(result.class_names[sought])}. The dot is the threshold in use."
    )
    return tag("figure", picture, tag("figcaption.note", words))
