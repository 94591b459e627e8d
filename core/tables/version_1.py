"""The columns that a choice of version 1 stands for, spelled out as today's options.

A version 1 lesson, and a table in a stored tab, may leave the label and the features to be guessed.
Hand-ins are marked on the data that those guesses gave, so nothing here may change.
"""

from collections.abc import Mapping
from typing import Any

from ..data.leaks import RESTATED, ROW_NUMBER, numbers_rows, restates
from ..data.splits import BY_ROW
from ..limits import MAX_CLASSES
from . import traits
from .cells import LABEL_NAMES, SIGNS, VERBATIM_LABEL
from .columns import Column
from .features import CONSTANT, DECLARED, INDICATOR, mostly_filled
from .labels import read_classes
from .raw import Role
from .suggestions import best_axes, judged_rows
from .table import Table
from .values import Feature

_LABEL_WORDS = LABEL_NAMES | {
    *("species", "category", "cluster", "group", "type", "variety", "kind", "cultivar"),
    *("outcome", "diagnosis", "survived", "classe", "clase", "klasse"),
}
_FEW_CLASSES = 10


def migrated(table: Table, choice: Mapping[str, Any]) -> dict[str, Any]:
    """Options of `Table.select` that give the data that `choice` gave in version 1."""
    options = {name: value for name, value in choice.items() if value is not None}
    features = options.get("features")
    is_blend = options.get("components") or options.get("fisher")
    names = () if is_blend or features == "all" else features or map(options.get, "xy")
    given = [table._find(name) for name in names]
    label = table._find(options.get("label")) or _label(table._columns, given)
    measurements, passed_over = _measurements(table._columns, label)

    if is_blend:
        used = mostly_filled(measurements)
    elif features == "all":
        constants = [column for column, why in passed_over.items() if why == CONSTANT]
        kept = {*mostly_filled(measurements), *(c for c in constants if c.is_mostly_filled)}
        used = [column for column in table._columns if column in kept]
        options["features"] = [column.name for column in used]
    else:
        used = [column for column in given if column]
        if None in given and len(measurements) >= 2:
            as_written = [Feature(column, column.numbers) for column in measurements]
            classes = read_classes(label, [], "case") if traits.is_classes(label) else None
            pair = best_axes(as_written, classes, lucky_rows=0)
            for at, column in enumerate(given):
                if column is None:
                    used.insert(at, pair[1 - at] if pair[at] in used else pair[at])
            options |= {"x": used[0].name, "y": used[1].name}

    return options | {
        "label": label.name,
        "gaps": "drop",
        "group": False,
        **({"split": BY_ROW} if options.get("fisher") else {}),
        "merge_labels": "case" if options.get("merge_labels", True) else False,
        "kinds": {column.name: "number" for column in used if column.role != Role.UNKNOWN},
        "odd_cells": {c.name: "keep" for c in used if any(m.any() for m in c.codes_and_wild)},
    }


def _measurements(table: list[Column], label: Column) -> tuple[list[Column], dict[Column, str]]:
    """The columns of numbers that could be suggested, and why each of the others could not."""
    indicators = {
        indicator
        for column in table
        if column is label or label in column.indicators
        for indicator in column.indicators
    }
    classes = read_classes(label, table, "case") if traits.is_classes(label) else None
    rows = judged_rows(classes) if classes else None

    def objection(column: Column) -> str:
        if column in indicators:
            return INDICATOR
        if _is_id(column):
            return ROW_NUMBER
        if classes and restates(column.numbers[column.codes[rows]], classes.labels[rows]):
            return RESTATED
        if traits.is_constant(column):
            return CONSTANT
        return "" if column.role in (Role.UNKNOWN, Role.NUMBER) else DECLARED

    numeric = [column for column in table if column.is_numeric and column is not label]
    passed_over = {column: why for column in numeric if (why := objection(column))}
    reasons = DECLARED, CONSTANT, RESTATED, ROW_NUMBER
    spare = [other for reason in reasons for other in numeric if passed_over.get(other) == reason]
    for column in spare[: max(2 - len(numeric) + len(passed_over), 0)]:
        del passed_over[column]
    return [column for column in numeric if column not in passed_over], passed_over


def _is_id(column: Column) -> bool:
    if traits.is_name_of_id(column.name):
        return True
    if not column.is_numeric or column.has_fractions:
        return False
    if column.is_row_names and traits.distinct(column) >= min(len(column.codes), MAX_CLASSES + 1):
        return True
    return not traits.repeats(column) and numbers_rows(column.values)


def _label(columns: list[Column], taken: list[Column | None]) -> Column:
    n_numeric = sum(column.is_mostly_numeric for column in columns)
    has_x = any(traits.words(column) == ["x"] for column in columns)
    indicators = {
        indicator
        for column in columns
        for indicator in column.indicators
        if indicator.name.lower() not in _LABEL_WORDS
    }
    first, last = columns[0], [column for column in columns if not column.indicators][-1]
    has_plain_label = any(
        column not in indicators and 2 <= traits.distinct(column) <= _FEW_CLASSES
        for column in (first, last)
        if not column.has_fractions and traits.repeats(column)
    )

    def merit(column: Column) -> tuple[bool, ...]:
        words, parts = traits.words(column), column.indicators or (column,)
        varies, repeats = traits.distinct(column) >= 2, traits.repeats(column)
        is_text = (
            column.role == Role.CATEGORY
            or (column.unit not in SIGNS and traits.distinct(column) <= _FEW_CLASSES)
            or not (column.is_mostly_numeric or (column.indicators and has_plain_label))
        )
        return (
            column not in taken,
            column.name == VERBATIM_LABEL or column.role == Role.CLASS,
            n_numeric - sum(part.is_mostly_numeric for part in parts) >= 2,
            " ".join(words) in LABEL_NAMES,
            column not in indicators,
            varies and traits.is_classes(column),
            not _LABEL_WORDS.isdisjoint(words) or (words == ["y"] and not has_x),
            column.role != Role.OTHER and not traits.is_date(column),
            not traits.is_measurement(column),
            column.is_mostly_filled,
            not column.has_fractions,
            varies,
            not _is_id(column),
            is_text and repeats,
            repeats and (first in parts or last in parts),
            not column.indicators or not has_plain_label,
            last in parts,
        )

    return max(columns, key=merit)
