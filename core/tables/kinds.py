"""Whether a column holds numbers or categories, or else why it holds neither."""

from typing import Literal

import numpy as np

from ..limits import MAX_CATEGORIES
from . import traits
from .columns import Column
from .raw import Role
from .texts import picked

Kind = Literal["number", "category"]

# Up to this many values are categories, even in a table so short that they hardly repeat.
_FEW_VALUES = 12
# Whole numbers with up to this many values may be codes for categories, if the user says so.
_MOST_CODES = 100
# Cells of text that a column of numbers may hold: this share, or any share of a few words.
_STRAY_SHARE, _STRAY_WORDS = 0.1, 3
# In a column of few values, text that is commoner than this is one of them, such as "3+".
_SLIP_SHARE = 0.02
_WORDS_IN_PROSE = 4


def kind_of(column: Column) -> Kind:
    """How the column is read unless the user says otherwise."""
    if column.role in (Role.CATEGORY, Role.CLASS):
        return "category"
    if column.is_numeric or column.role == Role.NUMBER:
        return "number"
    if not column.is_mostly_numeric:
        return "category"
    if traits.distinct(column) <= _FEW_VALUES:
        are_slips = column.n_faults <= max(1, _SLIP_SHARE * column.n_filled)
        return "number" if are_slips or not traits.repeats(column) else "category"
    are_few = column.n_faults <= _STRAY_SHARE * column.n_filled
    return "number" if are_few or column.faults.sum() <= _STRAY_WORDS else "category"


def possible_kinds(column: Column) -> tuple[Kind, ...]:
    """The usual one first, and then the other if that makes sense too."""
    if kind_of(column) == "category":
        return ("category", "number") if column.is_mostly_numeric else ("category",)
    most = _FEW_VALUES if (column.numbers % 1 > 0).any() else _MOST_CODES
    are_codes = 2 <= traits.distinct(column) <= most and traits.repeats(column)
    return ("number", "category") if are_codes else ("number",)


def why_no_categories(column: Column) -> str:
    """What a column of text holds in place of categories, to follow the word "it"; or else ""."""
    if column.role == Role.CATEGORY:
        return ""
    if traits.is_date(column):
        return "holds dates or times"
    n_values = traits.distinct(column)
    if n_values <= _FEW_VALUES:
        hardly_repeat = n_values == column.n_filled > 4
    else:
        hardly_repeat = 2 * n_values > column.n_filled
    if hardly_repeat and "name" in traits.words(column):
        return "holds names"
    if hardly_repeat and _is_prose(column):
        return "holds free text"
    if hardly_repeat:
        return "holds names or ids, which hardly repeat"
    if n_values > MAX_CATEGORIES:
        return f"has more than {MAX_CATEGORIES:,} different values"
    return ""


def _is_prose(column: Column) -> bool:
    first = picked(column.texts, np.flatnonzero(~column.gaps)[:50])
    return bool(np.mean([len(text.split()) for text in first]) >= _WORDS_IN_PROSE)
