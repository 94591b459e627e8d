"""Which two columns to show first."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..columns.categories import ordered_by_class
from ..columns.overview import JUDGED_ROWS, Measurements
from ..columns.pairs import LUCKY_ROWS, best_pair
from ..data.groups import numbered
from ..data.sampling import stratified_sample
from ..progress import Progress, no_progress
from .columns import Column
from .labels import Classes
from .values import Feature


class Suggestion(NamedTuple):
    x: str
    y: str | None  # None if the table has one feature.
    label: str


def judged_rows(classes: Classes) -> Ints:
    """The labelled rows, or a stratified sample of them."""
    rows = np.flatnonzero(classes.labels >= 0)
    return rows[stratified_sample(classes.labels[rows], JUDGED_ROWS)]


def measure(features: list[Feature], classes: Classes, groups: Ints | None = None) -> Measurements:
    rows = judged_rows(classes)
    return Measurements(
        np.column_stack([feature.values(rows) for feature in features]),
        classes.labels[rows],
        tuple(classes.names),
        tuple(feature.name for feature in features),
        tuple(feature.categories for feature in features),
        None if groups is None else numbered(groups[rows]),
    )


def named_axes(candidates: list[Column]) -> tuple[Column, Column] | None:
    named = {column.name.lower(): column for column in reversed(candidates)}
    return (named["x"], named["y"]) if "x" in named and "y" in named else None


def suggest_axes(
    candidates: list[Feature],
    classes: Classes,
    held_out_with: Callable[[tuple[Column, ...]], Ints],
    progress: Progress = no_progress,
) -> tuple[Column, ...]:
    """The best axes, judged without any row that is held out when they are in use.

    `held_out_with` gives those rows of the table. They depend on the axes, whose gaps cost rows.
    So if the winner holds out rows that helped it to win, those go too, and it must win again.
    """
    columns = [feature.column for feature in candidates]
    if len(columns) <= 2 or named_axes(columns):
        return best_axes(candidates, None)
    unseen = held_out_with(fullest(columns))
    while True:
        classes = without_rows(classes, unseen)
        axes = best_axes(candidates, classes, progress)
        unseen = held_out_with(axes)
        if (classes.labels[unseen] < 0).all():
            return axes


def best_axes(
    candidates: list[Feature],
    classes: Classes | None,
    progress: Progress = no_progress,
    lucky_rows: float = LUCKY_ROWS,
) -> tuple[Column, ...]:
    """Those named x and y, or else the two that separate the classes best, in the table's order.

    A table with one feature has one axis.
    """
    columns = [feature.column for feature in candidates]
    if named := named_axes(columns):
        return named
    if len(columns) > 2 and classes and len(np.unique(classes.labels[classes.labels >= 0])) > 1:
        data = measure(candidates, classes)
        values = ordered_by_class(data.values, data.labels, data.categories)
        return tuple(columns[at] for at in best_pair(values, data.labels, progress, lucky_rows))
    return tuple(columns[:2])


def fullest(columns: list[Column]) -> tuple[Column, ...]:
    """The two with the fewest gaps. Most other pairs hold out the same rows as they do."""
    return tuple(sorted(columns, key=lambda column: -column.n_filled)[:2])


def without_rows(classes: Classes, rows: Ints) -> Classes:
    """As if those rows had no label."""
    labels = classes.labels.copy()
    labels[rows] = -1
    return replace(classes, labels=labels)
