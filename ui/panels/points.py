"""The points as an editable grid: the keyboard's way to draw."""

import pandas as pd
import streamlit as st

from core import Dataset
from core.data import editing

from ..visit import state
from ..widgets import text
from ..widgets.binding import action
from ..widgets.grid import editable


def editor(data: Dataset) -> None:
    def change(rows: pd.DataFrame) -> Dataset:
        changed = editing.from_rows(data, rows[["x", "y"]], rows["class"].tolist())
        state.current().set_data(changed)
        return changed

    columns = {
        axis: st.column_config.NumberColumn(name, required=True, format="plain")
        for axis, name in zip("xy", data.axis_names, strict=True)
    }
    columns["class"] = st.column_config.TextColumn("class", required=True, max_chars=100)
    editable(
        "grid",
        data,
        _frame,
        change,
        num_rows="dynamic",
        hide_index=True,
        height=300,
        alt="The points, one a row: x, y and class",
        column_config=columns,
    )


def add_form(data: Dataset) -> None:
    """One point at a time, with plain fields that any screen reader can follow."""

    def add() -> None:
        x, y, label = (st.session_state[f"new-{name}"] for name in ("x", "y", "class"))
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
