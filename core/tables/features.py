"""Which columns can serve as features. Every choice of them passes through `leaks`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Ints
from ..columns.deciding import decides
from ..data.groups import copies, joined, numbered
from ..data.leaks import RESTATED, ROW_NUMBER, TELLING_GAPS, restates
from ..errors import InputError
from ..phrases import listed, quoted
from . import traits
from .cells import VERBATIM_LABEL
from .columns import Column
from .kinds import Kind, kind_of, why_no_categories
from .labels import Classes, read_classes
from .raw import Role
from .subjects import groups_in
from .suggestions import judged_rows
from .values import Feature, Treatment, read_feature

INDICATOR = "is one of the label's indicators"
CONSTANT = "has the same value in every row"
DECLARED = "is declared not to be a measurement"
_GROUP = "says which rows belong together"
_SPARSE = "is mostly gaps"
_EMPTY = "is empty"
_NOT_NUMBERS = "holds categories"

# Fewer gaps than this may fall in one class by chance.
_FEWEST_TELLING_GAPS = 5
# A shorter table is an example typed by hand, in which 1, 2, 3 are meant as coordinates.
_TYPED_ROWS = 20
# Rows that agree in this many of the most varied columns agree in the others too.
_TELLING_COLUMNS = 16


@dataclass(frozen=True, eq=False)
class Features:
    """A table's columns as features for one label, with the user's say on how they are read."""

    table: list[Column]
    label: Column
    lines: Ints
    kinds: Mapping[Column, Kind]
    treatments: Mapping[Column, Treatment]
    group: Column | None = None  # The column that says which rows belong together.
    finds_copies: bool = True

    def kind(self, column: Column) -> Kind:
        return self.kinds.get(column) or kind_of(column)

    def read(self, column: Column) -> Feature:
        return read_feature(column, self.kind(column), self.lines, self.treatments.get(column))

    def chosen(self, column: Column) -> Feature:
        """A column that the user asks for. It is refused only if no model could learn from it."""
        if why := self._unusable(column):
            raise InputError(f"The column {quoted(column.name)} {why}. Choose another.")
        return self.read(column)

    @cached_property
    def offered(self) -> list[Column]:
        """Those that the user may choose."""
        return [column for column in self.others if not self._unusable(column)]

    @cached_property
    def passed_over(self) -> dict[Column, str]:
        """The columns that are never suggested, each with words to follow "it"."""
        reasons = {column: why for column in self.others if (why := self._objection(column))}
        if all(self.kind(column) == "category" for column in self.offered):
            # In a table of nothing but words, one often does decide the class. It gets a notice.
            reasons = {column: why for column, why in reasons.items() if why != RESTATED}
        usable = [column for column in self.others if column not in reasons]
        if any(self.kind(column) == "category" for column in usable):
            return reasons
        # The least harmful of the others make up a pair, where that is plainly what was meant.
        is_own_file = self.label.name == VERBATIM_LABEL

        def is_meant(column: Column) -> bool:
            if is_own_file or not usable:
                return True
            if self.kind(column) == "category" or traits.is_named_as_id(column):
                return False
            is_typed = len(self.lines) < _TYPED_ROWS or column.name in ("x", "y")
            return is_typed or reasons[column] in (DECLARED, CONSTANT)

        spare = [
            column
            for reason in (DECLARED, CONSTANT, RESTATED, ROW_NUMBER)
            for column in self.offered
            if reasons.get(column) == reason and is_meant(column)
        ]
        for column in spare[: max(2 - len(usable), 0)]:
            del reasons[column]
        return reasons

    @cached_property
    def usable(self) -> list[Column]:
        """All that are not passed over, or `InputError` if there is none."""
        if found := [column for column in self.others if column not in self.passed_over]:
            return found
        why = " ".join(_sentences(self.passed_over))
        raise InputError(
            f"No column is left to predict {quoted(self.label.name)} from. {why} Add a column of "
            "numbers or of categories, or choose another label."
        )

    def numeric(self) -> list[Column]:
        return [column for column in self.usable if self.kind(column) == "number"]

    def for_axes(self) -> list[Column]:
        """Numbers make the better picture, so categories count only if those are too few."""
        numeric = self.numeric()
        return numeric if len(numeric) >= 2 else self.usable

    def every(self, only_numbers: bool = False) -> tuple[list[Column], list[str]]:
        """What "all" or "numbers" stands for, and notes on the other columns.

        Constant numbers stay: they do no harm, and an image needs its blank corners.
        """
        wanted = self.numeric() if only_numbers else self.usable
        if not wanted:
            raise InputError('No column of numbers can be a feature. Give the features as "all".')
        kept = set(mostly_filled(wanted))
        reasons = dict.fromkeys(self.usable, _NOT_NUMBERS) | dict.fromkeys(wanted, _SPARSE)
        reasons |= self.passed_over
        for column, why in self.passed_over.items():
            if why == CONSTANT and column.is_numeric and column.is_mostly_filled:
                kept.add(column)
        left_out = {
            column: reasons[column]
            for column in self.others
            if column not in kept and column not in self.label.indicators
        }
        return [column for column in self.others if column in kept], _sentences(left_out)

    def leaks(self, columns: Iterable[Column]) -> dict[Column, str]:
        """Those of the columns that give the label away, and how each does."""
        return {column: found for column in columns if (found := self._leak(column))}

    @cached_property
    def deciding(self) -> list[Column]:
        """The usable columns that each decide the label alone. They may be true measurements."""
        if not self._judged:
            return []
        classes, sample = self._judged

        def decides_in(column: Column, rows: Ints) -> bool:
            values = self.read(column).values(rows)
            return decides(values, classes.labels[rows], self.kind(column) == "category")

        found = [c for c in self.others if c not in self.passed_over and decides_in(c, sample)]
        labelled = np.flatnonzero(classes.labels >= 0)
        return [c for c in found if decides_in(c, labelled) and not self._leak(c)]

    @cached_property
    def subjects(self) -> Ints | None:
        """For each row of the table, its group by the column that says so."""
        return numbered(groups_in(self.group)) if self.group else None

    @cached_property
    def copies(self) -> Ints | None:
        """Judged on whole rows, since a few columns may not show which rows are copies."""
        columns = [column for column in self.others if column not in self.passed_over]
        if not (columns and self.finds_copies):
            return None
        columns = sorted(columns, key=traits.distinct)[-_TELLING_COLUMNS:]
        cells = np.column_stack([self.read(column).values() for column in columns])
        are_numbers = [self.kind(column) == "number" for column in columns]
        return copies(cells, self.label.codes.astype(np.int64), are_numbers)

    @property
    def together(self) -> Ints | None:
        return joined(self.subjects, self.copies)

    @cached_property
    def others(self) -> list[Column]:
        """The file's columns, besides the label."""
        return [column for column in self.table if not (column is self.label or column.indicators)]

    @cached_property
    def _judged(self) -> tuple[Classes, Ints] | None:
        if not traits.is_classes(self.label):
            return None
        classes = read_classes(self.label, self.table)
        return classes, judged_rows(classes)

    @cached_property
    def _set_of(self) -> Callable[[Column], Column | None]:
        """Gives the column that was made of the set of indicators to which a column belongs."""
        return {part: column for column in self.table for part in column.indicators}.get

    def _unusable(self, column: Column) -> str:
        if column.gaps.all():
            return _EMPTY
        if self.kind(column) == "category" and column not in self.kinds:
            return why_no_categories(column)
        return ""

    def _objection(self, column: Column) -> str:
        if column is self.group:
            return _GROUP
        if why := self._unusable(column):
            return ROW_NUMBER if why != _EMPTY and traits.is_named_as_id(column) else why
        if leak := self._leak(column):
            return leak
        if traits.is_constant(column):
            return CONSTANT
        return DECLARED if column.role in (Role.OTHER, Role.CLASS) else ""

    def _leak(self, column: Column) -> str:
        whole = self._set_of(column)
        if whole and (whole is self.label or whole is self._set_of(self.label)):
            return INDICATOR
        if traits.is_id(column):
            return ROW_NUMBER
        if not self._judged:
            return ""
        classes, rows = self._judged
        labels = classes.labels[rows]
        # One indicator is one category, so it is judged with the others of its set.
        feature = read_feature(whole, "category", self.lines) if whole else self.read(column)
        values = feature.values(rows)
        # More categories than classes say more than the label does, as a soil says what will grow.
        says_more = len(feature.categories or ()) > len(classes.names)
        if not says_more and restates(values, labels):
            return RESTATED
        gaps = np.isnan(values)
        if not whole and gaps.sum() >= _FEWEST_TELLING_GAPS and restates(gaps * 1.0, labels):
            return TELLING_GAPS
        return ""


def mostly_filled(columns: list[Column]) -> list[Column]:
    """A column that is mostly gaps says little, and would cost most of the complete rows."""
    full = [column for column in columns if column.is_mostly_filled]
    return full if len(full) >= 2 else columns


def _sentences(left_out: Mapping[Column, str]) -> list[str]:
    by_reason = defaultdict(list)
    for column, why in left_out.items():
        by_reason[why].append(quoted(column.name))
    return [
        f"Left out {listed(names)}: {'each' if names[1:] else 'it'} {why}."
        for why, names in by_reason.items()
    ]
