"""An editable grid that shows a value of the project and changes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from core import InputError
from core.typed import read_number, show_number

from .binding import action

T = TypeVar("T")


@dataclass
class _Grid:
    """Streamlit keeps a grid's edits relative to the rows that it began with. So the grid holds on
    to those for as long as the value is its own doing, which also keeps the cursor in its cell.
    """

    version: int
    rows: pd.DataFrame
    shown: pd.DataFrame
    value: Any  # What the rows and the edits so far stand for. None once an edit is refused.


def editable(
    name: str,
    value: T,
    to_rows: Callable[[T], pd.DataFrame],
    change: Callable[[pd.DataFrame], T],
    headings: Mapping[str, str] | None = None,
    **more: Any,
) -> None:
    """`change` takes the edited rows, stores the value that they mean, and returns it.

    Every cell is text, which we read ourselves: Streamlit's number cells misread .25 and 1,5.
    """
    grid: _Grid | None = st.session_state.get(name)
    if not grid or grid.value != value or f"{name}-{grid.version}" not in st.session_state:
        rows = to_rows(value)
        numbers = {c: rows[c].map(show_number).astype("str") for c in _numeric_columns(rows)}
        grid = _Grid(grid.version + 1 if grid else 1, rows, rows.assign(**numbers), value)
        st.session_state[name] = grid
    key = f"{name}-{grid.version}"
    labels = {column: column for column in grid.rows.columns} | dict(headings or {})

    def apply() -> None:
        grid.value = None
        grid.value = change(edited(grid.rows, st.session_state[key], labels))

    numeric = _numeric_columns(grid.rows)
    columns = {
        column: st.column_config.TextColumn(label, alignment="right" if column in numeric else None)
        for column, label in labels.items()
    }
    st.data_editor(grid.shown, key=key, on_change=action(apply), column_config=columns, **more)


def edited(
    rows: pd.DataFrame, edits: st.typing.DataEditorState, labels: Mapping[str, str]
) -> pd.DataFrame:
    """The rows after a grid's edits. A new row waits until all of its cells are filled."""
    numeric = _numeric_columns(rows)

    def read(text: Any, column: str, row: int) -> str | float:
        cell = f"“{labels[column]}” in row {row + 1}"
        if not (text := str(text or "").strip()):
            raise InputError(f"{cell} cannot be empty, so it has been put back.")
        return read_number(text, cell) if column in numeric else text

    rows = rows.reset_index(drop=True).astype(object)
    for row, cells in edits["edited_rows"].items():
        for column, text in cells.items():
            rows.loc[int(row), column] = read(text, column, int(row))
    rows = rows.drop(index=edits["deleted_rows"])
    added = [
        [read(cells[column], column, row) for column in rows.columns]
        for row, cells in enumerate(edits["added_rows"], start=len(rows))
        if all(cells.get(column) for column in rows.columns)
    ]
    return pd.concat([rows, pd.DataFrame(added, columns=rows.columns, dtype=object)])


def _numeric_columns(rows: pd.DataFrame) -> list[str]:
    return list(rows.select_dtypes("number").columns)
