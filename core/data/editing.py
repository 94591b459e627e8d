"""Changes that a user makes to a dataset by hand. Each returns a new dataset.

Edits name places, not row numbers, so they stay valid when several are on their way at once.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import as_points
from ..errors import InputError
from ..limits import MAX_CLASSES
from .catalog import default_class_names
from .dataset import Dataset


def blank() -> Dataset:
    return Dataset([], [], default_class_names(3))


def add_points(data: Dataset, points: ArrayLike, label: int) -> Dataset:
    new = as_points(points)
    labels = np.append(data.labels, np.full(len(new), label))
    return data.with_points(np.vstack([data.points, new]), labels)


def erase(data: Dataset, path: ArrayLike, radii: tuple[float, float]) -> Dataset:
    """Remove the points within an ellipse around any place on the path."""
    x, y = data.points.T
    keep = np.ones(len(data), dtype=bool)
    for place in as_points(path):
        keep &= np.hypot((x - place[0]) / radii[0], (y - place[1]) / radii[1]) > 1
    return data.subset(keep)


def move_point(data: Dataset, start: Sequence[float], end: Sequence[float]) -> Dataset:
    """Move the last point that lies exactly at `start`."""
    points = data.points.copy()
    if not len(rows := np.flatnonzero((points == start).all(axis=1))):
        raise InputError("That point is no longer there, so it was not moved.")
    points[rows[-1]] = end
    return data.with_points(points, data.labels)


def clear(data: Dataset) -> Dataset:
    return data.with_points([], [])


def spare_classes(data: Dataset) -> list[tuple[str, int]]:
    """The name and the style of each class that could still be added, in order."""
    names = (name for name in default_class_names(MAX_CLASSES) if name not in data.class_names)
    return list(zip(names, _spare_styles(data), strict=False))


def _spare_styles(data: Dataset) -> list[int]:
    return [style for style in range(MAX_CLASSES) if style not in data.styles]


def add_class(data: Dataset, new: tuple[str, int] | None = None) -> Dataset:
    """`new` is one of the `spare_classes`: by default, the first."""
    if data.n_classes == MAX_CLASSES:
        raise InputError(f"There can be at most {MAX_CLASSES} classes. Merge or delete one first.")
    name, style = new or spare_classes(data)[0]
    names, styles = (*data.class_names, name), (*data.styles, style)
    return Dataset(data.points, data.labels, names, data.axis_names, styles)


def rename_class(data: Dataset, label: int, name: str) -> Dataset:
    names = [name.strip() if k == label else old for k, old in enumerate(data.class_names)]
    return Dataset(data.points, data.labels, names, data.axis_names, data.styles)


def delete_class(data: Dataset, label: int) -> Dataset:
    """The class goes, with its points. Later classes move up, and keep their styles."""
    rest = data.subset(data.labels != label)
    names = [name for k, name in enumerate(data.class_names) if k != label]
    styles = [style for k, style in enumerate(data.styles) if k != label]
    return Dataset(rest.points, rest.labels - (rest.labels > label), names, data.axis_names, styles)


def merge_class(data: Dataset, label: int, into: int) -> Dataset:
    """The class's points join another class."""
    if label == into:
        raise InputError("A class cannot be merged with itself. Choose another.")
    labels = np.where(data.labels == label, into, data.labels)
    return delete_class(data.with_points(data.points, labels), label)


def from_rows(like: Dataset, points: ArrayLike, names: Sequence[str]) -> Dataset:
    """Rows typed in a grid. A new name adds a class, and one whose last point has left it goes."""
    used = dict.fromkeys(names)
    stay = [k for k, n in zip(like.class_names, like.counts, strict=True) if k in used or not n]
    classes = list(dict.fromkeys([*stay, *used] if used else like.class_names))
    if len(classes) > MAX_CLASSES:
        raise InputError(f"There can be at most {MAX_CLASSES} classes. Use an existing name.")
    kept = {
        k: style for k, style in zip(like.class_names, like.styles, strict=True) if k in classes
    }
    spare = (style for style in range(MAX_CLASSES) if style not in kept.values())
    styles = [kept[name] if name in kept else next(spare) for name in classes]
    labels = [classes.index(name) for name in names]
    return Dataset(points, labels, classes, like.axis_names, styles)
