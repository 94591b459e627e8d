"""Labelled rows, with one column or more of numbers or of categories."""

import hashlib
import math
import warnings
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, as_points
from ..errors import InputError
from ..limits import MAX_CATEGORIES, MAX_CELLS, MAX_CLASSES, MAX_COLUMNS, MAX_COORDINATE, MAX_ROWS
from ..phrases import counted, encodable, listed, quoted
from .cells import Categories, read_groups
from .frames import column, read_columns
from .groups import copies, joined, numbered
from .labelling import classes_of
from .leaks import leak_in_column, leak_notice, warn_of_leaks

if TYPE_CHECKING:
    import pandas as pd

GROUP_IS_LABEL = (
    "The label cannot also say which rows belong together, since no class could then be both "
    "learnt and tested. Choose another column for the group."
)


class ColumnChooser(Protocol):
    def __call__(self, training: Bools, /) -> "Dataset":
        """All of the rows, in the columns that the training rows alone would pick."""


@dataclass(frozen=True, eq=False, init=False)
class Dataset:
    """(n, d) points, (n,) class indices, K class names and d axis names. A class may be empty.

    Immutable: the arrays are read-only copies. `styles` numbers each class's colour and marker,
    which are those of its position until an earlier class is deleted.

    A gap is NaN. `categories[j]` is None for a column of numbers. For a column of categories it
    is that column's values, and each cell holds the position of its value among them.

    `groups` has a number for each row, and rows with the same one stay on one side of every split.
    It is None if no two rows are known to belong together. `group_name` is the heading of the
    column that said so, if one did.

    >>> Dataset([[0, 0], [1, 1]], [0, 2], ["a", "b", "c"]).counts.tolist()
    [1, 0, 1]
    >>> Dataset([[1], [0]], [0, 1], ["no", "yes"], ["sex"], categories=[["f", "m"]]).cells(0)
    ['m', 'f']
    """

    points: Floats
    labels: Ints
    class_names: tuple[str, ...]
    axis_names: tuple[str, ...]
    styles: tuple[int, ...]
    categories: Categories
    label_name: str
    groups: Ints | None
    group_name: str
    # Set by `chosen_with`. It is no field, so a dataset made from this one does not have it.
    choose_again: ClassVar[ColumnChooser | None] = None

    def __init__(
        self,
        points: ArrayLike,
        labels: ArrayLike,
        class_names: Iterable[str],
        axis_names: Sequence[str] | None = None,
        styles: Sequence[int] | None = None,
        categories: Sequence[Sequence[str] | None] | None = None,
        label_name: str = "",
        groups: ArrayLike | None = None,
        group_name: str = "",
    ) -> None:
        names = _checked_names(class_names)
        coordinates = _checked_points(points)
        indices = _checked_labels(labels, len(coordinates), len(names))
        if axis_names is None:
            axis_names = default_axis_names(coordinates.shape[1])
        if not len(coordinates) and len(axis_names):
            coordinates = _checked_points(np.empty((0, len(axis_names))))
        if len(axis_names) != (columns := coordinates.shape[1]):
            raise InputError(
                "Give two axis names, one for x and one for y."
                if columns == 2
                else f"Give {columns:,} axis names, one for each column of the points."
            )
        coordinates.flags.writeable = indices.flags.writeable = False
        object.__setattr__(self, "points", coordinates)
        object.__setattr__(self, "labels", indices)
        object.__setattr__(self, "class_names", names)
        object.__setattr__(self, "styles", _checked_styles(styles, len(names)))
        object.__setattr__(self, "axis_names", tuple(encodable(str(name)) for name in axis_names))
        object.__setattr__(self, "categories", _checked_categories(categories, self))
        object.__setattr__(self, "label_name", encodable(str(label_name)))
        object.__setattr__(self, "groups", _checked_groups(groups, len(coordinates)))
        heading = "" if self.groups is None else encodable(str(group_name))
        object.__setattr__(self, "group_name", heading)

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
        headings = getattr(points, "columns", None)
        return cls(points, indices, names, None if headings is None else list(headings))

    @classmethod
    def from_frame(
        cls,
        frame: Any,
        x: Hashable = None,
        y: Hashable = None,
        label: Hashable = None,
        *,
        features: Iterable[Hashable] | None = None,
        gaps: str | None = None,
        group: Hashable = None,
    ) -> "Dataset":
        """Columns of a data frame: `x` and `y`, or a list of `features`; and the `label`.

        Text, True and False, and categorical columns are categories. With `gaps="fill"` a row
        with a gap is kept, for training to fill; with "drop" it is left out, with a warning. The
        default is to fill beyond two columns. A row with no label is always left out. A feature
        that restates the label or numbers the rows gives a warning too.

        Rows with the same value in the column `group` stay on one side of every split.
        """
        axes = _chosen_axes(x, y, label, features)
        check_shape(0, len(axes))
        if gaps not in (None, "fill", "drop"):
            raise InputError(f"gaps should be 'fill' or 'drop', not {gaps!r}.")
        if group is not None and group == label:
            raise InputError(GROUP_IS_LABEL)
        labels = column(frame, label)
        points, categories = read_columns(frame, axes)
        indices, names = classes_of(labels)
        if gaps == "fill" or (gaps is None and len(axes) > 2):
            kept = _complete_rows((indices < 0)[:, None], [label])
        else:
            kept = _complete_rows(np.column_stack([np.isnan(points), indices < 0]), [*axes, label])
        headings = [str(name) for name in axes]
        data = cls(points[kept], indices[kept], names, headings, None, categories, str(label))
        if group is not None:
            data = data.with_groups(read_groups(column(frame, group))[kept], str(group))
        notices = [
            leak_notice(name, leak)
            for name, cells, values in zip(data.axis_names, points.T, categories, strict=True)
            if (leak := leak_in_column(cells, indices, is_category=values is not None))
        ]
        warn_of_leaks(notices, len(data))
        return data

    def to_frame(self) -> "pd.DataFrame":
        """A column for each axis, and "label". That and any of categories are categorical."""
        import pandas as pd

        headings: list[str] = []
        for name in (*self.axis_names, "label"):
            while name in headings:
                name += "_"
            headings.append(name)
        frame = pd.DataFrame(self.points, columns=headings[:-1], copy=True)
        for heading, cells, values in zip(headings, self.points.T, self.categories, strict=False):
            if values is not None:
                codes = np.nan_to_num(cells, nan=-1).astype(np.int64)
                frame[heading] = pd.Categorical.from_codes(codes, pd.Index(values))
        frame[headings[-1]] = pd.Categorical.from_codes(self.labels, pd.Index(self.class_names))
        return frame

    def cells(self, column: int) -> list[float | str | None]:
        """One column as the user gave it: numbers or text, with None for a gap."""
        values, cells = self.categories[column], self.points[:, column].tolist()
        if values is None:
            return [None if math.isnan(cell) else cell for cell in cells]
        return [None if math.isnan(cell) else values[int(cell)] for cell in cells]

    def __repr__(self) -> str:
        counts = ", ".join(map("{} {}".format, self.class_names, self.counts))
        axes = counted(self.n_features, "column")
        if self.n_features == 2:
            axes = " against ".join(reversed(self.axis_names))
        return f"<Dataset of {counted(len(self), 'point')}, {axes}: {counts}>"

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
    def n_features(self) -> int:
        return len(self.axis_names)

    @property
    def is_wide(self) -> bool:
        """Whether there are more than two columns, of whatever kind. See also `is_plain_pair`."""
        return self.n_features > 2

    @property
    def has_categories(self) -> bool:
        return any(values is not None for values in self.categories)

    @cached_property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.points).any())

    @property
    def is_plain_pair(self) -> bool:
        """Whether this is two columns of numbers with no gap, so that each row is a place."""
        return self.n_features == 2 and not self.has_categories and not self.has_gaps

    @property
    def counts(self) -> Ints:
        """The number of points in each class."""
        return np.bincount(self.labels, minlength=self.n_classes)

    @property
    def is_restyled(self) -> bool:
        """Whether any class has another style than that of its position."""
        return self.styles != tuple(range(self.n_classes))

    @cached_property
    def copies(self) -> Ints | None:
        """The groups of identical rows, unless there are no more of those than is natural."""
        return copies(self.points, self.labels, [values is None for values in self.categories])

    @cached_property
    def together(self) -> Ints | None:
        """What every split keeps whole: the `groups`, and the `copies`."""
        return joined(self.groups, self.copies)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all but the label's name. Saved links and hand-ins name data by it."""
        styles = (self.styles,) if self.is_restyled else ()
        categories = ({"categories": self.categories},) if self.has_categories else ()
        names = ascii((self.class_names, self.axis_names, *styles, *categories)).encode()
        digest = hashlib.blake2b(names, digest_size=16)
        for array in (self.points, self.labels):
            digest.update(array.ravel().data)
        if self.groups is not None:
            digest.update(ascii(self.group_name).encode() + self.groups.tobytes())
        return digest.hexdigest()

    @property
    def cache_key(self) -> Hashable:
        return self.fingerprint, self.label_name, self.choose_again is not None

    def subset(self, rows: Ints | Bools) -> "Dataset":
        """Some of the points, with all of the classes."""
        groups = None if self.groups is None else self.groups[rows]
        return self.with_points(self.points[rows], self.labels[rows], groups)

    def with_points(
        self, points: ArrayLike, labels: ArrayLike, groups: ArrayLike | None = None
    ) -> "Dataset":
        """Other points, with the same classes and axes."""
        return self._with(points=points, labels=labels, groups=groups)

    def with_groups(self, groups: ArrayLike | None, name: str = "") -> "Dataset":
        """The same rows, in other groups. A negative number leaves its row on its own."""
        return self._with(groups=groups, group_name=name)

    def chosen_with(self, choose_again: ColumnChooser | None) -> "Dataset":
        """For columns that were picked by the labels, which cross-validation must pick afresh."""
        data = self._with()
        object.__setattr__(data, "choose_again", choose_again)
        return data

    def keeping_together(self, groups: Ints | None) -> "Dataset":
        """With these groups too. They are only recorded if the cells do not show them already."""
        if groups is None or _are_same(joined(self.together, groups), self.together):
            return self
        return self._with(groups=joined(self.groups, groups))

    def with_classes(
        self, labels: ArrayLike, names: Iterable[str], styles: Sequence[int] | None = None
    ) -> "Dataset":
        """The same rows and columns, in other classes."""
        return self._with(labels=labels, class_names=names, styles=styles)

    def with_columns(self, indices: Sequence[int] | Ints) -> "Dataset":
        """The same rows with some of the columns, in the order given."""
        chosen = np.asarray(indices)
        whole = chosen.ndim == 1 and chosen.dtype.kind in "iu"
        if not (whole and len(chosen) >= 1 and np.isin(chosen, range(self.n_features)).all()):
            raise InputError(
                f"Choose one column or more, by their positions from 0 to {self.n_features - 1}."
            )
        names = [self.axis_names[index] for index in chosen]
        points = self.points.take(chosen, axis=1)
        categories = [self.categories[index] for index in chosen]
        fewer = self._with(points=points, axis_names=names, categories=categories)
        return fewer.keeping_together(self.copies)

    def _with(self, **changes: Any) -> "Dataset":
        return Dataset(**{each.name: getattr(self, each.name) for each in fields(self)} | changes)


