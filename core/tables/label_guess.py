"""Which column is the label, and which others are about as likely."""

import re
from collections.abc import Container

import numpy as np

from ..data.leaks import restates
from ..errors import InputError
from ..phrases import quoted
from . import traits
from .cells import LABEL_NAMES, SIGNS, VERBATIM_LABEL
from .columns import Column
from .labels import read_classes
from .raw import Role

_LABEL_WORDS = LABEL_NAMES | {
    *("species", "category", "cluster", "group", "type", "variety", "kind", "cultivar"),
    *("outcome", "diagnosis", "survived", "classe", "clase", "klasse"),
}
# Programs give these names, with a number, to columns that have none, the label among them.
_UNNAMED = ("", "column", "Column", "V", "X", "Var")
_FEW_CLASSES = 10
_MOST_RIVALS = 4


class LabelGuess:
    """A judgement of a table's columns. Those `taken` as axes come last."""

    def __init__(self, columns: list[Column], taken: Container[Column | None] = ()) -> None:
        self._columns, self._taken = columns, taken
        self._n_numeric = sum(column.is_mostly_numeric for column in columns)
        self._has_x = any(traits.words(column) == ["x"] for column in columns)
        self._indicators = {
            indicator
            for column in columns
            for indicator in column.indicators
            if indicator.name.lower() not in _LABEL_WORDS
        }
        self._first, self._last = (
            columns[0],
            [other for other in columns if not other.indicators][-1],
        )
        # Indicators beside a plain list of classes at either end are more likely to be features.
        self._has_plain_label = any(
            column not in self._indicators and 2 <= traits.distinct(column) <= _FEW_CLASSES
            for column in (self._first, self._last)
            if not column.has_fractions and traits.repeats(column)
        )
        self.likeliest = max(columns, key=self._merit)

    @property
    def label(self) -> Column:
        """The column most like a list of classes, by its name, its values and then its place."""
        label = self.likeliest
        if traits.is_measurement(label) and traits.is_classes(label) and not self.is_named(label):
            raise InputError(
                f"No column looks like a list of classes: the likeliest, {quoted(label.name)}, "
                f"holds {traits.distinct(label)} different numbers. Choose the label column, or "
                "add one."
            )
        return label

    @property
    def is_convincing(self) -> bool:
        """Whether the table has a label, and not just a column that is least unlike one."""
        label = self.likeliest
        if self.is_surely_named(label) or (self.is_named(label) and not label.has_fractions):
            return traits.distinct(label) > (0 if self._is_text(label) else 1)
        return (
            self._could_be_label(label) or self._labels_few_points(label)
        ) and not self._is_in_a_series(label)

    def rivals(self) -> list[Column]:
        """The other columns that are about as likely, the likeliest first."""
        label = self.likeliest
        if _is_declared(label):
            return []
        enough = max(self._signs(label) - 1, min(self._signs(label), 1))
        found = [
            column
            for column in self._columns
            if column is not label
            and self._signs(column) >= enough
            and self._could_be_label(column)
            and not _are_same_classes(column, label)
        ]
        return sorted(found, key=self._merit, reverse=True)[:_MOST_RIVALS]

    def _merit(self, column: Column) -> tuple[bool, ...]:
        varies, repeats = traits.distinct(column) >= 2, traits.repeats(column)
        return (
            column not in self._taken,
            _is_declared(column),
            self._leaves_two_axes(column),
            " ".join(traits.words(column)) in LABEL_NAMES,
            column not in self._indicators,
            varies and traits.is_classes(column),
            self.is_named(column),
            column.role != Role.OTHER and not traits.is_date(column),
            not traits.is_measurement(column),
            column.is_mostly_filled,
            not column.has_fractions,
            varies,
            not traits.is_id(column),
            self._is_text(column) and repeats,
            repeats and self.is_at_an_end(column),
            not column.indicators or not self._has_plain_label,
            self._last in _parts(column),
        )

    def _could_be_label(self, column: Column) -> bool:
        return (
            column not in self._taken
            and column not in self._indicators
            and column.role != Role.OTHER
            and traits.distinct(column) >= 2
            and traits.repeats(column)
            and column.is_mostly_filled
            and self._leaves_two_axes(column)
            and (column.role == Role.CATEGORY or not column.has_fractions)
            and traits.is_classes(column)
            and not (traits.is_date(column) or traits.is_measurement(column))
        )

    def _labels_few_points(self, column: Column) -> bool:
        """In an example typed by hand, words or the codes -1, 0, 1, 2... may hardly repeat."""
        numbers = np.unique(column.numbers[~column.gaps]).tolist()
        are_codes = numbers in ([-1, 1], [0, 1], [1, 2], [0, 1, 2], [1, 2, 3])
        return (
            2 <= traits.distinct(column) < int((~column.gaps[column.codes]).sum())
            and (self._is_text(column) or (are_codes and self.is_at_an_end(column)))
            and self._leaves_two_axes(column)
            and traits.is_classes(column)
            and not (traits.is_date(column) or traits.is_id(column))
        )

    def _is_in_a_series(self, column: Column) -> bool:
        """Such as one of the pixels of an image, of which many have a few whole values."""
        stem = _stem(column)
        if self._is_text(column) or stem in _UNNAMED:
            return False
        series = [other for other in self._columns if _stem(other) == stem]
        return len(series) > 3 and not any(other.has_fractions for other in series)

    def _signs(self, column: Column) -> int:
        """How many things speak for a column: up to three in its name, its text, and its place."""
        name = " ".join(traits.words(column))
        by_name = self.is_named(column) + (name in _LABEL_WORDS) + (name in LABEL_NAMES)
        return by_name + self._is_text(column) + self.is_at_an_end(column)

    def is_named(self, column: Column) -> bool:
        words = traits.words(column)
        return not _LABEL_WORDS.isdisjoint(words) or (words == ["y"] and not self._has_x)

    def is_surely_named(self, column: Column) -> bool:
        return _is_declared(column) or " ".join(traits.words(column)) in LABEL_NAMES

    def _is_text(self, column: Column) -> bool:
        is_dose = column.unit not in SIGNS and traits.distinct(column) <= _FEW_CLASSES  # "10 mg"
        return (
            column.role == Role.CATEGORY
            or is_dose
            or not (column.is_mostly_numeric or (column.indicators and self._has_plain_label))
        )

    def is_at_an_end(self, column: Column) -> bool:
        return self._first in _parts(column) or self._last in _parts(column)

    def _leaves_two_axes(self, column: Column) -> bool:
        return self._n_numeric - sum(part.is_mostly_numeric for part in _parts(column)) >= 2


def _parts(column: Column) -> tuple[Column, ...]:
    return column.indicators or (column,)


def _stem(column: Column) -> str:
    return re.sub(r"[\W\d_]", "", column.name)


def _is_declared(column: Column) -> bool:
    return column.name == VERBATIM_LABEL or column.role == Role.CLASS


def _are_same_classes(one: Column, other: Column) -> bool:
    """Names and their codes, say, between which there is nothing to choose."""
    if not traits.is_classes(other):
        return False
    first, second = read_classes(one, []), read_classes(other, [])
    return len(first.names) == len(second.names) and restates(
        first.labels.astype(float), second.labels
    )
