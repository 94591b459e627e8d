"""Columns of another library's data frame, found by name."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, as_points
from ..errors import InputError
from ..phrases import listed, quoted
from .labelling import folded, is_gap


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


def numbers(frame: Any, names: Sequence[Hashable]) -> Floats:
    """(rows, names), with NaN for a gap."""
    _check_names(frame, names)
    return np.column_stack([_numbers(np.asarray(frame[name]), name) for name in names])


def _numbers(values: NDArray[Any], name: Hashable) -> Floats:
    if values.dtype == object:
        values = np.where([is_gap(value) for value in values], np.nan, values)
    try:
        if values.dtype.kind not in "mMc":  # NumPy would make numbers of dates, too.
            return values.astype(np.float64)
    except (TypeError, ValueError):
        pass
    raise InputError(
        f"The column {name!r} holds something other than numbers. Convert it, or choose another."
    )


def points_by_name(points: Any, axes: Sequence[str]) -> Floats:
    """A column for each axis. A frame's are found by name, and an array's are taken in order."""
    if hasattr(points, "iloc") and points.ndim == 1:  # One row of a pandas frame.
        points = points.to_frame().T
    if (headings := _headings(points)) is not None:
        places = positions(axes, headings, "The model's features", "the frame's columns")
        if places is not None:
            points = numbers(points, [headings[place] for place in places])
    return as_points(points, len(axes))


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
