"""The controls that bring a table in."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core import Dataset, InputError, load_project
from core.data.sampling import stratified_sample
from core.limits import MAX_FILE_BYTES, MAX_ROWS
from core.project.file import is_project_file
from player.workspace import Snapshot

from ..visit import state
from ..visit.upload import Upload
from ..widgets import text
from ..widgets.binding import Widget, action, bound

SAMPLE_ROWS = 5000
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
            "UTF-16": "utf-16-le",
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


def quick() -> None:
    """The Playground's short form."""
    uploader()
    files()
    st.caption("The Data page has a preview, and takes pasted cells.")


def files() -> None:
    """A file that could not be used, with the means to mend that; then the file in use."""
    work = state.current()
    if failed := work.failed_upload:
        with st.container(border=True):
            _report(failed)
            _columns(failed)
            _overrides(failed)
            st.button("Forget this file", on_click=action(_forget_failure))
    if work.upload:
        _columns(work.upload)
        _report(work.upload)
        if not failed:
            _overrides(work.upload)


def _forget_failure() -> None:
    state.current().failed_upload = None


def uploader() -> None:
    def receive() -> None:
        if file := st.session_state["table_file"]:
            take(file.getvalue(), file.name)

    st.file_uploader(
        "Table of points",
        key="table_file",
        on_change=action(receive),
        max_upload_size=MAX_FILE_BYTES >> 20,
        help=f"CSV, TSV, text, .xlsx or ARFF, with two columns of numbers and one of labels. "
        f"Up to {MAX_ROWS:,} rows.",
    )


def paste_box() -> None:
    with st.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet", key="pasted", height=110)
        read = action(lambda: take(st.session_state["pasted"], "Pasted cells"))
        st.form_submit_button("Use these cells", on_click=read)


def take(raw: bytes | str, name: str) -> None:
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"The file is over {MAX_FILE_BYTES >> 20} MB. Keep fewer columns or rows.")
    if isinstance(raw, bytes) and is_project_file(raw):
        state.current().open(load_project(raw), name)
        return
    upload = Upload(raw, name)
    _reread(upload, upload.read)


def _reread(upload: Upload, read: Callable[[], Dataset | None]) -> None:
    """Put on the stage what `read` makes of a file, if it makes anything."""
    work = state.current()
    same_file = upload is work.upload and (work.origin or {}).get("file") == upload.fingerprint
    untouched = same_file and work.project.data.fingerprint in upload.selected
    data = read()
    if data is None:
        if upload is not work.upload:
            work.failed_upload = upload
        return
    if same_file and not untouched and work.own in work.shelf.entries:
        name = work.shelf.names()[work.own]
        work.notices = [
            f"The points were read afresh from the file. Your edits by hand stay as “{name}” in "
            "the Data menu, and Undo brings them back."
        ]
    work.upload, work.failed_upload = upload, None
    # Trying other columns adds nothing to the shelf, unless there are edits to keep.
    new = Snapshot(data, own=work.own if untouched else None, origin=upload.origin)
    work.replace_data(new, upload.name)


def _columns(upload: Upload) -> None:
    table = upload.table
    if table is None:
        return

    def field(widget: Widget, label: str, name: str, default: Any = None, **more: Any) -> None:
        value = upload.choice.get(name, default)
        bound(
            widget,
            label,
            f"column-{name}-{upload.key}",
            value,
            lambda new: _reread(upload, lambda: upload.choose(**{name: new})),
            **more,
        )

    with st.container(horizontal=True):
        for axis in "xy":
            field(
                st.selectbox,
                f"{axis} column",
                axis,
                options=table.numeric_columns,
                disabled=upload.choice.get("components", False),
                help="The suggestion is the pair of columns that separates the classes best.",
            )
        field(st.selectbox, "Label column", "label", options=table.columns, help="The classes.")
    if len(set(table.numeric_columns) - {upload.choice.get("label")}) > 2:
        mix = "The two blends of all numeric columns along which the rows differ most."
        field(st.toggle, "Use the first two principal components", "components", False, help=mix)
    selection = upload.selection
    if (selection and selection.mergeable) or "merge_labels" in upload.choice:
        same = "Switch off to keep “Cat” and “cat ” as two classes."
        field(
            st.toggle, "Merge labels that differ in case or blanks", "merge_labels", True, help=same
        )
    if (selection and selection.ambiguous_na) or "na_is_class" in upload.choice:
        gap = "Off, rows with a label such as NA are dropped as gaps."
        reading = bool(selection and selection.na_is_class)
        field(st.toggle, "Labels such as NA are a class", "na_is_class", reading, help=gap)


def _overrides(upload: Upload) -> None:
    def field(label: str, name: str, values: dict[str, Any]) -> None:
        now = upload.reading.get(name)
        bound(
            st.selectbox,
            label,
            f"reading-{name}-{upload.key}",
            next(words for words, value in values.items() if value == now),
            lambda words: _reread(upload, lambda: upload.read(**{name: values[words]})),
            options=list(values),
            filter_mode=None,
            help="Set this if the preview looks wrong.",
        )

    with st.container(horizontal=True):
        for name, (label, values) in _OVERRIDES.items():
            field(label, name, {_DETECT: None, **values})
        sheets = upload.table.sheets if upload.table else ()
        if len(sheets) > 1 or upload.reading.get("sheet"):
            named = {f"“{name}”": name for name in (*sheets, upload.reading.get("sheet")) if name}
            field("Sheet", "sheet", {_DETECT: None, **named})


def _report(upload: Upload) -> None:
    """What was read, what was left out, and why; or why nothing was."""
    selection = upload.selection
    if selection is None:
        st.error(text.markdown(f"{upload.name}: {upload.error} Your current data is unchanged."))
        if upload.too_long and upload.table is None:
            sample = action(lambda: _reread(upload, lambda: upload.read(sample=SAMPLE_ROWS)))
            st.button(f"Read a stratified sample of {SAMPLE_ROWS:,} rows", on_click=sample)
    else:
        data = selection.dataset
        st.success(
            text.markdown(
                f"Read {len(data):,} points in {data.n_classes} classes from {upload.name}."
            )
        )
        if data != state.project().data:
            again = action(lambda: _reread(upload, lambda: data))
            st.button("Go back to this file's data", on_click=again)
    notes = [*(upload.table.notes if upload.table else ()), *(selection.notes if selection else ())]
    if notes:
        st.info("\n\n".join(map(text.markdown, notes)))


def summary() -> None:
    """The size of the user's own data, and a way to cut it down."""
    project = state.project()
    data = project.data
    if project.recipe is None:
        st.caption(f"{len(data):,} points in {data.n_classes} classes.")
    if len(data) > SAMPLE_ROWS:
        st.button(
            f"Keep a stratified sample of {SAMPLE_ROWS:,}",
            on_click=action(_keep_sample),
            help="Trains faster, and keeps the classes' proportions. Undo brings the rest back.",
        )


def _keep_sample() -> None:
    work = state.current()
    data = work.project.data
    sample = data.subset(stratified_sample(data.labels, SAMPLE_ROWS))
    work.replace_data(
        Snapshot(sample), f"{work.shelf.names().get(work.own or '', 'Data')}, sampled"
    )
