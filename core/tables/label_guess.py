"""Which columns could be the label. No rule can tell which is meant, so the user is asked."""

import re
from collections import Counter
from collections.abc import Container

from ..errors import InputError
from ..phrases import quoted
from . import traits
from .cells import LABEL_NAMES, VERBATIM_LABEL
from .columns import Column
from .raw import Role

_LABEL_WORDS = LABEL_NAMES | {
    *("species", "variety", "cultivar", "outcome", "diagnosis", "survived"),
    *("classe", "clase", "klasse"),
}
# These name the label in some tables, and a feature in as many others.
_VAGUE_NAMES = {"category", "cluster", "group", "type", "kind"}
# Programs give these names, with a number, to columns that have none, the label among them.
_UNNAMED = ("", "column", "Column", "V", "X", "Var")


class LabelGuess:
    """`candidates` are the columns that could be the label, the likeliest first."""

    def __init__(self, columns: list[Column], taken: Container[Column | None] = ()) -> None:
        in_file = [column for column in columns if not column.indicators]
        if len(in_file) > 2 and in_file[0].is_row_names and traits.is_id(in_file[0]):
            del in_file[0]
        self._first, self._last, self._taken = in_file[0], in_file[-1], taken
        self._has_x = any(traits.words(column) == ["x"] for column in columns)
        self._indicators = {part for column in columns for part in column.indicators}
        self._stems = Counter(_stem(column) for column in columns if column.is_numeric)
        possible = {column for column in columns if self._could_be_label(column)}
        merit = {column: self._merit(column, column in possible) for column in columns}
        self.likeliest = max(reversed(columns), key=merit.__getitem__)  # The last, if several tie.
        ranked = dict.fromkeys(
            [self.likeliest, *sorted(columns, key=merit.__getitem__, reverse=True)]
        )
        self.candidates = [column for column in ranked if column in possible]
        if _is_declared(self.likeliest):
            self.candidates = [self.likeliest]

    @property
    def label(self) -> Column:
        label = self.likeliest
        if traits.is_measurement(label) and traits.is_classes(label) and not self.is_named(label):
            raise InputError(
                f"No column looks like a list of classes: the likeliest, {quoted(label.name)}, "
                f"holds {traits.distinct(label)} different numbers. Choose the label column, or "
                "add one."
            )
        return label

    def is_named(self, column: Column) -> bool:
        words = [] if " / " in column.name else traits.words(column)  # Indicators' own names.
        return not _LABEL_WORDS.isdisjoint(words[-1:]) or (words == ["y"] and not self._has_x)

    def is_surely_named(self, column: Column) -> bool:
        return _is_declared(column) or " ".join(traits.words(column)) in LABEL_NAMES

    def is_at_an_end(self, column: Column) -> bool:
        return not {self._first, self._last}.isdisjoint(column.indicators or [column])

    def _could_be_label(self, column: Column) -> bool:
        n_values, is_text = traits.distinct(column), not column.is_mostly_numeric
        if column in self._taken or not n_values or column.role == Role.OTHER:
            return False
        if self.is_surely_named(column) or (self.is_named(column) and not column.has_fractions):
            return is_text or (n_values > 1 and traits.is_classes(column))
        # In an example typed by hand, words or the codes -1, 0, 1, 2... may hardly repeat.
        is_typed = is_text or (self.is_at_an_end(column) and abs(column.numbers).max() <= 3)
        is_pixel = not is_text and self._stems[_stem(column)] > 3 and _stem(column) not in _UNNAMED
        return (
            2 <= n_values < column.n_filled
            and (traits.repeats(column) or is_typed)
            and column.is_mostly_filled
            and (column.role == Role.CATEGORY or not (is_pixel or (column.numbers % 1 > 0).any()))
            and column not in self._indicators
            and traits.is_classes(column)
            and not (traits.is_date(column) or traits.is_measurement(column))
        )

    def _merit(self, column: Column, is_possible: bool) -> tuple[bool, ...]:
        is_last = self._last in (column.indicators or [column])
        return (
            column not in self._taken,
            _is_declared(column),
            is_possible or self.is_surely_named(column),
            not column.is_numeric or (traits.distinct(column) > 1 and traits.is_classes(column)),
            not column.has_fractions,
            is_possible and self.is_named(column) and is_last,
            is_possible and self.is_named(column),
            is_possible and column.role == Role.CATEGORY,
            is_possible and is_last and traits.distinct(column) == 2,
            column.name.lower() in _VAGUE_NAMES,
            is_possible and is_last,
            not column.is_mostly_numeric and not traits.is_id(column),
            is_last,
            self.is_at_an_end(column),
        )


def _stem(column: Column) -> str:
    return re.sub(r"[\W\d_]", "", column.name)


def _is_declared(column: Column) -> bool:
    return column.name == VERBATIM_LABEL or column.role == Role.CLASS