def default_axis_names(columns: int) -> tuple[str, ...]:
    return ("x", "y") if columns == 2 else tuple(f"x{i}" for i in range(1, columns + 1))


def check_shape(rows: int, columns: int) -> None:
    """Refuse a dataset of this size, before it is built."""
    if columns > MAX_COLUMNS:
        raise InputError(
            f"There are {columns:,} columns and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns that you need."
        )
    if rows > MAX_ROWS:
        raise InputError(
            f"There are {rows:,} points and the limit is {MAX_ROWS:,}. Use a stratified sample."
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows of {columns:,} columns are more than the limit of {MAX_CELLS:,} "
            f"values. Use fewer columns, or a stratified sample of {MAX_CELLS // columns:,} rows."
        )


def require_two_columns(data: Dataset, what: str) -> None:
    """The guard of all that makes sense only in a plane. `what` begins the sentence."""
    if data.is_plain_pair:
        return
    if data.is_wide:
        raise InputError(
            f"{what} needs two columns, and this data has {data.n_features:,}. Choose two of them."
        )
    if data.n_features == 1:
        raise InputError(f"{what} needs two columns, and this data has one. Choose a second.")
    for name, values in zip(data.axis_names, data.categories, strict=True):
        if values is not None:
            raise InputError(
                f"{what} needs two columns of numbers, and {quoted(name)} holds categories. "
                "Choose another column."
            )
    raise InputError(f"{what} needs a place for every point. Drop the rows that have a gap.")


