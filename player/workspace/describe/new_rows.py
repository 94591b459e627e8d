"""Rows that the model has not learned from: their classes, and its accuracy if they have labels."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from core import InputError, Run
from core.phrases import counted

from ...notation import percent
from ...scenes.new_rows import NewRows
from ...scenes.packing import Json
from ..actions.tables import RemoveRows, SavePredictions
from ..new_rows import classified, step_on_show
from ..work import Workspace
from .fields import Field, button, described

if TYPE_CHECKING:
    from core.tables.new_rows import Classified

_LISTED = 12


def describe(work: Workspace, run: Run | None) -> tuple[Json, NewRows | None]:
    """What the shell says of them, and the rows for the stage."""
    upload = work.document.new_rows
    assert upload is not None
    said: Json = {"name": upload.name, "summary": "", "error": "", "notes": [], "tables": []}
    try:
        rows = classified(work, run)
    except InputError as error:
        return said | {"error": str(error), "fields": described(fields(work))[1:]}, None
    assert run is not None
    step = step_on_show(work, run)
    said |= {"summary": f"At step {step:,}: {rows.summary}", "notes": rows.notes}
    if far := int(rows.far.sum()):
        said["error"] = f"Do not trust {counted(far, 'row')} far outside the training data."
    tables = list(_tables(rows, run.data.class_names))
    placed = NewRows.of(rows.points, rows.complete, rows.far, rows.lines)
    return said | {"tables": tables, "fields": described(fields(work))}, placed


def fields(work: Workspace) -> Iterator[Field]:
    if upload := work.document.new_rows:
        words = "Every row and column of the file, with the predicted class."
        yield button("rows.save", "Download predictions", SavePredictions(upload.name), words)
        yield button("rows.remove", "Remove these rows", RemoveRows())


def _tables(rows: "Classified", names: tuple[str, ...]) -> Iterator[Json]:
    if rows.confusion is not None:
        counts = [[name, *map(str, row)] for name, row in zip(names, rows.confusion, strict=True)]
        caption = "Rows are the true class, columns the predicted one."
        yield {"caption": caption, "rows": [["Confusion", *names], *counts]}
    labels, shares = rows.labels, rows.probabilities
    truth = rows.predicted if labels is None else labels
    wrong = (truth >= 0) & (truth != rows.predicted)
    listed = np.argsort(~(wrong & rows.complete), kind="stable")[:_LISTED]
    given = rows.predicted[listed]
    columns = {
        "Line": rows.lines[listed].astype(str).tolist(),
        "Label": labels is not None and [(*names, "unknown", "–")[k] for k in labels[listed]],
        "Predicted": [(*names, "–")[k] for k in given],
        "Probability": shares is not None
        and ["–" if np.isnan(share) else percent(share) for share in shares[listed, given]],
        "Note": np.select(
            [given < 0, rows.far[listed], wrong[listed]],
            ["has a gap", "far from the training data", "wrong"],
            "",
        ).tolist(),
    }
    shown = ([name, *cells] for name, cells in columns.items() if isinstance(cells, list))
    first = "The first rows" if labels is None else "Mistakes come first"
    caption = f"{first}. The download has every row."
    yield {"caption": caption, "rows": list(zip(*shown, strict=True))}
