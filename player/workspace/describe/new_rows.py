"""Rows that the model has not learned from: their classes, and its accuracy if they have labels."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from core import Dataset, InputError, Run
from core.analysis.sought import sought_class
from core.analysis.verdict import shortfall
from core.arrays import Ints
from core.phrases import counted, quoted

from ...notation import by_class_rows, percent
from ...scenes.new_rows import NewRows
from ...scenes.packing import Json
from ..actions.tables import ClassifyRows, LearnFrom, RemoveRows, SavePredictions
from ..new_rows import classified, step_on_show
from ..work import Workspace
from .fields import Field, button, described
from .reading import reading_fields

if TYPE_CHECKING:
    from core.tables.new_rows import Classified

_LISTED = 12


def describe(work: Workspace, run: Run | None) -> tuple[Json, NewRows | None]:
    """What the shell says of them, and the rows for the stage."""
    upload = work.document.new_rows
    assert upload is not None
    said: Json = {"name": upload.name, "summary": "", "error": "", "notes": [], "tables": []}
    said["details"] = described(_details(work))
    try:
        rows = classified(work, run)
    except InputError as error:
        return said | {"error": str(error), "fields": described(_buttons(work))[1:]}, None
    assert run is not None
    step = step_on_show(work, run)
    said |= {"summary": f"At step {step:,}: {rows.summary}", "notes": rows.notes}
    if len(rows.predicted) == 1:
        said["summary"] += "".join(
            f" {what}: {share}." for what, (share,) in _shares(rows, run.data, np.arange(1)).items()
        )
    marks = {"with a gap filled": ~rows.complete, "with an unknown category": rows.unknown}
    if marked := [f"{where.sum():,} {words}" for words, where in marks.items() if where.any()]:
        said["summary"] += f" Marked: {' and '.join(marked)}."
    said["error"] = " ".join(filter(None, _warnings(rows, run)))
    tables = list(_tables(rows, run.data))
    placed = NewRows.of(rows.points, rows.far, rows.lines)
    return said | {"tables": tables, "fields": described(_buttons(work))}, placed


def _warnings(rows: "Classified", run: Run) -> Iterator[str]:
    # Labels that the model does not know would read as a class that it misses. They have a note.
    if rows.evaluation and rows.evaluation.class_names == run.data.class_names:
        yield shortfall(rows.evaluation, "Here the model")
    if far := int(rows.far.sum()):
        yield f"Do not trust {counted(far, 'row')} far outside the training data."


def fields(work: Workspace) -> Iterator[Field]:
    yield from _buttons(work)
    yield from _details(work)


def _details(work: Workspace) -> Iterator[Field]:
    """How the rows are read, and the way back if they were meant to be learned from."""
    if not (upload := work.document.new_rows):
        return
    from ..opened import table_to_classify  # It loads the table reader.

    table = None
    with suppress(InputError):
        table = table_to_classify(work.host, upload, work.project.data)
    yield from reading_fields("rows", upload, table, table.sheets if table else (), ClassifyRows)
    words = "Trains a new model on this table. Undo brings the present one back."
    yield button("rows.learn", "Learn from this table instead", LearnFrom(upload.file), words)


def _buttons(work: Workspace) -> Iterator[Field]:
    if upload := work.document.new_rows:
        words = "Every row and column of the file, with the predicted class."
        yield button("rows.save", "Download predictions", SavePredictions(upload.name), words)
        yield button("rows.remove", "Remove these rows", RemoveRows())


def _shares(rows: "Classified", data: Dataset, listed: Ints) -> dict[str, list[str]]:
    """Any probability of each listed row, under a heading that says of what."""
    if (shares := rows.probabilities) is None:
        return {}
    what, chosen = "the predicted class", shares[listed, rows.predicted[listed]]
    if data.n_classes == 2:
        sought = sought_class(data)
        what, chosen = quoted(data.class_names[sought]), shares[listed, sought]
    return {f"Probability of {what}": [percent(share) for share in chosen]}


def _tables(rows: "Classified", data: Dataset) -> Iterator[Json]:
    names = data.class_names
    if rows.confusion is not None:
        counts = [[name, *map(str, row)] for name, row in zip(names, rows.confusion, strict=True)]
        caption = "Rows are the true class, columns the predicted one."
        yield {"caption": caption, "rows": [["Confusion", *names], *counts]}
    if result := rows.evaluation:
        auc = "" if result.auc is None else f" The AUC is {result.auc:.3f}."
        judged = counted(result.total, "new row" if result.held_out else "training row")
        yield {"caption": f"Each class, over the {judged}.{auc}", "rows": by_class_rows(result)}
    labels = rows.labels
    truth = rows.predicted if labels is None else labels
    wrong = (truth >= 0) & (truth != rows.predicted)
    marked = ~rows.complete | rows.unknown | rows.far
    listed = np.lexsort((~marked, ~wrong))[:_LISTED]
    given = rows.predicted[listed]
    columns = {
        "Line": rows.lines[listed].astype(str).tolist(),
        "Label": labels is not None and [(*names, "unknown", "–")[k] for k in labels[listed]],
        "Predicted": [names[k] for k in given],
        **_shares(rows, data, listed),
        "Note": [
            "; ".join(filter(None, ["wrong" if wrong[row] else "", rows.remark(row)]))
            for row in listed
        ],
    }
    shown = ([name, *cells] for name, cells in columns.items() if isinstance(cells, list))
    unlabelled = "Marked rows come first" if marked.any() else "The first rows"
    first = unlabelled if labels is None else "Mistakes come first"
    caption = f"{first}. The download has every row."
    yield {"caption": caption, "rows": list(zip(*shown, strict=True))}
