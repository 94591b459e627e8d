"""Which two columns to show first."""

from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..columns.overview import JUDGED_ROWS, Measurements
from ..columns.pairs import best_pair
from ..data.sampling import stratified_sample
from ..progress import Progress, no_progress
from .columns import Column
from .labels import Classes, read_classes
from .traits import is_classes


class Suggestion(NamedTuple):
    x: str
    y: str
    label: str


def judged_rows(classes: Classes) -> Ints:
    """The labelled rows, or a stratified sample of them."""
    rows = np.flatnonzero(classes.labels >= 0)
    return rows[stratified_sample(classes.labels[rows], JUDGED_ROWS)]


def measure(columns: list[Column], classes: Classes) -> Measurements:
    rows = judged_rows(classes)
    values = np.column_stack([column.numbers[column.codes[rows]] for column in columns])
    names = tuple(column.name for column in columns)
    return Measurements(values, classes.labels[rows], tuple(classes.names), names)


def named_axes(candidates: list[Column]) -> tuple[Column, Column] | None:
    named = {column.name.lower(): column for column in reversed(candidates)}
    return (named["x"], named["y"]) if "x" in named and "y" in named else None


def suggest_axes(
    candidates: list[Column], label: Column, progress: Progress = no_progress
) -> tuple[Column, Column]:
    """Those named x and y, or else the two that separate the classes best, in the table's order."""
    if named := named_axes(candidates):
        return named
    first, second = 0, 1
    if len(candidates) > 2 and is_classes(label):
        data = measure(candidates, read_classes(label, []))
        if len(np.unique(data.labels)) > 1:
            first, second = best_pair(data.values, data.labels, progress)
    return candidates[first], candidates[second]
