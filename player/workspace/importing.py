"""Opening a file, and the controls that say how a table becomes points."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from core import Dataset, InputError, load_project
from core.controls import Menu, Switch
from core.lectures.lecture import is_lecture_file
from core.limits import MAX_FILE_BYTES
from core.project.file import is_project_file

from ..scenes.packing import Json
from . import lectures, new_rows
from .fields import Field, Option, button, described
from .snapshot import Snapshot
from .work import Workspace

if TYPE_CHECKING:
    from .upload import Upload

SAMPLE_ROWS = 5000
_DETECT = "Detect"
_BLENDS = {"components": "principal components", "fisher": "Fisher's axes"}
_WAYS = _BLENDS | {"features": "many columns"}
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


def receive_part(work: Workspace, at: int, part: bytes) -> None:
    """Hosts limit a message's size, so a file comes in parts, and then by name."""
    if at == 0:
        work.arriving = bytearray()
    if at == len(work.arriving) <= MAX_FILE_BYTES:
        work.arriving += part


def open_file(work: Workspace, name: str, size: int, classify: bool = False) -> None:
    """Its content says whether it is a project, a lecture or a table, unless it is to classify."""
    raw, work.arriving = bytes(work.arriving), bytearray()
    if size > MAX_FILE_BYTES:
        raise InputError(f"The file is over {MAX_FILE_BYTES >> 20} MB. Keep fewer columns or rows.")
    if len(raw) != size:
        raise InputError(f"The connection broke while {name} was on its way. Open it again.")
    if classify:
        _open_table(work, raw, name, classify)
    elif is_project_file(raw):
        project = load_project(raw)
        work.open(project, name)
        if project.page not in work.host.pages:
            work.notify(
                "This project was saved on a page that needs the full app. "
                "Here are its data and settings in the Playground."
            )
    elif work.project.page == "lectures" or (
        is_lecture_file(raw) and "lectures" in work.host.pages
    ):
        lectures.open_file(work, raw)
    else:
        _open_table(work, raw, name, classify)


def _open_table(work: Workspace, raw: bytes, name: str, classify: bool) -> None:
    from .upload import Upload  # It loads the table reader.

    upload, before = Upload(raw, name), work.snapshot
    work.host.admit(upload, name, len(raw), replacing=work.new_rows if classify else work.upload)
    work.arriving = bytearray(raw)  # A long read raises `Pending`, and is asked for again.
    data = upload.read(work.host.compute)
    work.arriving = bytearray()
    if classify:
        new_rows.take(work, upload)
        return
    earlier, fits = work.upload, upload.has_columns_of(before.data)
    _show(work, upload, data)
    if fits and data is not None and data != before.data:
        work.displaced = before, earlier


def _classify_instead(work: Workspace, upload: "Upload") -> None:
    """The file was opened to learn from, but is for the model of the data that it displaced."""
    assert work.displaced is not None
    (before, work.upload), work.displaced = work.displaced, None
    work.replace_data(before)
    new_rows.take(work, upload)


def reopen(work: Workspace, saved: Snapshot) -> None:
    """One of the user's datasets. Its columns can be changed only while its file is held."""
    upload, kept = work.upload, work.datasets.by_id.get(saved.own or "")
    if upload and (origin := upload.origins.get(saved.data.fingerprint)):
        upload.return_to(origin)
        saved = saved._replace(origin=origin)
    elif kept and kept.source:
        work.notify(f"To choose other columns of “{kept.name}”, open its file again.")
    work.replace_data(saved)


def read(work: Workspace, upload: "Upload", **overrides: Any) -> None:
    _show(work, upload, upload.read(work.host.compute, **overrides))


def choose(work: Workspace, upload: "Upload", **changes: Any) -> None:
    _show(work, upload, upload.choose(work.host.compute, **changes, **split(work)))


def split(work: Workspace) -> dict[str, Any]:
    """The settings that decide which points are held out."""
    settings = work.project.settings
    return {"validation_fraction": settings.validation_fraction, "seed": settings.seed}


def refit(work: Workspace) -> None:
    """Fisher's axes use the labels, so they must not have seen the points now held out."""
    upload, now = work.upload, split(work)
    if not (upload and upload.selection and upload.selection.dataset == work.project.data):
        return  # The points were edited by hand, or are not this file's.
    if upload.choice.get("fisher") and not now.items() <= upload.choice.items():
        history = work.undo, work.redo  # Settings are not undone, so this is no step either.
        choose(work, upload)
        work.undo, work.redo = history


