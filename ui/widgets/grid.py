"""An editable grid that shows a value of the project and changes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from core import InputError
from core.data.editing import typed_rows
from core.typed import show_number

from .binding import callback

T = TypeVar("T")
_MOST_FAULTS = 3


@dataclass
class _Grid:
    """Streamlit keeps a grid's edits relative to the rows that it began with. So the grid holds on
    to those for as long as the value is its own doing, which also keeps the cursor in its cell.
    """

    version: int
    rows: pd.DataFrame
    shown: pd.DataFrame
    value: Any  # What the rows and the edits so far stand for. None once `change` refuses.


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
        rows, faults = edited(grid.rows, st.session_state[key], labels)
        grid.value = change(rows)
        if faults:  # The grid stays as it was typed, so that the cell can be corrected in place.
            raise InputError(" ".join(faults[:_MOST_FAULTS]))

    numeric = _numeric_columns(grid.rows)
    columns = {
        column: st.column_config.TextColumn(label, alignment="right" if column in numeric else None)
        for column, label in labels.items()
    }
    st.data_editor(grid.shown, key=key, on_change=callback(apply), column_config=columns, **more)


def edited(
    rows: pd.DataFrame, edits: st.typing.DataEditorState, labels: Mapping[str, str]
) -> tuple[pd.DataFrame, list[str]]:
    """The rows after a grid's edits, and a message for each cell that cannot be read."""
    values, faults = typed_rows(
        [dict(zip(labels, row, strict=True)) for row in rows.to_numpy(dtype=object).tolist()],
        labels,
        _numeric_columns(rows),
        {int(row): cells for row, cells in edits["edited_rows"].items()},
        edits["added_rows"],
        edits["deleted_rows"],
    )
    return pd.DataFrame(values, columns=rows.columns, dtype=object), faults


def _numeric_columns(rows: pd.DataFrame) -> list[str]:
    return list(rows.select_dtypes("number").columns)
