"""The points as an editable grid and a form: the keyboard's way to draw."""

from functools import partial

import pandas as pd
import streamlit as st

from core import Dataset
from core.data import editing
from core.typed import read_number

from ...server import sessions
from ...widgets import text
from ...widgets.binding import action
from ...widgets.grid import editable


def grid(data: Dataset) -> None:
    def change(rows: pd.DataFrame) -> Dataset:
        changed = editing.from_rows(data, rows[["x", "y"]], rows["class"].tolist())
        sessions.work().edit_data(changed)
        return changed

    editable(
        "grid",
        data,
        _rows,
        change,
        dict(zip("xy", data.axis_names, strict=True)),
        num_rows="dynamic",
        hide_index=True,
        height=300,
        alt="The points, one a row: x, y and class",
    )


def add_form(data: Dataset) -> None:
    """One point at a time, with plain fields that any screen reader can follow."""
    names = data.class_names
    class_key = f"new-class-{hash(names)}"  # Other classes get a new menu.

    def add() -> None:
        place = [
            read_number(st.session_state[f"new-{axis}"], f"The new point's “{name}”")
            for axis, name in zip("xy", data.axis_names, strict=True)
        ]
        work, label = sessions.work(), names.index(st.session_state[class_key])
        work.edit_data(editing.add_points(work.project.data, [place], label))

    with (
        st.form("add-point", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        for axis, name in zip("xy", data.axis_names, strict=True):
            st.text_input(text.markdown(name), "0", key=f"new-{axis}", autocomplete="off")
        st.selectbox("Class", names, key=class_key)
        st.form_submit_button("Add point", on_click=action(add), disabled=not names)


def undo_and_redo() -> None:
    work = sessions.work()
    for label, stack, redo in (("Undo", work.undo, False), ("Redo", work.redo, True)):
        st.button(
            label,
            icon=f":material/{label.lower()}:",
            on_click=action(partial(work.undo_or_redo, redo)),
            disabled=not stack,
        )


def _rows(data: Dataset) -> pd.DataFrame:
    names = pd.array([data.class_names[k] for k in data.labels], dtype="str")
    return pd.DataFrame({"x": data.points[:, 0], "y": data.points[:, 1], "class": names})
