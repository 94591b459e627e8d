"""The points as an editable grid: the keyboard's way to draw."""

import pandas as pd
import streamlit as st

from core import Dataset, editing

from . import state, text
from .widgets import action

_COLUMNS = ("x", "y", "class")


def editor(data: Dataset) -> None:
    # Streamlit keeps a grid's edits relative to the rows that it began with. So the grid holds on
    # to those for as long as the data is its own doing, which also keeps the cursor in its cell.
    start, latest, version = st.session_state.get("grid-rows", (data, None, 0))
    if data != latest or f"grid-{version}" not in st.session_state:
        start, version = data, version + 1
    st.session_state["grid-rows"] = start, data, version
    key = f"grid-{version}"

    def apply() -> None:
        rows = _edited(_frame(start), st.session_state[key])
        changed = editing.from_rows(data, rows[["x", "y"]], rows["class"].tolist())
        state.current().set_data(changed)
        st.session_state["grid-rows"] = start, changed, version

    numbers = {
        axis: st.column_config.NumberColumn(name, required=True, format="plain")
        for axis, name in zip("xy", data.axis_names, strict=True)
    }
    st.data_editor(
        _frame(start),
        key=key,
        on_change=action(apply),
        num_rows="dynamic",
        hide_index=True,
        height=330,
        alt="The points, one a row: x, y and class",
        column_config={
            **numbers,
            "class": st.column_config.TextColumn("class", required=True, max_chars=100),
        },
    )


def add_form(data: Dataset) -> None:
    """One point at a time, with plain fields that any screen reader can follow."""

    def add() -> None:
        x, y, label = (st.session_state[f"new-{name}"] for name in _COLUMNS)
        work = state.current()
        work.set_data(editing.add_points(work.project.data, [(x, y)], label))

    with (
        st.form("add-point", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        for axis, name in zip("xy", data.axis_names, strict=True):
            st.number_input(
                text.markdown(name), key=f"new-{axis}", value=0.0, step=1.0, format="%g"
            )
        names = data.class_names
        st.selectbox("Class", range(len(names)), key="new-class", format_func=names.__getitem__)
        st.form_submit_button("Add point", on_click=action(add), disabled=not names)


def _frame(data: Dataset) -> pd.DataFrame:
    names = pd.array([data.class_names[k] for k in data.labels], dtype="str")
    return pd.DataFrame({"x": data.points[:, 0], "y": data.points[:, 1], "class": names})


def _edited(rows: pd.DataFrame, edits: st.typing.DataEditorState) -> pd.DataFrame:
    """The rows after a grid's edits, less any that are not yet filled in."""
    rows = rows.astype(object)
    for row, cells in edits["edited_rows"].items():
        for column, value in cells.items():
            rows.loc[int(row), column] = value
    added = pd.DataFrame(edits["added_rows"], columns=list(_COLUMNS), dtype=object)
    rows = pd.concat([rows.drop(index=edits["deleted_rows"]), added]).dropna()
    return rows[rows["class"].str.strip() != ""]