def require_dataset(data: object) -> Dataset:
    if not isinstance(data, Dataset):
        raise InputError(
            f"The data must be a Dataset, not {type(data).__name__}. Make one with "
            "Dataset.from_arrays(points, labels) or Dataset.from_frame(frame, x, y, label)."
        )
    return data


def _chosen_axes(
    x: Hashable, y: Hashable, label: Hashable, features: Iterable[Hashable] | None
) -> list[Hashable]:
    axes = [axis for axis in (x, y) if axis is not None]
    if features is not None:
        listing = isinstance(features, Iterable) and not isinstance(features, str)
        axes = list(features) if listing and not axes else []
    if not axes or (features is None and len(axes) < 2) or label is None:
        raise InputError(
            "Name the columns as from_frame(frame, x, y, label), or as "
            "from_frame(frame, features=[...], label=...)."
        )
    return axes


def _complete_rows(gaps: Bools, names: Sequence[Hashable]) -> Bools:
    """The rows with no gap in these columns, and a warning if there are others."""
    complete: Bools = gaps.sum(axis=1) == 0
    if not complete.all():
        where = listed([quoted(str(name)) for name in compress(names, gaps.sum(axis=0))], "or")
        if not complete.any():
            raise InputError(f"Every row has a gap in {where}. Choose other columns.")
        dropped = counted(int((~complete).sum()), "row")
        warnings.warn(f"Dropped {dropped} with a gap in {where}.", stacklevel=3)
    return complete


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
    if len(shape := getattr(points, "shape", ())) == 2:  # Spares copying what is too large.
        check_shape(*shape)
    array = as_points(points, columns=None, gaps=True)
    check_shape(*array.shape)
    array += 0.0  # Turns -0.0 into 0.0, so that equal data is equal.
    array[np.isnan(array)] = np.nan  # NaN has many bit patterns, and the fingerprint needs one.
    if (array > MAX_COORDINATE).any() or (array < -MAX_COORDINATE).any():
        raise InputError(f"Coordinates beyond {MAX_COORDINATE:g} are too large. Use larger units.")
    return array


