"""Which two columns to show first."""

from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..columns.categories import ordered_by_class
from ..columns.overview import JUDGED_ROWS, Measurements
from ..columns.pairs import best_pair
from ..data.sampling import stratified_sample
from ..progress import Progress, no_progress
from .columns import Column
from .labels import Classes, Merge, read_classes
from .traits import is_classes
from .values import Feature


class Suggestion(NamedTuple):
    x: str
    y: str | None  # None if the table has one feature.
    label: str


def judged_rows(classes: Classes) -> Ints:
    """The labelled rows, or a stratified sample of them."""
    rows = np.flatnonzero(classes.labels >= 0)
    return rows[stratified_sample(classes.labels[rows], JUDGED_ROWS)]


def measure(features: list[Feature], classes: Classes) -> Measurements:
    rows = judged_rows(classes)
    return Measurements(
        np.column_stack([feature.values(rows) for feature in features]),
        classes.labels[rows],
        tuple(classes.names),
        tuple(feature.name for feature in features),
        tuple(feature.categories for feature in features),
    )


def named_axes(candidates: list[Column]) -> tuple[Column, Column] | None:
    named = {column.name.lower(): column for column in reversed(candidates)}
    return (named["x"], named["y"]) if "x" in named and "y" in named else None


def suggest_axes(
    candidates: list[Feature],
    label: Column,
    progress: Progress = no_progress,
    merge_labels: Merge = True,
) -> tuple[Column, ...]:
    """Those named x and y, or else the two that separate the classes best, in the table's order.

    A table with one feature has one axis.
    """
    columns = [feature.column for feature in candidates]
    if named := named_axes(columns):
        return named
    if len(columns) > 2 and is_classes(label):
        data = measure(candidates, read_classes(label, [], merge_labels))
        if len(np.unique(data.labels)) > 1:
            values = ordered_by_class(data.values, data.labels, data.categories)
            return tuple(columns[at] for at in best_pair(values, data.labels, progress))
    return tuple(columns[:2])
