"""Opening a file, and the controls that say how a table becomes points."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from core import InputError, load_project
from core.controls import Menu, Switch
from core.lectures.lecture import is_lecture_file
from core.limits import MAX_FILE_BYTES
from core.project.file import is_project_file

from ..scenes.packing import Json
from . import lectures, new_rows
from .fields import Field, Option, button, described
from .host import Pending
from .snapshot import Snapshot
from .upload import File, Upload
from .work import Workspace

if TYPE_CHECKING:
    from .opened import Opened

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
    from .opened import has_columns_of  # It loads the table reader.

    upload, before = Upload(File(name, raw)), work.snapshot
    earlier = work.new_rows if classify else work.upload
    work.host.admit(upload.file, name, len(raw), replacing=earlier and earlier.file)
    try:
        if classify:
            new_rows.take(work, upload)
            return
        opened = work.opened(upload)
    except Pending:
        work.arriving = bytearray(raw)  # The action will be sent again, but not the file.
        raise
    _show(work, opened, is_new=True)
    if opened.dataset not in (None, before.data) and has_columns_of(opened.table, before.data):
        work.displaced = before, earlier


def hold_files(work: Workspace) -> None:
    """Ask for the tables of the open files, on show or not. It may raise `Pending`.

    A host keeps a result for as long as each answer asks for it, so no file is read twice.
    """
    for upload in filter(None, (work.upload, work.failed_upload)):
        work.opened(upload)
    if work.new_rows:
        from .opened import table_to_classify

        with suppress(InputError):
            table_to_classify(work.host, work.new_rows, work.project.data)


def _classify_instead(work: Workspace, upload: Upload) -> None:
    """The file was opened to learn from, but is for the model of the data that it displaced."""
    from .opened import table_to_classify

    assert work.displaced is not None
    before, earlier = work.displaced
    # Any wait for these comes now, before something has changed.
    table_to_classify(work.host, upload, before.data)
    if earlier:
        work.opened(earlier)
    work.upload, work.displaced = earlier, None
    work.replace_data(before)
    new_rows.take(work, upload)


def reopen(work: Workspace, saved: Snapshot) -> None:
    """One of the user's datasets. Its columns can be changed only while its file is held."""
    upload, kept = work.upload, work.datasets.by_id.get(saved.own or "")
    if upload and (origin := _origins(work).get(saved.data.fingerprint)):
        work.upload = upload.with_origin(origin)
        saved = saved._replace(origin=origin)
    elif kept and kept.source:
        work.notify(f"To choose other columns of “{kept.name}”, open its file again.")
    work.replace_data(saved)


def _origins(work: Workspace) -> dict[str, Json]:
    """How each dataset so far was made of the last file, by the dataset's fingerprint."""
    if not (upload := work.upload):
        return {}
    file, data = upload.file.fingerprint, work.opened(upload).dataset
    earlier = {key: origin for key, origin in work.origins.items() if origin["file"] == file}
    return earlier if data is None else earlier | {data.fingerprint: upload.origin}


def read(work: Workspace, upload: Upload, **overrides: Any) -> None:
    _show(work, work.opened(upload.read(**overrides)), is_new=upload is work.failed_upload)


def choose(work: Workspace, upload: Upload, **changes: Any) -> None:
    changed = work.opened(upload).choose(**changes, **split(work))
    _show(work, work.opened(changed), is_new=upload is work.failed_upload)


def choose_in_last_file(work: Workspace, **changes: Any) -> None:
    """For a widget's callback, which must not keep the file in memory."""
    if work.upload:
        choose(work, work.upload, **changes)


def split(work: Workspace) -> dict[str, Any]:
    """The settings that decide which points are held out."""
    settings = work.project.settings
    return {"validation_fraction": settings.validation_fraction, "seed": settings.seed}


def refit(work: Workspace) -> None:
    """Fisher's axes use the labels, so they must not have seen the points now held out."""
    upload, now = work.upload, split(work)
    if not (upload and work.opened(upload).dataset == work.project.data):
        return  # The points were edited by hand, or are not this file's.
    if upload.choice.get("fisher") and not now.items() <= upload.choice.items():
        history = work.undo, work.redo  # Settings are not undone, so this is no step either.
        choose(work, upload)
        work.undo, work.redo = history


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


def _on_show(work: Workspace) -> Upload | None:
    if work.project.page in ("lessons", "lectures"):
        return None
    on_show = work.upload if work.project.page == "data" else work.upload_in_use
    return work.failed_upload or on_show


