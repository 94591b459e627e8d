"""A table that has been read, and the choice of its columns."""

from dataclasses import dataclass, field
from numbers import Integral

import pandas as pd

from ..arrays import Ints
from ..data.dataset import Dataset
from ..errors import InputError
from ..phrases import listed, quoted
from .columns import Column
from .labels import read_classes
from .selection import Selection, select_rows
from .suggestions import Suggestion, features, suggest_axes, suggest_label

# A column's name, "column 1" and so on, a 0-based position, or None for the table's suggestion.
Choice = str | int | None


@dataclass(frozen=True, eq=False)
class Table:
    """Made by `read_table`. `header`, `separator` and `decimal` give the reading that was taken."""

    name: str
    header: bool
    separator: str | None
    decimal: str
    sheets: tuple[str, ...]
    notes: tuple[str, ...]
    _columns: list[Column] = field(repr=False)
    _lines: Ints = field(repr=False)
    _sample: int | None = field(repr=False)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self._columns)

    @property
    def numeric_columns(self) -> tuple[str, ...]:
        """The columns that can be x or y."""
        return tuple(column.name for column in self._columns if column.is_numeric)

    @property
    def n_rows(self) -> int:
        return len(self._lines)

    @property
    def nbytes(self) -> int:
        """Roughly the memory that the table holds."""
        return self._lines.nbytes + sum(column.nbytes for column in self._columns)

    def preview(self, rows: int = 100) -> pd.DataFrame:
        """The first rows as they were written, indexed by their lines in the file."""
        cells = {
            column.name: column.texts.iloc[column.codes[:rows]].array for column in self._columns
        }
        return pd.DataFrame(cells, index=pd.Index(self._lines[:rows], name="line"))

    def suggest(self, label: Choice = None) -> Suggestion:
        """The likeliest label, unless one is given, and the two columns that separate it best."""
        chosen = self._find(label) or suggest_label(self._columns)
        x, y = suggest_axes(self._features(chosen), chosen)
        return Suggestion(x.name, y.name, chosen.name)

    def select(
        self,
        x: Choice = None,
        y: Choice = None,
        label: Choice = None,
        *,
        components: bool = False,
        merge_labels: bool = True,
        na_is_class: bool | None = None,
    ) -> Selection:
        """The dataset in three columns, and what was done to get it.

        `components` takes the first two principal components in place of x and y. `merge_labels`
        makes one class of labels that differ only in case or blanks. `na_is_class` says whether a
        label such as NA is a class or a gap; None judges from the table.
        """
        given = [None if components else self._find(axis) for axis in (x, y)]
        for axis in given:
            if axis and not axis.is_numeric:
                raise InputError(axis.fault(self._lines))
        chosen = self._find(label) or suggest_label(self._columns, given)
        classes = read_classes(chosen, self._columns, merge_labels, na_is_class)
        axes = self._component_inputs(chosen) if components else self._axes(given, chosen)
        return select_rows(
            axes, chosen, classes, self._lines, components=components, sample=self._sample
        )

    def to_dataset(
        self,
        x: Choice = None,
        y: Choice = None,
        label: Choice = None,
        *,
        components: bool = False,
        merge_labels: bool = True,
        na_is_class: bool | None = None,
    ) -> Dataset:
        """The dataset alone from `select`."""
        return self.select(
            x, y, label, components=components, merge_labels=merge_labels, na_is_class=na_is_class
        ).dataset

    def _find(self, choice: Choice) -> Column | None:
        if choice is None:
            return None
        if isinstance(choice, Integral) and 0 <= int(choice) < len(self._columns):
            return self._columns[int(choice)]
        numbered = {f"column {at}": column for at, column in enumerate(self._columns, start=1)}
        by_name = numbered | {column.name: column for column in self._columns}
        if isinstance(choice, str) and choice in by_name:
            return by_name[choice]
        raise InputError(
            f"There is no column {quoted(str(choice))}. Give a position from 0 to "
            f"{len(self._columns) - 1}, or one of {listed(list(map(quoted, self.columns)), 'or')}."
        )

    def _features(self, label: Column) -> list[Column]:
        found = features(self._columns, label)
        if len(found) >= 2:
            return found
        others = [column for column in self._columns if not (column.is_numeric or column is label)]
        message = f"Two columns of numbers are needed besides the label {quoted(label.name)}."
        if not others:
            raise InputError(f"{message} Choose another label.")
        nearest = max(others, key=lambda column: column.is_mostly_numeric)
        raise InputError(f"{message} {nearest.fault(self._lines)}")

    def _axes(self, given: list[Column | None], label: Column) -> list[Column]:
        suggested = list(suggest_axes(self._features(label), label)) if None in given else []
        axes = [column for column in given if column]
        for at, column in enumerate(given):
            if column is None:
                axes.insert(at, suggested[1 - at] if suggested[at] in axes else suggested[at])
        if len({*axes, label}) < 3:
            raise InputError("One column was chosen twice. Choose three: x, y and the label.")
        return axes

    def _component_inputs(self, label: Column) -> list[Column]:
        """A column that is mostly gaps would cost most of the rows."""
        found = self._features(label)
        full = [column for column in found if column.is_mostly_filled]
        return full if len(full) >= 2 else found
