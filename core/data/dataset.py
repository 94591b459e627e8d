"""Labelled points in the plane."""

import hashlib
import warnings
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, as_points
from ..errors import InputError
from ..limits import MAX_CLASSES, MAX_COORDINATE, MAX_ROWS
from ..phrases import counted, encodable, listed, quoted
from .frames import column, numbers
from .labelling import classes_of
from .leaks import leak_in, leak_notice, warn_of_leaks

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, init=False)
class Dataset:
    """(n, 2) points, (n,) class indices and K class names. A class may have no points.

    Immutable: the arrays are read-only copies. `styles` numbers each class's colour and marker,
    which are those of its position until an earlier class is deleted.

    >>> Dataset([[0, 0], [1, 1]], [0, 2], ["a", "b", "c"]).counts.tolist()
    [1, 0, 1]
    """

    points: Floats
    labels: Ints
    class_names: tuple[str, ...]
    axis_names: tuple[str, str]
    styles: tuple[int, ...]

    def __init__(
        self,
        points: ArrayLike,
        labels: ArrayLike,
        class_names: Iterable[str],
        axis_names: Sequence[str] = ("x", "y"),
        styles: Sequence[int] | None = None,
    ) -> None:
        names = _checked_names(class_names)
        coordinates = _checked_points(points)
        indices = _checked_labels(labels, len(coordinates), len(names))
        if len(axis_names) != 2:
            raise InputError("Give two axis names, one for x and one for y.")
        coordinates.flags.writeable = indices.flags.writeable = False
        object.__setattr__(self, "points", coordinates)
        object.__setattr__(self, "labels", indices)
        object.__setattr__(self, "class_names", names)
        object.__setattr__(self, "styles", _checked_styles(styles, len(names)))
        object.__setattr__(self, "axis_names", tuple(encodable(str(name)) for name in axis_names))

    @classmethod
    def from_arrays(cls, points: ArrayLike, labels: Any) -> "Dataset":
        """Labels may be of any kind. Points in a data frame give the axes their names.

        >>> Dataset.from_arrays([[0, 0], [1, 1], [2, 0]], ["dog", "cat", "dog"])
        <Dataset of 3 points, y against x: cat 1, dog 2>
        """
        indices, names = classes_of(labels)
        if len(gaps := np.flatnonzero(indices < 0)):
            raise InputError(
                f"Some labels are missing, at the positions {listed(gaps)}. Remove those points."
            )
        return cls(points, indices, names, list(getattr(points, "columns", "xy")))

    @classmethod
    def from_frame(cls, frame: Any, x: Hashable, y: Hashable, label: Hashable) -> "Dataset":
        """Three columns of a data frame. Rows with a gap in one are left out, with a warning.

        An axis that restates the label or numbers the rows gives a warning too.
        """
        points = np.column_stack([numbers(frame, x), numbers(frame, y)])
        indices, names = classes_of(column(frame, label))
        complete = ~np.isnan(points).any(axis=1) & (indices >= 0)
        if not complete.all():
            where = listed([quoted(str(name)) for name in (x, y, label)], "or")
            if not complete.any():
                raise InputError(f"Every row has a gap in {where}. Choose other columns.")
            dropped = counted(int((~complete).sum()), "row")
            warnings.warn(f"Dropped {dropped} with a gap in {where}.", stacklevel=2)
        data = cls(points[complete], indices[complete], names, (str(x), str(y)))
        leaks = zip(data.axis_names, [leak_in(own, indices) for own in points.T], strict=True)
        warn_of_leaks([leak_notice(name, leak) for name, leak in leaks if leak], len(data))
        return data

    def to_frame(self) -> "pd.DataFrame":
        """A column for each axis, and "label", a categorical one of the class names."""
        import pandas as pd

        headings: list[str] = []
        for name in (*self.axis_names, "label"):
            while name in headings:
                name += "_"
            headings.append(name)
        frame = pd.DataFrame(self.points, columns=headings[:2], copy=True)
        frame[headings[2]] = pd.Categorical.from_codes(self.labels, pd.Index(self.class_names))
        return frame

    def __repr__(self) -> str:
        counts = ", ".join(map("{} {}".format, self.class_names, self.counts))
        x, y = self.axis_names
        return f"<Dataset of {counted(len(self), 'point')}, {y} against {x}: {counts}>"

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @property
    def n_classes(self) -> int:
        return len(self.class_names)

    @property
    def counts(self) -> Ints:
        """The number of points in each class."""
        return np.bincount(self.labels, minlength=self.n_classes)

    @property
    def is_restyled(self) -> bool:
        """Whether any class has another style than that of its position."""
        return self.styles != tuple(range(self.n_classes))

    @cached_property
    def fingerprint(self) -> str:
        """A digest of everything in the dataset."""
        styles = (self.styles,) if self.is_restyled else ()
        names = ascii((self.class_names, self.axis_names, *styles)).encode()
        content = names + self.points.tobytes() + self.labels.tobytes()
        return hashlib.blake2b(content, digest_size=16).hexdigest()

    def subset(self, rows: Ints | Bools) -> "Dataset":
        """Some of the points, with all of the classes."""
        return self.with_points(self.points[rows], self.labels[rows])

    def with_points(self, points: ArrayLike, labels: ArrayLike) -> "Dataset":
        """Other points, with the same classes and axes."""
        return Dataset(points, labels, self.class_names, self.axis_names, self.styles)


