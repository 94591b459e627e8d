"""Rows that the model has not learned from. The table reader loads when the first ones come."""

from contextlib import suppress
from typing import TYPE_CHECKING

from core import Dataset, InputError, Run

from .columns import label_column
from .upload import File, Upload
from .work import Workspace

if TYPE_CHECKING:
    from core.tables.new_rows import Classified


def check_columns(work: Workspace, upload: Upload) -> None:
    """Refuse a table that lacks one of the model's columns."""
    from core.tables.matching import match_columns

    from .opened import table_to_classify

    data = work.project.data
    try:
        match_columns(data, table_to_classify(work.host, upload, data), label_column(work))
    except InputError as error:
        raise InputError(f"{upload.name}: {error}") from None


def on_the_right_sheet(work: Workspace, file: File) -> Upload:
    """A workbook is read from the first sheet that has the model's columns, if the usual one lacks
    them. Any other file is read as usual."""
    from core.tables import sheet_names

    usual = Upload(file)
    sheets = sheet_names(file.raw)
    for upload in (usual, *(usual.read(sheet=sheet) for sheet in sheets)) if sheets[1:] else ():
        with suppress(InputError):
            check_columns(work, upload)
            return upload
    return usual


def still_suit(work: Workspace, other: Dataset) -> bool:
    """Whether the rows, which were given for the data on show, should stay for this other data."""
    upload, data = work.document.new_rows, work.project.data
    if not upload or set(other.axis_names) & set(data.axis_names):
        return True
    from .opened import has_columns_of, table_to_classify

    try:
        return has_columns_of(table_to_classify(work.host, upload, data), other)
    except InputError:
        return False


def step_on_show(work: Workspace, run: Run) -> int:
    step = work.project.step
    return run.steps if step is None else min(step, run.steps)


def classified(work: Workspace, run: Run | None) -> "Classified":
    """By the model at the step on show."""
    from core.tables.new_rows import classify_rows

    from .opened import table_to_classify

    if not (run and (upload := work.document.new_rows)):
        raise InputError("There is no model to classify them with.")
    table, step = table_to_classify(work.host, upload, run.data), step_on_show(work, run)
    label, learned_from = label_column(work), work.document.source.upload
    odd_cells = learned_from.choice.get("odd_cells") if learned_from else None
    return work.host.compute(classify_rows, run, table, step, label, odd_cells, label="Classifying")
