"""Which columns to show first."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

import numpy as np

from ..columns.overview import JUDGED_ROWS, Measurements
from ..columns.pairs import best_pair
from ..data.sampling import stratified_sample
from ..errors import InputError
from ..limits import MAX_CLASSES
from ..phrases import quoted
from ..progress import Progress, no_progress
from .cells import LABEL_NAMES, SIGNS, VERBATIM_LABEL
from .columns import Column
from .labels import Classes, read_classes
from .source import Role

_LABEL_WORDS = LABEL_NAMES | {
    *("species", "category", "cluster", "group", "type", "variety", "kind", "cultivar"),
    *("outcome", "diagnosis", "survived", "classe", "clase", "klasse"),
}
_ID_NAME = re.compile(
    r"(.* )?id|id .*|index|idx|no|nr|obs|row|rowid|rownames?|unnamed 0"
    r"|(row|sample|case|record|serial) (number|num|no|nr)"
)
_DATE = (
    r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}([ T].*)?|[0-9]{1,2}:[0-9]{2}.*"
    r"|([0-9]{1,2}\.?[- ])?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]*[- ][0-9, ]+"
)
# A column of numbers with more values than this is a measurement, unless they are class codes.
_MOST_NUMBERS = 20
_FEW_CLASSES = 10
_MEASURED = (Role.UNKNOWN, Role.NUMBER)


class Suggestion(NamedTuple):
    x: str
    y: str
    label: str


def suggest_label(columns: list[Column], taken: Container[Column | None] = ()) -> Column:
    """The column most like a list of classes, by its name, its values and then its place."""
    n_numeric = sum(column.is_mostly_numeric for column in columns)
    has_x = any(_words(column) == ["x"] for column in columns)
    in_file = [column for column in columns if not column.indicators]
    indicators = {own for column in columns for own in column.indicators}
    last = in_file[-1]
    # Indicators beside a plain list of classes at either end are more likely to be features.
    has_plain_label = any(
        column not in indicators and 2 <= _distinct(column) <= _FEW_CLASSES
        for column in (columns[0], last)
        if not column.has_fractions and 2 * _distinct(column) <= len(column.codes)
    )

    def is_named(column: Column) -> bool:
        words = _words(column)
        return not _LABEL_WORDS.isdisjoint(words) or (words == ["y"] and not has_x)

    def merit(column: Column) -> tuple[bool, ...]:
        distinct = _distinct(column)
        repeats = 2 * distinct <= len(column.codes)
        is_text = (
            column.role == Role.CATEGORY
            or (column.unit not in SIGNS and distinct <= _FEW_CLASSES)  # Doses, as in "10 mg".
            or not (column.is_mostly_numeric or (column.indicators and has_plain_label))
        )
        parts = column.indicators or (column,)
        return (
            column not in taken,
            column.name == VERBATIM_LABEL or column.role == Role.CLASS,
            n_numeric - sum(part.is_mostly_numeric for part in parts) >= 2,
            " ".join(_words(column)) in LABEL_NAMES,
            column not in indicators,
            distinct >= 2 and _is_classes(column),
            is_named(column),
            column.role != Role.OTHER and not _is_date(column),
            not _is_measurement(column),
            column.is_mostly_filled,
            not column.has_fractions,
            distinct >= 2,
            not _is_id(column),
            is_text and repeats,
            repeats and (columns[0] in parts or last in parts),
            not column.indicators or not has_plain_label,
            last in parts,
        )

    label = max(columns, key=merit)
    if _is_measurement(label) and _is_classes(label) and not is_named(label):
        raise InputError(
            f"No column looks like a list of classes: the likeliest, {quoted(label.name)}, holds "
            f"{_distinct(label)} different numbers. Choose the label column, or add one."
        )
    return label


def features(columns: list[Column], label: Column) -> tuple[list[Column], dict[Column, str]]:
    """The numeric columns that are measurements, and what each of the other numeric ones is.

    A kind of column is passed over only if that leaves two.
    """
    found = [column for column in columns if column.is_numeric and column is not label]
    # An id must not stand in for a measurement that has a typing error.
    faulty = any(
        column.is_mostly_numeric and not column.is_numeric and column is not label
        for column in columns
    )
    kinds: list[tuple[str, Callable[[Column], bool], bool]] = [
        ("is one of the label's indicators", lambda column: column in label.indicators, True),
        ("is an id or a row number", _is_id, faulty),
        ("has the same value in every row", _is_constant, False),
        ("is declared not to be a measurement", lambda column: column.role not in _MEASURED, False),
        ("is the label in another form", lambda column: _follows(column, label), False),
    ]
    passed_over: dict[Column, str] = {}
    for reason, applies, always in kinds:
        these = dict.fromkeys(filter(applies, found), reason)
        if always or len(found) - len(these) >= 2:
            found = [column for column in found if column not in these]
            passed_over |= these
    return found, passed_over


def measure(columns: list[Column], classes: Classes) -> Measurements:
    """The labelled rows of these columns, or a stratified sample of them."""
    rows = np.flatnonzero(classes.labels >= 0)
    rows = rows[stratified_sample(classes.labels[rows], JUDGED_ROWS)]
    values = np.column_stack([column.numbers[column.codes[rows]] for column in columns])
    names = tuple(column.name for column in columns)
    return Measurements(values, classes.labels[rows], tuple(classes.names), names)


def suggest_axes(
    candidates: list[Column], label: Column, progress: Progress = no_progress
) -> tuple[Column, Column]:
    """Those named x and y, or else the two that separate the classes best, in the table's order."""
    named = {column.name.lower(): column for column in reversed(candidates)}
    if "x" in named and "y" in named:
        return named["x"], named["y"]
    first, second = 0, 1
    if len(candidates) > 2 and _is_classes(label):
        data = measure(candidates, read_classes(label, []))
        if len(np.unique(data.labels)) > 1:
            first, second = best_pair(data.values, data.labels, progress)
    return candidates[first], candidates[second]