def describe(work: Workspace) -> Json | None:
    """A file that could not be used, with the means to mend that; or else the file on show."""
    if not (upload := _on_show(work)):
        return None
    table, selection = upload.table, upload.selection
    data = selection.dataset if selection else None
    leaks = selection.leaks if selection else ()
    notes = [*(table.notes if table else ()), *(selection.notes if selection else ())]
    return {
        "name": upload.name,
        "error": upload.error and f"{upload.name}: {upload.error} Your current data is unchanged.",
        "inUse": upload is work.upload_in_use,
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


def _on_show(work: Workspace) -> "Upload | None":
    if work.project.page in ("lessons", "lectures"):
        return None
    on_show = work.upload if work.project.page == "data" else work.upload_in_use
    return work.failed_upload or on_show


def _show(work: Workspace, upload: "Upload", data: Dataset | None) -> None:
    if data is None:
        work.failed_upload = None if upload is work.upload else upload
        return
    now = work.snapshot
    same_file = upload is work.upload and (now.origin or {}).get("file") == upload.fingerprint
    if same_file and now.own and now.data.fingerprint not in upload.origins:
        work.notify(
            "The points were read afresh from the file. Your edits by hand stay as "
            f"“{work.data_name}” in the Data menu, and Undo brings them back."
        )
    is_new, work.upload, work.failed_upload = upload is not work.upload, upload, None
    work.displaced = None if is_new else work.displaced
    # Other columns of a sheet replace its dataset. Another sheet, or a blend, is another dataset.
    ways = [words for name, words in _WAYS.items() if upload.choice.get(name)]
    parts = ", ".join([*filter(None, [upload.reading.get("sheet")]), *ways])
    name = f"{upload.name} ({parts})" if parts else upload.name
    work.replace_data(Snapshot(data, origin=upload.origin), name, f"{upload.fingerprint} {parts}")
    if is_new:
        work.play()


def _columns(work: Workspace, upload: "Upload") -> Iterator[Field]:
    """The guess, which reads "Predicting LABEL from X and Y"."""
    if not (table := upload.table):
        return
    blend = next((words for name, words in _BLENDS.items() if upload.choice.get(name)), "")
    axes_named = () if upload.choice.get("features") else (("x", "x column"), ("y", "y column"))
    for name, label in (("label", "Label column"), *axes_named):
        names = table.columns if name == "label" else table.numeric_columns
        menu = Menu(label, entries={column: Option(column) for column in names})
        value, change = upload.columns.get(name), partial(_choose_one, work, upload, name)
        if blend and name != "label":
            axes = upload.selection.dataset.axis_names if upload.selection else (blend, blend)
            yield Field(f"table.{name}", menu, None, locked=True, placeholder=axes[name == "y"])
        else:
            yield Field(f"table.{name}", menu, value, change, placeholder="Choose")


def _remedies(work: Workspace, upload: "Upload") -> Iterator[Field]:
    for at, name in enumerate(upload.selection.label_candidates if upload.selection else ()):
        label = f"No, {name}" if at else f"Yes, {name}"
        yield button(label, partial(choose, work, upload, label=name))
    fits = upload is work.failed_upload and upload.has_columns_of(work.project.data)
    if fits or upload.lacks_label:
        words = f"Has the model that is trained on {work.data_name} give each row a class."
        yield button("Classify these rows", partial(new_rows.take, work, upload), words)
    elif work.displaced and upload is work.upload_in_use:
        known = set(work.project.data.class_names) <= set(work.displaced[0].data.class_names)
        label = "Use it as a test set instead" if known else "Classify its rows instead"
        words = "Goes back to the data from before, and has its model give each row a class."
        yield button(label, partial(_classify_instead, work, upload), words)
    if upload.too_long:
        sample = partial(read, work, upload, sample=SAMPLE_ROWS)
        yield button(f"Read a stratified sample of {SAMPLE_ROWS:,} rows", sample)
    if upload is work.failed_upload:
        yield button(f"Forget {upload.name}", partial(setattr, work, "failed_upload", None))
    elif work.project.page == "data":
        if upload.selection and upload.selection.dataset != work.project.data:
            yield button("Go back to this file's data", partial(choose, work, upload))
    elif upload.is_wide and "data" in work.host.pages and not work.project.data.is_wide:
        words = "The Data page scores all of this table's columns, and shows the best pairs."
        yield button("Best pairs", partial(work.go_to, "data"), words)


def _details(work: Workspace, upload: "Upload") -> Iterator[Field]:
    def switch(name: str, label: str, usual: bool, words: str) -> Field:
        change = partial(_choose_one, work, upload, name)
        return Field(f"table.{name}", Switch(label, words), upload.choice.get(name, usual), change)

    def override(name: str, label: str, options: dict[str, Any]) -> Field:
        values, now = {_DETECT: None, **options}, upload.reading.get(name)
        now = "utf-16" if now == "utf-16-le" else now  # As a browser may still have it stored.
        entries = {words: Option(words) for words in values}
        words_for = {value: words for words, value in options.items()}
        if now is None and (guess := words_for.get(getattr(upload.table, name, None))):
            entries[_DETECT] = Option(f"{guess}, guessed")
        menu, chosen = Menu(label, entries=entries), words_for.get(now, _DETECT)
        return Field(
            f"table.{name}", menu, chosen, lambda w: read(work, upload, **{name: values[w]})
        )

    selection, choice = upload.selection, upload.choice
    if len(upload.sheets) > 1:
        yield override("sheet", "Sheet", {f"“{name}”": name for name in upload.sheets})
    if upload.table and upload.table.joinable_sheets:
        joining = Switch(
            "Each sheet is a class", "Joins the sheets, with their names as the label."
        )
        join = lambda on: read(work, upload, join_sheets=on, sheet=None)  # noqa: E731
        yield Field("table.join_sheets", joining, upload.table.sheets_joined, join)
    for name, (label, values) in _OVERRIDES.items():
        if not (upload.sheets and name in ("separator", "encoding")):
            yield override(name, label, values)
    if upload.is_wide or any(map(choice.get, _BLENDS)):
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


def _choose_one(work: Workspace, upload: "Upload", name: str, value: Any) -> None:
    choose(work, upload, **{name: value})
