"""An editable grid that shows a value of the project and changes it."""

from collections.abc import Callable
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from .binding import action

T = TypeVar("T")


def editable(
    name: str,
    value: T,
    to_frame: Callable[[T], pd.DataFrame],
    change: Callable[[pd.DataFrame], T],
    **more: Any,
) -> None:
    """`change` takes the edited rows, stores the value that they mean, and returns it."""
    # Streamlit keeps a grid's edits relative to the rows that it began with. So the grid holds on
    # to those for as long as the value is its own doing, which also keeps the cursor in its cell.
    start, latest, version = st.session_state.get(name, (value, None, 0))
    if value != latest or f"{name}-{version}" not in st.session_state:
        start, version = value, version + 1
    st.session_state[name] = start, value, version
    key, frame = f"{name}-{version}", to_frame(start)

    def apply() -> None:
        st.session_state[name] = start, change(edited(frame, st.session_state[key])), version

    st.data_editor(frame, key=key, on_change=action(apply), **more)


def edited(rows: pd.DataFrame, edits: st.typing.DataEditorState) -> pd.DataFrame:
    """The rows after a grid's edits. An emptied cell keeps its value; an unfinished row waits."""
    rows = rows.reset_index(drop=True).astype(object)
    for row, cells in edits["edited_rows"].items():
        for column, value in cells.items():
            if value is not None:
                rows.loc[int(row), column] = value
    added = pd.DataFrame(edits["added_rows"], columns=rows.columns, dtype=object)
    return pd.concat([rows.drop(index=edits["deleted_rows"]), added.dropna()])