def _show(work: Workspace, opened: "Opened", is_new: bool) -> None:
    """`is_new` says that the file has given no data so far."""
    upload, data = opened.upload, opened.dataset
    if data is None and is_new:
        work.failed_upload = upload
        return
    now, file = work.snapshot, upload.file.fingerprint
    work.origins = {} if is_new else _origins(work)
    work.upload, work.failed_upload = upload, None
    if data is None:
        return
    work.origins[data.fingerprint] = upload.origin
    same_file = not is_new and (now.origin or {}).get("file") == file
    if same_file and now.own and now.data.fingerprint not in work.origins:
        work.notify(
            "The points were read afresh from the file. Your edits by hand stay as "
            f"“{work.data_name}” in the Data menu, and Undo brings them back."
        )
    work.displaced = None if is_new else work.displaced
    # Other columns of a sheet replace its dataset. Another sheet, or a blend, is another dataset.
    ways = [words for name, words in _WAYS.items() if upload.choice.get(name)]
    parts = ", ".join([*filter(None, [upload.reading.get("sheet")]), *ways])
    name = f"{upload.name} ({parts})" if parts else upload.name
    work.replace_data(Snapshot(data, origin=upload.origin), name, f"{file} {parts}")
    if is_new:
        work.play()


def _columns(work: Workspace, upload: Upload) -> Iterator[Field]:
    """The guess, which reads "Predicting LABEL from X and Y"."""
    opened = work.opened(upload)
    if not (table := opened.table):
        return
    blend = next((words for name, words in _BLENDS.items() if upload.choice.get(name)), "")
    axes_named = () if upload.choice.get("features") else (("x", "x column"), ("y", "y column"))
    for name, label in (("label", "Label column"), *axes_named):
        names = table.columns if name == "label" else table.numeric_columns
        menu = Menu(label, entries={column: Option(column) for column in names})
        value, change = opened.columns.get(name), partial(_choose_one, work, upload, name)
        if blend and name != "label":
            axes = opened.selection.dataset.axis_names if opened.selection else (blend, blend)
            yield Field(f"table.{name}", menu, None, locked=True, placeholder=axes[name == "y"])
        else:
            yield Field(f"table.{name}", menu, value, change, placeholder="Choose")


def _remedies(work: Workspace, upload: Upload) -> Iterator[Field]:
    from .opened import has_columns_of

    opened = work.opened(upload)
    for at, name in enumerate(opened.selection.label_candidates if opened.selection else ()):
        label = f"No, {name}" if at else f"Yes, {name}"
        yield button(label, partial(choose, work, upload, label=name))
    fits = upload is work.failed_upload and has_columns_of(opened.table, work.project.data)
    if fits or opened.lacks_label:
        words = f"Has the model that is trained on {work.data_name} give each row a class."
        yield button("Classify these rows", partial(new_rows.take, work, upload), words)
    elif work.displaced and upload is work.upload_in_use:
        known = set(work.project.data.class_names) <= set(work.displaced[0].data.class_names)
        label = "Use it as a test set instead" if known else "Classify its rows instead"
        words = "Goes back to the data from before, and has its model give each row a class."
        yield button(label, partial(_classify_instead, work, upload), words)
    if opened.too_long:
        sample = partial(read, work, upload, sample=SAMPLE_ROWS)
        yield button(f"Read a stratified sample of {SAMPLE_ROWS:,} rows", sample)
    if upload is work.failed_upload:
        yield button(f"Forget {upload.name}", partial(setattr, work, "failed_upload", None))
    elif work.project.page == "data":
        if opened.selection and opened.selection.dataset != work.project.data:
            yield button("Go back to this file's data", partial(choose, work, upload))
    elif opened.is_wide and "data" in work.host.pages and not work.project.data.is_wide:
        words = "The Data page scores all of this table's columns, and shows the best pairs."
        yield button("Best pairs", partial(work.go_to, "data"), words)


def _details(work: Workspace, upload: Upload) -> Iterator[Field]:
    opened = work.opened(upload)

    def switch(name: str, label: str, usual: bool, words: str) -> Field:
        change = partial(_choose_one, work, upload, name)
        return Field(f"table.{name}", Switch(label, words), upload.choice.get(name, usual), change)

    def override(name: str, label: str, options: dict[str, Any]) -> Field:
        values, now = {_DETECT: None, **options}, upload.reading.get(name)
        now = "utf-16" if now == "utf-16-le" else now  # As a browser may still have it stored.
        entries = {words: Option(words) for words in values}
        words_for = {value: words for words, value in options.items()}
        if now is None and (guess := words_for.get(getattr(opened.table, name, None))):
            entries[_DETECT] = Option(f"{guess}, guessed")
        menu, chosen = Menu(label, entries=entries), words_for.get(now, _DETECT)
        return Field(
            f"table.{name}", menu, chosen, lambda w: read(work, upload, **{name: values[w]})
        )

    selection, choice = opened.selection, upload.choice
    if len(opened.sheets) > 1:
        yield override("sheet", "Sheet", {f"“{name}”": name for name in opened.sheets})
    if opened.table and opened.table.joinable_sheets:
        joining = Switch(
            "Each sheet is a class", "Joins the sheets, with their names as the label."
        )
        join = lambda on: read(work, upload, join_sheets=on, sheet=None)  # noqa: E731
        yield Field("table.join_sheets", joining, opened.table.sheets_joined, join)
    for name, (label, values) in _OVERRIDES.items():
        if not (opened.sheets and name in ("separator", "encoding")):
            yield override(name, label, values)
    if opened.is_wide or any(map(choice.get, _BLENDS)):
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


def _choose_one(work: Workspace, upload: Upload, name: str, value: Any) -> None:
    choose(work, upload, **{name: value})