def _distinct(column: Column) -> int:
    return int((~column.gaps).sum())


def _is_constant(column: Column) -> bool:
    return bool(np.nanmin(column.numbers) == np.nanmax(column.numbers))


def _follows(column: Column, label: Column) -> bool:
    """Whether the column is constant within each class, in a table long enough to show it."""
    n_classes = len(label.texts)
    if len(column.texts) > n_classes or len(column.codes) < 2 * n_classes:
        return False
    example = np.zeros(n_classes, dtype=column.codes.dtype)
    example[label.codes] = column.codes
    return bool((example[label.codes] == column.codes)[~label.gaps[label.codes]].all())


def _is_measurement(column: Column) -> bool:
    """Many different numbers, other than codes that count up from 0 or 1."""
    if not column.is_numeric or column.role in (Role.CATEGORY, Role.CLASS):
        return False
    if not _MOST_NUMBERS < _distinct(column) <= 4 * MAX_CLASSES:
        return _distinct(column) > _MOST_NUMBERS
    numbers = np.unique(column.numbers[~column.gaps])
    return column.has_fractions or numbers[0] not in (0, 1) or numbers[-1] > len(numbers) + 2


def _is_date(column: Column) -> bool:
    return not column.is_numeric and bool(
        column.texts[~column.gaps][:20].str.strip().str.fullmatch(_DATE).all()
    )


def _words(column: Column) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower())


def _is_classes(column: Column) -> bool:
    if len(column.texts) > 4 * MAX_CLASSES:
        return False
    if len(column.texts) <= MAX_CLASSES and not column.has_fractions:
        return True
    if column.is_numeric and len(np.unique(column.numbers[~column.gaps])) > MAX_CLASSES:
        return False
    try:
        read_classes(column, [])
    except InputError:
        return False
    return True


def _is_id(column: Column) -> bool:
    if column.name == "#" or _ID_NAME.fullmatch(" ".join(_words(column))):
        return True
    if not column.is_numeric or column.has_fractions or len(column.texts) < len(column.codes):
        return False
    numbers = column.numbers
    counts_up = len(numbers) >= 3 and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    # pandas and R leave their row numbers without a heading, and filtering leaves holes in them.
    return bool(counts_up) or column.is_row_names