def _checked_categories(
    categories: Sequence[Sequence[str] | None] | None, data: Dataset
) -> Categories:
    if categories is None:
        return (None,) * data.n_features
    if not isinstance(categories, list | tuple) or len(categories) != data.n_features:
        raise InputError(
            "Give the categories as a list with an entry for each column: its values, "
            "or None for a column of numbers."
        )
    columns = zip(categories, data.points.T, data.axis_names, strict=True)
    return tuple(
        None if values is None else _checked_values(values, cells, quoted(name))
        for values, cells, name in columns
    )


def _checked_values(values: Sequence[str], cells: Floats, column: str) -> tuple[str, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"Give the categories of {column} as a list.")
    if len(values) > MAX_CATEGORIES:
        raise InputError(
            f"{column} has {len(values):,} different values, and the limit for a column of "
            f"categories is {MAX_CATEGORIES:,}. Leave it out."
        )
    names = tuple(encodable(str(value)) for value in values)
    if len(set(names)) < len(names) or not all(name.strip() for name in names):
        raise InputError(f"Give each category of {column} a name of its own, which is not blank.")
    if ((cells < 0) | (cells >= len(names)) | (np.floor(cells) < cells)).any():
        raise InputError(
            f"The cells of {column} must be whole numbers from 0 to {len(names) - 1}, the "
            "positions of its categories, or NaN for a gap."
        )
    return names


def _checked_groups(groups: ArrayLike | None, n_points: int) -> Ints | None:
    if groups is None:
        return None
    array = np.asarray(groups)
    if array.shape != (n_points,) or (array.size and array.dtype.kind not in "iu"):
        raise InputError(f"Give the groups as one whole number for each of the {n_points} points.")
    if (found := numbered(array)) is None:
        return None
    found = found.astype(np.int64)  # The fingerprint must be the same on every machine.
    found.flags.writeable = False
    return found


def _are_same(one: Ints | None, other: Ints | None) -> bool:
    return one is other if one is None or other is None else np.array_equal(one, other)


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
