"""The file on show: what was read and guessed, and the controls that say otherwise."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from core import InputError
from core.controls import Menu, Switch
from core.phrases import counted, quoted

from ...scenes.packing import Json
from ..actions.data import SAMPLE_ROWS
from ..actions.tables import (
    BLENDS,
    ChooseColumns,
    ClassifyInstead,
    ClassifyRows,
    ForgetUnusable,
    UseTable,
    displaced_by_the_file,
)
from ..actions.view import GoToPage
from ..upload import Upload
from ..work import Workspace
from . import cells
from .fields import Field, Option, button, described
from .reading import reading_fields

if TYPE_CHECKING:
    from core.tables import Selection

    from ..opened import Opened

_CLASSES_NAMED = 4
# A class's share must move by this much for the line above the stage to speak of it.
_SHIFT_WORTH_SAYING = 0.02


def hold_files(work: Workspace) -> None:
    """Ask for the tables of the document's files, on show or not. It may raise `Pending`.

    A host keeps a result for as long as each answer asks for it, so no file is read twice.
    """
    document = work.document
    for upload in filter(None, (document.last_upload, document.unusable)):
        work.opened(upload)
    if document.new_rows:
        from ..opened import table_to_classify  # It loads the table reader.

        with suppress(InputError):
            table_to_classify(work.host, document.new_rows, work.project.data)


def describe(work: Workspace) -> Json | None:
    """A file that could not be used, with the means to mend that; or else the file on show."""
    if not (upload := _on_show(work)):
        return None
    opened = work.opened(upload)
    table, selection, data = opened.table, opened.selection, opened.dataset
    warnings = tuple(filter(None, [*selection.leaks, selection.decided])) if selection else ()
    notes = [*(table.notes if table else ()), *(selection.notes if selection else ())]
    return {
        "name": upload.name,
        "error": opened.error and f"{upload.name}: {opened.error} Your current data is unchanged.",
        "inUse": upload is work.document.source.upload,
        "summary": f"Read {len(data):,} points in {data.n_classes} classes from {upload.name}."
        if data is not None
        else "",
        "use": _use(opened) + _edits(work, opened),
        "shift": _shift(selection) if selection else "",
        "answers": described(_answers(work, upload)),
        "warnings": warnings,
        "oddCells": [
            {"words": words, "fields": described(buttons)}
            for words, buttons in cells.notices(opened)
        ],
        "notes": [note for note in notes if note not in warnings],
        "columns": described(_columns(work, upload)),
        "remedies": described(_remedies(work, upload)),
        "details": described(_details(work, upload)),
    }


def fields(work: Workspace) -> Iterator[Field]:
    if upload := _on_show(work):
        for group in (_columns, _answers, _remedies, _details):
            yield from group(work, upload)
        for _, buttons in cells.notices(work.opened(upload)):
            yield from buttons


def _use(opened: "Opened") -> str:
    """How much of the table the model learns from, such as "250 of 400 rows, all 9 columns"."""
    if not (opened.table and opened.selection):
        return ""

    def share(used: int, total: int, noun: str) -> str:
        if used < total:
            return f"{used:,} of {counted(total, noun)}"
        return counted(used, noun) if total < 3 else f"all {counted(total, noun)}"

    rows = share(len(opened.selection.dataset), opened.table.n_rows, "row")
    others = len(opened.selection.other_columns)
    columns = share(len(opened.selection.features), others, "column")
    return f"{rows}, {columns}".capitalize()


def _edits(work: Workspace, opened: "Opened") -> str:
    """Points that were drawn or erased are no rows of the table."""
    source, points = work.document.source, len(work.project.data)
    is_edited = source.made_by != "opening" and source.upload is _on_show(work)
    if not is_edited or opened.dataset is None or len(opened.dataset) == points:
        return ""
    return f"; {counted(points, 'point')} after your edits"


def _shift(selection: "Selection") -> str:
    """Names the class that the dropped rows cost most, if they change its share."""
    data, before = selection.dataset, selection.class_sizes
    after = dict(zip(data.class_names, data.counts.tolist(), strict=True))
    total = sum(before.values())
    name = min(before, key=lambda name: after.get(name, 0) / before[name])
    old, new = before[name] / total, after.get(name, 0) / len(data)
    if not new:
        return f"Every row of the class {quoted(name)} was dropped for a gap."
    if old - new < min(_SHIFT_WORTH_SAYING, max(old / 10, 0.01)):
        return ""
    return f"Dropping rows with a gap takes {quoted(name)} from {old:.0%} of the rows to {new:.0%}."


def _answers(work: Workspace, upload: Upload) -> Iterator[Field]:
    """To the question of which column is the label. The guess that is playing comes first."""
    for name, classes in work.opened(upload).possible_labels:
        more = f" and {len(classes) - _CLASSES_NAMED} more" if classes[_CLASSES_NAMED:] else ""
        words = ", ".join(classes[:_CLASSES_NAMED]) + more
        yield button(f"table.label_is:{name}", name, ChooseColumns(upload, {"label": name}), words)


def _on_show(work: Workspace) -> Upload | None:
    document = work.document
    if work.page in ("lessons", "lectures"):
        return None
    usable = document.last_upload if work.page == "data" else document.source.upload
    return document.unusable or usable


def _columns(work: Workspace, upload: Upload) -> Iterator[Field]:
    """The guess, which reads "Predicting LABEL from X and Y"."""
    opened = work.opened(upload)
    if not (table := opened.table):
        return
    blend = next((words for name, words in BLENDS.items() if upload.choice.get(name)), "")
    axes_named = [("x", "x column"), ("y", "y column")]
    n_features = len(opened.selection.features) if opened.selection and not blend else 2
    if upload.choice.get("features") and (n_features > 2 or not opened.selection):
        axes_named = []
    for name, label in (("label", "Label column"), *axes_named[:n_features]):
        names = table.columns
        if name != "label" and opened.selection:
            names = opened.possible_features
        menu = Menu(label, entries={column: Option(column) for column in names})
        value, change = opened.columns.get(name), partial(_choose_one, upload, name)
        if name == "x" and n_features == 1:
            change = partial(_choose_only, upload)
        if blend and name != "label":
            axes = opened.selection.dataset.axis_names if opened.selection else (blend, blend)
            yield Field(f"table.{name}", menu, None, locked=True, placeholder=axes[name == "y"])
        else:
            yield Field(f"table.{name}", menu, value, change, placeholder="Choose")


def _remedies(work: Workspace, upload: Upload) -> Iterator[Field]:
    opened, document = work.opened(upload), work.document
    yield from _ways_to_classify(work, upload)
    if opened.selection and (column := opened.selection.possible_group):
        words = "Keeps the rows with the same value on one side of the split."
        grouping = ChooseColumns(upload, {"group": column})
        yield button("table.use_group", f"Rows belong together by {column}", grouping, words)
    if opened.too_long:
        label = f"Read a stratified sample of {SAMPLE_ROWS:,} rows"
        yield button("table.sample", label, UseTable(upload.read(sample=SAMPLE_ROWS)))
    if upload is document.unusable:
        was_read = document.last_upload and document.last_upload.file == upload.file
        label = "Go back to how it was read" if was_read else f"Forget {upload.name}"
        yield button("table.forget", label, ForgetUnusable())
    elif work.page == "data":
        if opened.selection and opened.selection.dataset != work.project.data:
            yield button("table.go_back", "Go back to this file's data", ChooseColumns(upload, {}))
    elif opened.is_wide and "data" in work.host.pages and not work.project.data.is_wide:
        words = "The Data page scores all of this table's columns, and shows the best pairs."
        yield button("table.best_pairs", "Best pairs", GoToPage("data"), words)


def _ways_to_classify(work: Workspace, upload: Upload) -> Iterator[Field]:
    from ..opened import has_columns_of  # It loads the table reader.

    opened, document, data = work.opened(upload), work.document, work.project.data
    if upload is document.unusable and (opened.lacks_label or has_columns_of(opened.table, data)):
        words = f"Has the model that is trained on {work.data_name} give each row a class."
        yield button("table.classify", "Classify these rows", ClassifyRows(upload), words)
    elif upload is document.source.upload and (displaced := displaced_by_the_file(work)):
        known = set(data.class_names) <= set(displaced.data.class_names)
        label = "Use it as a test set instead" if known else "Classify its rows instead"
        words = "Goes back to the data from before, and has its model give each row a class."
        yield button("table.classify_instead", label, ClassifyInstead(upload, displaced), words)


def _details(work: Workspace, upload: Upload) -> Iterator[Field]:
    opened = work.opened(upload)

    def switch(name: str, label: str, usual: bool, words: str) -> Field:
        change = partial(_choose_one, upload, name)
        return Field(
            f"table.{name}", Switch(label, words), bool(upload.choice.get(name, usual)), change
        )

    def join(on: bool) -> UseTable:
        return UseTable(upload.read(join_sheets=on, sheet=None))

    selection, choice = opened.selection, opened.upload.choice
    yield from cells.fields(opened)
    if opened.table and opened.table.joinable_sheets:
        joining = Switch(
            "Each sheet is a class", "Joins the sheets, with their names as the label."
        )
        yield Field("table.join_sheets", joining, opened.table.sheets_joined, join)
    yield from reading_fields("table", upload, opened.table, opened.sheets, UseTable)
    if len(opened.numeric_features) > 2 or any(map(choice.get, BLENDS)):
        words = "The two blends of all numeric columns along which the rows differ most."
        yield switch("components", "Use the first two principal components", False, words)
        words = "The two blends along which the classes differ most, fitted to the training points."
        yield switch("fisher", "Use Fisher's discriminant axes", False, words)
    if (selection and selection.mergeable) or choice.get("merge_labels") is False:
        words = "Switch off to keep “Cat”, “cat ” and “cat.” as different classes."
        yield switch("merge_labels", "Merge labels that differ in case or blanks", True, words)
    if (selection and selection.ambiguous_na) or "na_is_class" in choice:
        words = "Off, rows with a label such as NA, or with no indicator set, are dropped as gaps."
        usual = bool(selection and selection.na_is_class)
        yield switch("na_is_class", "Missing labels are a class", usual, words)


def _choose_only(upload: Upload, column: str) -> ChooseColumns:
    return ChooseColumns(upload, {"features": [column]})


def _choose_one(upload: Upload, name: str, value: Any) -> ChooseColumns:
    return ChooseColumns(upload, {name: value})