def require_dataset(data: object) -> Dataset:
    if not isinstance(data, Dataset):
        raise InputError(
            f"The data must be a Dataset, not {type(data).__name__}. Make one with "
            "Dataset.from_arrays(points, labels) or Dataset.from_frame(frame, x, y, label)."
        )
    return data


def _checked_names(class_names: Iterable[str]) -> tuple[str, ...]:
    names = tuple(encodable(str(name)) for name in class_names)
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"There are {len(names):,} classes and the limit is {MAX_CLASSES}. "
            "Merge or remove some."
        )
    for position, name in enumerate(names):
        if not name.strip():
            raise InputError("A class name cannot be blank. Give every class a name.")
        if name in names[:position]:
            raise InputError(f"Two classes are named “{name}”. Give each its own name.")
    return names


def _checked_styles(styles: Sequence[int] | None, n_classes: int) -> tuple[int, ...]:
    if styles is None:
        return tuple(range(n_classes))
    whole = isinstance(styles, list | tuple) and all(type(style) is int for style in styles)
    if not whole or not len(set(styles) & set(range(MAX_CLASSES))) == len(styles) == n_classes:
        raise InputError(f"Give each class a style of its own, from 0 to {MAX_CLASSES - 1}.")
    return tuple(styles)


def _checked_points(points: ArrayLike) -> Floats:
    array = as_points(points) + 0.0  # Adding zero turns -0.0 into 0.0, so equal data is equal.
    if len(array) > MAX_ROWS:
        raise InputError(
            f"There are {len(array):,} points and the limit is {MAX_ROWS:,}. "
            "Use a stratified sample."
        )
    if (np.abs(array) > MAX_COORDINATE).any():
        raise InputError(f"Coordinates beyond {MAX_COORDINATE:g} are too large. Use larger units.")
    return array


def _checked_labels(labels: ArrayLike, n_points: int, n_classes: int) -> Ints:
    array = np.asarray(labels)
    if array.shape != (n_points,):
        raise InputError(f"Give one label a point: {n_points} points have {array.size} labels.")
    if array.size and not (array.dtype.kind in "biuf" and np.isin(array, range(n_classes)).all()):
        raise InputError(
            f"Labels must be whole numbers from 0 to {n_classes - 1}, "
            f"the positions of the {n_classes} class names."
        )
    return array.astype(np.int64)
