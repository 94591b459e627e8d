"""One column of a program's own values, as the cells of a dataset: numbers or categories."""

import math
import warnings
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..errors import InputError
from ..phrases import counted, encodable, listed, quoted
from .groups import ALONE
from .labelling import class_name, declared_names, folded, in_order, is_gap

# For each column, its values if it holds categories, or None if it holds numbers.
Categories = tuple[tuple[str, ...] | None, ...]

# The cell of a new row whose category is not among those of its column.
UNKNOWN_CATEGORY = -1.0
# A column of numbers may hold this share of other cells, such as "n.d.", which are then gaps.
_MOST_STRAYS = 0.05


def read_column(values: Any, name: Hashable) -> tuple[Floats, tuple[str, ...] | None]:
    """The cells, and the categories if the column holds those and not numbers.

    >>> read_column(["m", None, "f"], "sex")
    (array([ 1., nan,  0.]), ('f', 'm'))
    """
    array = _as_array(values, name)
    declared = declared_names(values)
    if not declared and not _is_true_or_false(array):
        numbers = _mostly_numbers(array, name)
        if numbers is not None:
            return numbers, None
    texts = _texts(array)
    used = set(texts) - {""}
    names = list(dict.fromkeys(map(_text, declared))) or in_order(used)
    positions = {text: float(position) for position, text in enumerate(names)}
    return np.array([positions.get(text, math.nan) for text in texts]), tuple(names)


def read_groups(values: Any) -> Ints:
    """A number for each value, of whatever kind. A row with a gap is in no group.

    >>> read_groups(["ann", "bo", None, "ann "]).tolist()
    [0, 1, -1, 0]
    """
    numbers: dict[str, int] = {}
    texts = _texts(np.asarray(values, dtype=object))
    found = [numbers.setdefault(text, len(numbers)) if text else ALONE for text in texts]
    return np.array(found, dtype=np.int64)


def as_numbers(values: Any, name: Hashable) -> Floats:
    """The cells of a column that must hold numbers, with NaN for a gap."""
    numbers = _mostly_numbers(_as_array(values, name), name)
    if numbers is None:
        raise InputError(
            f"The column {name!r} holds something other than numbers. "
            "Convert it, or choose another."
        )
    return numbers


def as_categories(values: Any, name: Hashable, categories: Sequence[str]) -> Floats:
    """Each value's position among the categories. Case, blanks and 1 for 1.0 make no difference.

    >>> as_categories(["Male ", "other", None], "sex", ["female", "male"]).tolist()
    [1.0, -1.0, nan]
    """
    exact = {text: float(position) for position, text in enumerate(categories)}
    loose = {_loosely(text): position for text, position in reversed(exact.items())}
    texts = _texts(_as_array(values, name))
    cells = {
        text: exact.get(text, loose.get(_loosely(text), UNKNOWN_CATEGORY)) for text in set(texts)
    }
    return np.array([cells[text] if text else math.nan for text in texts])


def _as_array(values: Any, name: Hashable) -> NDArray[Any]:
    array = np.asarray(values, dtype=object if isinstance(values, list) else None)
    # NumPy would make numbers of dates, and each date would be a category of its own.
    objects = array.tolist() if array.dtype == object else []
    has_dates = any(hasattr(value, "isoformat") and not is_gap(value) for value in objects)
    if array.dtype.kind in "mMc" or has_dates:
        raise InputError(
            f"The column {name!r} holds something other than numbers or categories. "
            "Convert it, or choose another."
        )
    return array


def _is_true_or_false(array: NDArray[Any]) -> bool:
    if array.dtype == object:
        return any(isinstance(value, bool | np.bool_) for value in array)
    return array.dtype.kind == "b"


def _mostly_numbers(array: NDArray[Any], name: Hashable) -> Floats | None:
    """None if more than a few cells are neither numbers nor gaps."""
    try:
        return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        texts = _texts(array)
    numbers = {text: _number(text) for text in set(texts)}
    strays = [text for text in texts if text and numbers[text] is None]
    if len(strays) > _MOST_STRAYS * (len(texts) - texts.count("")):
        return None
    if strays:
        examples = listed([quoted(text) for text in dict.fromkeys(strays)])
        warnings.warn(
            f"The column {name!r} holds numbers, but for {counted(len(strays), 'cell')}: "
            f"{examples}. Each of those counts as a gap.",
            stacklevel=4,
        )
    return np.array([numbers[text] for text in texts], dtype=np.float64)


def _texts(array: NDArray[Any]) -> list[str]:
    return [_text(value) for value in array.tolist()]


def _text(value: object) -> str:
    """Empty for a gap."""
    return encodable(class_name(value).strip())


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None


def _loosely(text: str) -> float | str:
    number = _number(text)
    return folded(text) if number is None or math.isnan(number) else number
