"""Which columns can serve as features. Every choice of axes passes through `leaks`."""

from collections import defaultdict
from collections.abc import Iterable

from ..data.leaks import RESTATED, ROW_NUMBER, restates
from ..phrases import listed, quoted
from . import traits
from .columns import Column
from .labels import read_classes
from .raw import Role
from .suggestions import judged_rows

_INDICATOR = "is one of the label's indicators"
_CONSTANT = "has the same value in every row"
_DECLARED = "is declared not to be a measurement"
_SPARSE = "is mostly gaps"
_NOT_NUMBERS = "holds something other than numbers"

Candidates = tuple[list[Column], dict[Column, str]]


def leaks(columns: Iterable[Column], label: Column, table: list[Column]) -> dict[Column, str]:
    """Those of the numeric `columns` that give the label away, and how each does."""
    indicators = {
        indicator
        for column in table
        if column is label or label in column.indicators
        for indicator in column.indicators
    }
    classes = read_classes(label, table) if traits.is_classes(label) else None
    rows = judged_rows(classes) if classes else None

    def leak(column: Column) -> str:
        if column in indicators:
            return _INDICATOR
        if traits.is_id(column):
            return ROW_NUMBER
        if classes and restates(column.numbers[column.codes[rows]], classes.labels[rows]):
            return RESTATED
        return ""

    return {column: found for column in columns if (found := leak(column))}


def features(table: list[Column], label: Column) -> Candidates:
    """The numeric columns that are measurements, and what each of the other numeric ones is.

    If that leaves fewer than two, the least harmful of the others make up the number.
    """
    numeric = [column for column in table if column.is_numeric and column is not label]
    passed_over = {
        column: _CONSTANT if traits.is_constant(column) else _DECLARED
        for column in numeric
        if traits.is_constant(column) or column.role not in (Role.UNKNOWN, Role.NUMBER)
    } | leaks(numeric, label, table)
    # A leak must not stand in for a measurement that has a typing error.
    faulty = any(
        other.is_mostly_numeric and not other.is_numeric for other in table if other is not label
    )
    reasons = [_DECLARED, _CONSTANT] if faulty else [_DECLARED, _CONSTANT, RESTATED, ROW_NUMBER]
    spare = [other for reason in reasons for other in numeric if passed_over.get(other) == reason]
    for column in spare[: max(2 - len(numeric) + len(passed_over), 0)]:
        del passed_over[column]
    return [column for column in numeric if column not in passed_over], passed_over


def all_features(
    table: list[Column], label: Column, candidates: Candidates
) -> tuple[list[Column], list[str]]:
    """What "all" stands for, and notes on the other columns, given what `features` found.

    Constants stay: they do no harm, and an image needs its blank corners.
    """
    found, passed_over = candidates
    reasons = {column: why for column, why in passed_over.items() if why != _CONSTANT}
    constants = [other for other in passed_over if other not in reasons and other.is_mostly_filled]
    usable = {*filled(found), *constants}
    kept, left_out = [], defaultdict(list)
    for column in table:
        if column in usable:
            kept.append(column)
        elif not (column is label or column.indicators or column in label.indicators):
            usual = _NOT_NUMBERS if column.faults.any() else _SPARSE
            left_out[reasons.get(column, usual)].append(quoted(column.name))
    return kept, [
        f"Left out {listed(names)}: {'each' if names[1:] else 'it'} {why}."
        for why, names in left_out.items()
    ]


def filled(columns: list[Column]) -> list[Column]:
    """A column that is mostly gaps would cost most of the rows."""
    full = [column for column in columns if column.is_mostly_filled]
    return full if len(full) >= 2 else columns
