"""Changes that a user makes to a dataset by hand. Each returns a new dataset.

Edits name places, not row numbers, so they stay valid when several are on their way at once.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_points
from ..errors import InputError
from ..limits import MAX_CLASSES
from ..phrases import quoted
from ..typed import read_number, show_number
from .catalog import default_class_names
from .dataset import Dataset, require_two_columns
from .groups import ALONE
from .labelling import folded

# A row of a grid by its columns' keys: the values that it holds, and the text typed into it.
Values = dict[str, float | str]
Typed = Mapping[str, object]


def blank() -> Dataset:
    return Dataset([], [], default_class_names(3))


def add_points(data: Dataset, points: ArrayLike, label: int) -> Dataset:
    require_two_columns(data, "Drawing")
    new = as_points(points)
    labels = np.append(data.labels, np.full(len(new), label))
    groups = None if data.groups is None else np.append(data.groups, np.full(len(new), ALONE))
    return data.with_points(np.vstack([data.points, new]), labels, groups)


def erase(data: Dataset, path: ArrayLike, radii: tuple[float, float]) -> Dataset:
    """Remove the points within an ellipse around any place on the path."""
    require_two_columns(data, "Erasing")
    x, y = data.points.T
    keep = np.ones(len(data), dtype=bool)
    for place in as_points(path):
        keep &= np.hypot((x - place[0]) / radii[0], (y - place[1]) / radii[1]) > 1
    return data.subset(keep)


def move_point(data: Dataset, start: Sequence[float], end: Sequence[float]) -> Dataset:
    """Move the last point that lies exactly at `start`."""
    require_two_columns(data, "Moving a point")
    points = data.points.copy()
    if not len(rows := np.flatnonzero((points == start).all(axis=1))):
        raise InputError("That point is no longer there, so it was not moved.")
    points[rows[-1]] = as_points(end)[0]
    return data.with_points(points, data.labels, data.groups)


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
    return data.with_classes(data.labels, names, styles)


def rename_class(data: Dataset, label: int, name: str) -> Dataset:
    names = [name.strip() if k == label else old for k, old in enumerate(data.class_names)]
    return data.with_classes(data.labels, names, data.styles)


def delete_class(data: Dataset, label: int) -> Dataset:
    """The class goes, with its points. Later classes move up, and keep their styles."""
    rest = data.subset(data.labels != label)
    names = [name for k, name in enumerate(data.class_names) if k != label]
    styles = [style for k, style in enumerate(data.styles) if k != label]
    return rest.with_classes(rest.labels - (rest.labels > label), names, styles)


def merge_class(data: Dataset, label: int, into: int) -> Dataset:
    """The class's points join another class."""
    if label == into:
        raise InputError("A class cannot be merged with itself. Choose another.")
    labels = np.where(data.labels == label, into, data.labels)
    return delete_class(data.with_points(data.points, labels, data.groups), label)


def from_rows(like: Dataset, points: ArrayLike, names: Sequence[str]) -> Dataset:
    """Rows typed in a grid. A new name adds a class, and one whose last point has left it goes.

    A name that differs from a class's only in case or blanks means that class.
    """
    used = dict.fromkeys(names)
    classes = [
        name
        for name, count in zip(like.class_names, like.counts, strict=True)
        if name in used or not count or not used
    ]
    labels = {}
    for name in used:
        keys = list(map(folded, classes))
        if folded(name) not in keys:
            classes.append(name)
        if len(classes) > MAX_CLASSES:
            raise InputError(f"There can be at most {MAX_CLASSES} classes. Use an existing name.")
        labels[name] = classes.index(name) if name in classes else keys.index(folded(name))
    old = dict(zip(like.class_names, like.styles, strict=True))
    spare = (style for style in range(MAX_CLASSES) if style not in map(old.get, classes))
    styles = [old[name] if name in old else next(spare) for name in classes]
    empty = clear(like).with_classes([], classes, styles)
    typed = empty.with_points(points, [labels[name] for name in names])
    return typed.with_groups(_groups_of_typed(like, typed.points), like.group_name)


def _groups_of_typed(like: Dataset, typed: Floats) -> ArrayLike | None:
    """A changed cell leaves every row in its place. When rows come or go, they keep their order."""
    if like.groups is None or len(typed) == len(like):
        return like.groups
    waiting = defaultdict(list)
    for place, group in zip(like.points.tolist()[::-1], like.groups.tolist()[::-1], strict=True):
        waiting[tuple(place)].append(group)
    return [(waiting[tuple(place)] or [ALONE]).pop() for place in typed.tolist()]


def typed_rows(
    rows: Sequence[Values],
    headings: Mapping[str, str],
    numeric: Collection[str],
    changed: Mapping[int, Typed],
    added: Sequence[Typed],
    deleted: Collection[int],
) -> tuple[list[Values], list[str]]:
    """A grid's rows after its edits, and a message for each cell that cannot be read.

    Such a cell costs nothing else that was typed. It keeps its value from `rows`, and a new row
    waits until all of its cells are filled and can be read.
    """
    gone, new = set(deleted), dict(enumerate(added, start=len(rows)))
    edits = {**changed, **new}
    result, faults = [], []
    kept = (at for at in range(len(rows) + len(added)) if at not in gone)
    for number, at in enumerate(kept, start=1):
        row = {} if at in new else dict(rows[at])
        for key, typed in edits.get(at, {}).items():
            text = str(typed or "").strip()
            if key not in headings or (at in new and not text):
                continue
            try:
                row[key] = _read_cell(text, f"“{headings[key]}” in row {number}", key in numeric)
            except InputError as error:
                faults.append(f"{error} Until it is corrected, {_meanwhile(row.get(key))}.")
        if len(row) == len(headings):
            result.append(row)
    return result, faults


def _read_cell(text: str, cell: str, is_numeric: bool) -> float | str:
    if not text:
        raise InputError(f"{cell} cannot be empty.")
    return read_number(text, cell) if is_numeric else text


def _meanwhile(value: float | str | None) -> str:
    if value is None:
        return "that row is left out"
    return f"it counts as {quoted(value) if isinstance(value, str) else show_number(value)}"
