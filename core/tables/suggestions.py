"""Which columns to show first."""

import re
from collections.abc import Container
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..data.sampling import stratified_sample
from ..errors import InputError
from ..limits import MAX_CLASSES
from .cells import LABEL_NAMES, VERBATIM_LABEL
from .columns import Column
from .labels import read_classes

_LABEL_WORDS = LABEL_NAMES | {
    *("species", "category", "cluster", "group", "type", "variety", "kind", "cultivar"),
    *("outcome", "diagnosis", "survived", "classe", "clase", "klasse"),
}
_ID_NAME = re.compile(
    r"(.* )?id|id .*|index|idx|no|nr|obs|row|rowid|rownames?|unnamed 0"
    r"|(row|sample|case|record|serial) (number|num|no|nr)"
)
_JUDGED_ROWS = 2_000
_SHORTLIST = 30


class Suggestion(NamedTuple):
    x: str
    y: str
    label: str


def suggest_label(columns: list[Column], taken: Container[Column | None] = ()) -> Column:
    """The column most like a list of classes, by its name, its values and then its place."""
    n_numeric = sum(column.is_mostly_numeric for column in columns)
    has_x = any(_words(column) == ["x"] for column in columns)

    def merit(column: Column) -> tuple[bool, ...]:
        words, distinct = _words(column), int((~column.gaps).sum())
        return (
            column not in taken,
            column.name == VERBATIM_LABEL,
            n_numeric - column.is_mostly_numeric >= 2,
            " ".join(words) in LABEL_NAMES,
            distinct >= 2 and _is_classes(column),
            not _LABEL_WORDS.isdisjoint(words) or (words == ["y"] and not has_x),
            column.is_mostly_filled,
            not column.has_fractions,
            distinct >= 2,
            not _is_id(column),
            not column.is_mostly_numeric and 2 * distinct <= len(column.codes),
            column in (columns[0], columns[-1]) and 2 * distinct <= len(column.codes),
            column is columns[-1],
        )

    return max(columns, key=merit)


def features(columns: list[Column], label: Column) -> list[Column]:
    """The numeric columns that are measurements, or all of them if that leaves too few."""
    numeric = [column for column in columns if column.is_numeric and column is not label]
    measured = [column for column in numeric if not _is_id(column)]
    varying = [column for column in measured if len(np.unique(column.numbers[~column.gaps])) > 1]
    faulty = any(
        column.is_mostly_numeric and not column.is_numeric and column is not label
        for column in columns
    )
    # An id must not stand in for a measurement that has a typing error.
    last_resort = measured if faulty else numeric
    return next((found for found in (varying, measured) if len(found) >= 2), last_resort)


def suggest_axes(candidates: list[Column], label: Column) -> tuple[Column, Column]:
    """The two candidates that separate the classes best, in the table's order."""
    first, second = 0, 1
    if len(candidates) > 2 and _is_classes(label):
        labels = read_classes(label, []).labels
        rows = np.flatnonzero(labels >= 0)
        rows = rows[stratified_sample(labels[rows], _JUDGED_ROWS)]
        if len(np.unique(labels[rows])) > 1:
            values = np.column_stack([column.numbers[column.codes[rows]] for column in candidates])
            first, second = _best_pair(values, labels[rows])
    return candidates[first], candidates[second]


def _best_pair(values: Floats, labels: Ints) -> tuple[int, int]:
    """The pair with the least Bhattacharyya bound on the error, for Gaussians of one covariance.

    Unlike Fisher's ratio, the bound gains nothing from moving a well-separated class further off.
    """
    # A gap counts as the column's mean, so that a column with many gaps separates badly.
    present = np.isfinite(values)
    centre = np.nansum(values, axis=0) / np.maximum(present.sum(axis=0), 1)
    values = np.where(present, values - centre, 0)
    spread = values.std(axis=0)
    values /= np.where(spread > 0, spread, 1)

    classes, labels = np.unique(labels, return_inverse=True)
    means = np.array([values[labels == label].mean(axis=0) for label in range(len(classes))])
    residuals = values - means[labels]
    one, other = np.triu_indices(len(classes), k=1)
    differences = means[one] - means[other]

    def log_error(chosen: tuple[int, ...]) -> float:
        noise, apart = residuals[:, chosen], differences[:, chosen]
        covariance = noise.T @ noise / len(noise) + 1e-6 * np.eye(len(chosen))
        distances = (apart * np.linalg.solve(covariance, apart.T).T).sum(axis=1)
        return float(np.logaddexp.reduce(-distances / 8))

    # A column that is constant within every class is only the label in another form.
    is_copy = residuals.std(axis=0) < 1e-9
    ranked = sorted(range(values.shape[1]), key=lambda at: (is_copy[at], log_error((at,))))
    shortlist = ranked[: np.clip((~is_copy).sum(), 2, _SHORTLIST)]
    return min(combinations(sorted(shortlist), 2), key=log_error)


def _words(column: Column) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower())


def _is_classes(column: Column) -> bool:
    if len(column.texts) > 4 * MAX_CLASSES:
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
