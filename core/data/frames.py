"""Columns of another library's data frame, found by name."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from ..arrays import Floats, as_points
from ..errors import InputError
from ..phrases import counted, listed, quoted
from .cells import Categories, as_categories, as_numbers, read_column
from .labelling import folded


def column(frame: Any, name: Hashable) -> Any:
    _check_names(frame, [name])
    return frame[name]


def _check_names(frame: Any, names: Sequence[Hashable]) -> None:
    if (headings := _headings(frame)) is None:
        raise InputError(
            f"This needs a data frame, not {type(frame).__name__}. "
            "For arrays, use Dataset.from_arrays(points, labels)."
        )
    for name in names:
        if name not in headings:
            choices = listed([repr(heading) for heading in headings], "or")
            raise InputError(f"There is no column {name!r}. Choose {choices}.")
        if headings.count(name) > 1:
            raise InputError(f"Several columns are named {name!r}. Give each its own name.")


def read_columns(frame: Any, names: Sequence[Hashable]) -> tuple[Floats, Categories]:
    """The cells (rows, names), and each column's categories, as a dataset holds them."""
    _check_names(frame, names)
    cells, categories = zip(*[read_column(frame[name], name) for name in names], strict=True)
    return np.column_stack(cells), categories


def cells_by_name(rows: Any, axes: Sequence[str], categories: Categories, gaps: bool) -> Floats:
    """New rows as cells of a dataset with these columns. `gaps` says whether any are allowed.

    A frame's columns are found by name, and any other rows' are taken in order. An array of floats
    is already cells, as `Dataset.points` is. Anything else gives a category by its value.
    """
    if hasattr(rows, "iloc") and rows.ndim == 1:  # One row of a pandas frame.
        rows = rows.to_frame().T
    places = None
    if (headings := _headings(rows)) is not None:
        places = positions(axes, headings, "The model's features", "the frame's columns")
    is_cells = isinstance(rows, np.ndarray) and rows.dtype.kind == "f"
    if headings is not None and places is not None:
        _check_names(rows, names := [headings[place] for place in places])
        rows = _as_cells([rows[name] for name in names], names, categories)
    elif not is_cells and any(each is not None for each in categories):
        rows = _as_cells(_columns_in_order(rows, axes), axes, categories)
    return as_points(rows, len(axes), gaps)


def _as_cells(columns: Sequence[Any], names: Sequence[Hashable], categories: Categories) -> Floats:
    cells = [
        as_numbers(values, name) if known is None else as_categories(values, name, known)
        for values, name, known in zip(columns, names, categories, strict=True)
    ]
    return np.column_stack(cells)


def _columns_in_order(rows: Any, axes: Sequence[str]) -> list[Any]:
    table = np.array(rows, dtype=object, ndmin=2)
    if not table.size:
        table = table.reshape(0, len(axes))
    if table.shape[1:] != (len(axes),):
        names = listed([quoted(name) for name in axes])
        raise InputError(f"Each row must have {counted(len(axes), 'value')}, for {names}.")
    return list(table.T)


def positions(
    wanted: Sequence[Hashable], offered: Sequence[Hashable], wanted_as: str, offered_as: str
) -> list[int] | None:
    """Where each wanted name is among those offered, or None if names cannot tell.

    Names that agree only in part are refused, in a message that calls them by the last arguments.

    >>> positions(["bill_depth", "mass"], ["kind", "mass", "Bill depth"], "These", "those")
    [2, 1]
    """
    names, others = [str(name) for name in wanted], [str(name) for name in offered]
    if len(set(names)) < len(names):
        return None
    loose = [_loosely(other) for other in others]
    found = [_position(name, others, loose) for name in names]
    places = [place for place in found if place is not None]
    if len(set(places)) == len(names):
        return places
    if len(names) == len(others) and (not places or _numbered(names) or _numbered(others)):
        return None
    missing = [quoted(name) for name, place in zip(names, found, strict=True) if place is None]
    if missing and len(names) > 2:  # Two long lists would hide the difference.
        raise InputError(
            f"{wanted_as} include {listed(missing)}, which {offered_as} lack. Use the same "
            "columns for both, or rename those that are the same."
        )
    raise InputError(
        f"{wanted_as} are {listed([quoted(name) for name in names])}, but {offered_as} are "
        f"{listed([quoted(name) for name in others])}. Use the same columns for both, or rename "
        "those that are the same."
    )


def _position(name: str, others: list[str], loose: list[str]) -> int | None:
    """Exactly, or else apart from case and from the underscores that LightGBM makes of spaces."""
    if name in others:
        return others.index(name)
    key = _loosely(name)
    return loose.index(key) if loose.count(key) == 1 else None


def _loosely(name: str) -> str:
    return folded(name.replace("_", " "))


def _numbered(names: list[str]) -> bool:
    """Whether these are the 0, 1, ... that libraries give to columns with no names."""
    return names == [str(place) for place in range(len(names))]


def _headings(frame: Any) -> list[Hashable] | None:
    headings = getattr(frame, "column_names" if hasattr(frame, "num_columns") else "columns", None)
    return None if headings is None else list(headings)
