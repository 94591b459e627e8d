"""The controls that bring a table in."""

from functools import partial
from typing import Any

import streamlit as st

from core import InputError
from core.data.sampling import stratified_sample
from core.limits import MAX_ROWS
from player.workspace import Snapshot

from ..visit import importing, state
from ..visit.upload import Upload
from ..widgets import text
from ..widgets.binding import Widget, action, bound
from ..widgets.files import file_box

SAMPLE_ROWS = 5000
# At up to three bytes each, these leave room in the 25 MB that Streamlit allows all widgets.
MOST_PASTED = 5_000_000
_FORMATS = "CSV, TSV, text, .xlsx, .xls, .ods, ARFF, Orange's .tab, LIBSVM or JSON records"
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


def quick() -> None:
    """The Playground's short form."""
    uploader()
    work = state.current()
    if work.upload and work.upload.is_wide and not work.failed_upload:
        st.button(
            "See what two columns leave out",
            icon=":material/grid_view:",
            on_click=action(lambda: work.go_to("data")),
            help="The Data page scores all of this table's columns, and shows the best pairs.",
        )
    files()
    st.caption("The Data page has a preview, and takes pasted cells.")


def files() -> None:
    """A file that could not be used, with the means to mend that; then the file in use."""
    work = state.current()
    if failed := work.failed_upload:
        with st.container(border=True):
            _report(failed)
            _sheet(failed)
            _columns(failed)
            _overrides(failed)
            st.button("Forget this file", on_click=action(_forget_failure))
    if work.upload:
        _sheet(work.upload)
        _columns(work.upload)
        _report(work.upload)
        if not failed:
            _overrides(work.upload)


def _forget_failure() -> None:
    state.current().failed_upload = None


def uploader() -> None:
    file_box(
        "Table of points",
        "table_file",
        importing.take,
        f"{_FORMATS}, with two columns of numbers and one of labels. The content decides "
        f"how it is read, whatever its name. Up to {MAX_ROWS:,} rows.",
    )


def paste_box() -> None:
    def receive() -> None:
        if not (cells := st.session_state["pasted"]).strip():
            raise InputError(
                f"The box is empty. Paste up to {MOST_PASTED:,} characters, or upload a file."
            )
        importing.take(cells, "Pasted cells")

    with st.form("paste", border=False):
        st.text_area(
            "Cells copied from a spreadsheet",
            key="pasted",
            height=110,
            max_chars=MOST_PASTED,
            placeholder=f"Up to {MOST_PASTED:,} characters. Upload more than that as a file.",
        )
        st.form_submit_button("Use these cells", on_click=action(receive))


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
            lambda new: importing.choose(upload, **{name: new}),
            **more,
        )

    with st.container(horizontal=True):
        for axis in "xy":
            field(
                st.selectbox,
                f"{axis} column",
                axis,
                options=table.numeric_columns,
                disabled=any(upload.choice.get(blend) for blend in ("components", "fisher")),
                help="The suggestion is the pair of columns that separates the classes best.",
            )
        field(st.selectbox, "Label column", "label", options=table.columns, help="The classes.")
    if upload.is_wide or upload.choice.get("components") or upload.choice.get("fisher"):
        mix = "The two blends of all numeric columns along which the rows differ most."
        field(st.toggle, "Use the first two principal components", "components", False, help=mix)
        apart = "The two blends along which the classes differ most, fitted to the training points."
        field(st.toggle, "Use Fisher's discriminant axes", "fisher", False, help=apart)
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


def _sheet(upload: Upload) -> None:
    if len(upload.sheets) > 1:
        _override(upload, "Sheet", "sheet", {f"“{name}”": name for name in upload.sheets})


def _overrides(upload: Upload) -> None:
    with st.container(horizontal=True):
        for name, (label, values) in _OVERRIDES.items():
            if not (upload.sheets and name in ("separator", "encoding")):
                _override(upload, label, name, values)


def _override(upload: Upload, label: str, name: str, options: dict[str, Any]) -> None:
    values = {_DETECT: None, **options}
    now = upload.reading.get(name)
    if (name, now) == ("encoding", "utf-16-le"):  # As a browser may still have it stored.
        now = "utf-16"
    bound(
        st.selectbox,
        label,
        f"reading-{name}-{upload.key}",
        next(words for words, value in values.items() if value == now),
        lambda words: importing.read(upload, **{name: values[words]}),
        options=list(values),
        filter_mode=None,
        help="Set this if the preview looks wrong.",
    )


def _report(upload: Upload) -> None:
    """What was read, what was left out, and why; or why nothing was."""
    selection = upload.selection
    if selection is None:
        st.error(text.markdown(f"{upload.name}: {upload.error} Your current data is unchanged."))
        if upload.too_long and upload.table is None:
            sample = action(partial(importing.read, upload, sample=SAMPLE_ROWS))
            st.button(f"Read a stratified sample of {SAMPLE_ROWS:,} rows", on_click=sample)
    else:
        data = selection.dataset
        st.success(
            text.markdown(
                f"Read {len(data):,} points in {data.n_classes} classes from {upload.name}."
            )
        )
        if data != state.project().data:
            again = action(partial(importing.choose, upload))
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
