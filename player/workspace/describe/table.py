"""The file on show: what was read and guessed, and the controls that say otherwise."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from core import InputError
from core.controls import Menu, Switch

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
from .fields import Field, Option, button, described

_DETECT = "Detect"
_OVERRIDES: dict[str, tuple[str, dict[str, Any]]] = {
    "header": ("First row", {"Column names": True, "Data": False}),
    "separator": (
        "Separator",
        {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Vertical bar": "|", "Blanks": " "},
    ),
    "decimal": ("Decimal mark", {"Point (1.5)": ".", "Comma (1,5)": ","}),
    "encoding": (
        "Encoding",
        {
            "UTF-8": "utf-8",
            "UTF-16": "utf-16",
            "Western": "cp1252",
            "Central European": "cp1250",
            "Cyrillic": "cp1251",
            "Greek": "cp1253",
            "Turkish": "cp1254",
            "Hebrew": "cp1255",
            "Arabic": "cp1256",
            "Baltic": "cp1257",
            "Japanese": "cp932",
            "Simplified Chinese": "cp936",
            "Traditional Chinese": "cp950",
            "Korean": "cp949",
        },
    ),
}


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
    leaks = selection.leaks if selection else ()
    notes = [*(table.notes if table else ()), *(selection.notes if selection else ())]
    return {
        "name": upload.name,
        "error": opened.error and f"{upload.name}: {opened.error} Your current data is unchanged.",
        "inUse": upload is work.document.source.upload,
        "summary": f"Read {len(data):,} points in {data.n_classes} classes from {upload.name}."
        if data is not None
        else "",
        "question": f"Is {selection.label} the label?"
        if selection and selection.label_candidates
        else "",
        "warnings": leaks,
        "notes": [note for note in notes if note not in leaks],
        "columns": described(_columns(work, upload)),
        "remedies": described(_remedies(work, upload)),
        "details": described(_details(work, upload)),
    }


def fields(work: Workspace) -> Iterator[Field]:
    if upload := _on_show(work):
        for group in (_columns, _remedies, _details):
            yield from group(work, upload)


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
    axes_named = () if upload.choice.get("features") else (("x", "x column"), ("y", "y column"))
    for name, label in (("label", "Label column"), *axes_named):
        names = table.columns if name == "label" else table.numeric_columns
        menu = Menu(label, entries={column: Option(column) for column in names})
        value, change = opened.columns.get(name), partial(_choose_one, upload, name)
        if blend and name != "label":
            axes = opened.selection.dataset.axis_names if opened.selection else (blend, blend)
            yield Field(f"table.{name}", menu, None, locked=True, placeholder=axes[name == "y"])
        else:
            yield Field(f"table.{name}", menu, value, change, placeholder="Choose")


def _remedies(work: Workspace, upload: Upload) -> Iterator[Field]:
    opened, document = work.opened(upload), work.document
    for at, name in enumerate(opened.selection.label_candidates if opened.selection else ()):
        label = f"No, {name}" if at else f"Yes, {name}"
        yield button(f"table.label_is:{name}", label, ChooseColumns(upload, {"label": name}))
    yield from _ways_to_classify(work, upload)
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
        return Field(f"table.{name}", Switch(label, words), upload.choice.get(name, usual), change)

    def override(name: str, label: str, options: dict[str, Any]) -> Field:
        values, now = {_DETECT: None, **options}, upload.reading.get(name)
        now = "utf-16" if now == "utf-16-le" else now  # As a browser may still have it stored.
        entries = {words: Option(words) for words in values}
        words_for = {value: words for words, value in options.items()}
        if now is None and (guess := words_for.get(getattr(opened.table, name, None))):
            entries[_DETECT] = Option(f"{guess}, guessed")
        menu, chosen = Menu(label, entries=entries), words_for.get(now, _DETECT)

        def read(words: str) -> UseTable:
            return UseTable(upload.read(**{name: values[words]}))

        return Field(f"table.{name}", menu, chosen, read)

    def join(on: bool) -> UseTable:
        return UseTable(upload.read(join_sheets=on, sheet=None))

    selection, choice = opened.selection, upload.choice
    if len(opened.sheets) > 1:
        yield override("sheet", "Sheet", {f"“{name}”": name for name in opened.sheets})
    if opened.table and opened.table.joinable_sheets:
        joining = Switch(
            "Each sheet is a class", "Joins the sheets, with their names as the label."
        )
        yield Field("table.join_sheets", joining, opened.table.sheets_joined, join)
    for name, (label, values) in _OVERRIDES.items():
        if not (opened.sheets and name in ("separator", "encoding")):
            yield override(name, label, values)
    if opened.is_wide or any(map(choice.get, BLENDS)):
        words = "The two blends of all numeric columns along which the rows differ most."
        yield switch("components", "Use the first two principal components", False, words)
        words = "The two blends along which the classes differ most, fitted to the training points."
        yield switch("fisher", "Use Fisher's discriminant axes", False, words)
    if (selection and selection.mergeable) or "merge_labels" in choice:
        words = "Switch off to keep “Cat” and “cat ” as two classes."
        yield switch("merge_labels", "Merge labels that differ in case or blanks", True, words)
    if (selection and selection.ambiguous_na) or "na_is_class" in choice:
        words = "Off, rows with a label such as NA, or with no indicator set, are dropped as gaps."
        usual = bool(selection and selection.na_is_class)
        yield switch("na_is_class", "Missing labels are a class", usual, words)


def _choose_one(upload: Upload, name: str, value: Any) -> ChooseColumns:
    return ChooseColumns(upload, {name: value})
