"""Rows that the model has not learned from: their classes, and its accuracy if they have labels."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np

from core import InputError, Run
from core.data.catalog import SAMPLES
from core.phrases import counted

from ..notation import percent
from ..scenes.new_rows import NewRows
from ..scenes.packing import Json
from .downloads import send
from .fields import Field, button, described
from .upload import Upload
from .work import Workspace

if TYPE_CHECKING:
    from core.tables.new_rows import Classified

_LISTED = 12


def take(work: Workspace, upload: Upload) -> None:
    """Refused, with the model left as it is, if the table lacks one of its columns."""
    from core.tables.matching import match_columns

    from .opened import table_to_classify

    data, label = work.project.data, _label(work)
    try:
        match_columns(data, table_to_classify(work.host, upload, data), label)
    except InputError as error:
        raise InputError(f"{upload.name}: {error}") from None
    work.new_rows, work.failed_upload = upload, None
    work.go_to("playground")
    work.seek(None)


def classified(work: Workspace, run: Run | None) -> "Classified":
    """By the model at the step on show."""
    from core.tables.new_rows import classify_rows

    from .opened import table_to_classify

    upload, step = work.new_rows, work.project.step
    if not (run and upload):
        raise InputError("There is no model to classify them with.")
    at = run.steps if step is None else min(step, run.steps)
    table = table_to_classify(work.host, upload, run.data)
    return work.host.compute(classify_rows, run, table, at, _label(work), label="Classifying")


def describe(work: Workspace, run: Run | None) -> tuple[Json, NewRows | None]:
    """What the shell says of them, and the rows for the stage."""
    assert work.new_rows is not None
    said: Json = {"name": work.new_rows.name, "summary": "", "error": "", "notes": [], "tables": []}
    try:
        rows = classified(work, run)
    except InputError as error:
        return said | {"error": str(error), "fields": described(fields(work))[1:]}, None
    assert run is not None
    step = run.steps if work.project.step is None else min(work.project.step, run.steps)
    said |= {"summary": f"At step {step:,}: {rows.summary}", "notes": rows.notes}
    if far := int(rows.far.sum()):
        said["error"] = f"Do not trust {counted(far, 'row')} far outside the training data."
    tables = list(_tables(rows, run.data.class_names))
    placed = NewRows.of(rows.points, rows.complete, rows.far, rows.lines)
    return said | {"tables": tables, "fields": described(fields(work))}, placed


def fields(work: Workspace) -> Iterator[Field]:
    def download(name: str) -> None:
        content = classified(work, work.outcome().run).to_csv()
        send(work, f"{PurePath(name).stem}_classified.csv", content)

    if work.new_rows:
        words = "Every row and column of the file, with the predicted class."
        yield button("Download predictions", partial(download, work.new_rows.name), words)
        yield button("Remove these rows", partial(setattr, work, "new_rows", None))


def _label(work: Workspace) -> str | None:
    """Its name in the table that the model learned from."""
    if (recipe := work.project.recipe) and recipe.name in SAMPLES:
        return SAMPLES[recipe.name].columns[-1]
    return work.opened(upload).columns.get("label") if (upload := work.upload_in_use) else None


def _tables(rows: "Classified", names: tuple[str, ...]) -> Iterator[Json]:
    if rows.confusion is not None:
        counts = [[name, *map(str, own)] for name, own in zip(names, rows.confusion, strict=True)]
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
