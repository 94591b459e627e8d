"""A table that has been read, and the choice of its columns."""

import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ..arrays import Ints
from ..columns.overview import Measurements
from ..data.dataset import GROUP_IS_LABEL, Dataset
from ..data.leaks import ROW_NUMBER, leak_notice, warn_of_leaks
from ..data.splits import BY_ROW, TOGETHER, Split
from ..errors import InputError
from ..phrases import listed, quoted
from ..progress import Progress, no_progress
from .columns import Column
from .features import Features, mostly_filled
from .kinds import Kind, kind_of, possible_kinds
from .label_guess import LabelGuess
from .labels import Classes, Merge, read_classes
from .request import Request
from .selection import Selection, held_out_in_table, select_rows
from .subjects import could_be_group, subject_column
from .suggestions import (
    Suggestion,
    best_axes,
    fullest,
    measure,
    named_axes,
    suggest_axes,
    without_rows,
)
from .traits import is_named_as_id
from .values import Feature, Treatment

if TYPE_CHECKING:
    import pandas as pd

# A column's name, "column 1" and so on, a 0-based position, or None for the table's suggestion.
Choice = str | int | None
# The same for the column that says which rows belong together, or False for none.
Group = Choice | Literal[False]
# The user's say on some columns, by their names.
Kinds = Mapping[str, Kind] | None
Treatments = Mapping[str, Treatment] | None


@contextmanager
def advising(advice: str) -> Iterator[None]:
    """Add the advice, if there is any, to a refusal."""
    try:
        yield
    except InputError as error:
        if advice:
            error.args = (f"{error} {advice}",)
        raise


@dataclass(frozen=True, eq=False)
class Table:
    """Made by `read_table`. `header`, `separator` and `decimal` give the reading that was taken.

    `joinable_sheets` are a workbook's sheets that have the same columns, and `sheets_joined` says
    whether this table is all of those, with a column of their names.
    """

    name: str
    header: bool
    separator: str | None
    decimal: str
    sheets: tuple[str, ...]
    notes: tuple[str, ...]
    _columns: list[Column] = field(repr=False)
    _lines: Ints = field(repr=False)
    _sample: int | None = field(repr=False)
    _request: Request = field(repr=False)
    _advice: str = field(default="", repr=False)
    joinable_sheets: tuple[str, ...] = ()
    sheets_joined: bool = False
    # What was found for each label and each way to read the columns so far. Looking for a leak in
    # every column, and for the best pair, can take seconds.
    _found: dict[Hashable, Features] = field(default_factory=dict, init=False, repr=False)
    _pairs: dict[Hashable, tuple[Column, ...]] = field(default_factory=dict, init=False, repr=False)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self._columns)

    @property
    def numeric_columns(self) -> tuple[str, ...]:
        """The columns that hold numbers, perhaps with a few cells of text."""
        return tuple(
            column.name
            for column in self._columns
            if column.is_mostly_numeric and kind_of(column) == "number"
        )

    @property
    def n_rows(self) -> int:
        return len(self._lines)

    @property
    def nbytes(self) -> int:
        """Roughly the memory that the table holds, its file included."""
        cells = self._lines.nbytes + sum(column.nbytes for column in self._columns)
        return cells + len(self._request.content)

    @property
    def cache_key(self) -> Hashable:
        """All else follows from the file and from how it was read."""
        return self._request.digest, self._sample

    @property
    def has_label(self) -> bool:
        """Whether some column looks like a list of classes."""
        return bool(self._guess.candidates)

    def kinds(self, column: str | int) -> tuple[Kind, ...]:
        """What a column is read as, and then what else the user may say that it is."""
        return possible_kinds(self._named(column))

    def class_sizes(self, label: Choice = None) -> dict[str, int]:
        """The classes that a column would give as the label, with the number of rows in each."""
        classes = read_classes(self._label(label), self._columns)
        sizes = np.bincount(classes.labels[classes.labels >= 0], minlength=len(classes.names))
        return dict(zip(classes.names, sizes.tolist(), strict=True))

    def sampled(self, size: int) -> "Table":
        """The same table, whose datasets are stratified samples of that size at most."""
        return replace(self, _sample=min(size, self._sample or size))

    def preview(self, rows: int = 100) -> "pd.DataFrame":
        """The first rows as they were written, indexed by their lines in the file."""
        import pandas as pd

        cells = {
            column.name: pd.array(column.cells(slice(rows)), dtype="str")
            for column in self._columns
            if not column.indicators
        }
        return pd.DataFrame(cells, index=pd.Index(self._lines[:rows], name="line"))

    def suggest(
        self,
        label: Choice = None,
        *,
        kinds: Kinds = None,
        odd_cells: Treatments = None,
        progress: Progress = no_progress,
    ) -> Suggestion:
        """The likeliest label, unless one is given, and the axes that `select` would take."""
        with advising(self._advice):
            found = self._features(self._label(label), kinds, odd_cells)
            classes = read_classes(found.label, self._columns)
            x, *y = self._axes([None, None], found, classes, Split(), progress)
        return Suggestion(x.name, y[0].name if y else None, found.label.name)

    def with_label(self, chosen: Mapping[str, Any], label: str | int) -> dict[str, Any]:
        """The options of `select` that the user has `chosen`, once the label is another column.

        Their axes stay, unless one is the new label. `select` finds the other axes afresh.
        """
        new = self._label(label)
        kept = {
            option: value
            for option, value in chosen.items()
            if option not in ("na_is_class", "by_score")
            and not (
                option in ("x", "y", "group") and value is not False and self._find(value) is new
            )
        }
        if isinstance(names := kept.get("features"), list | tuple):
            kept["features"] = [name for name in names if self._find(name) is not new] or None
        return kept | {"label": new.name}

    def feature_columns(
        self, label: Choice = None, *, kinds: Kinds = None, group: Group = None
    ) -> list[str]:
        """The columns that `features="all"` stands for."""
        columns, _ = self._features(self._label(label), kinds, None, group).every()
        return [column.name for column in columns]

    def possible_features(self, label: Choice = None, *, kinds: Kinds = None) -> list[str]:
        """The columns that can be chosen as features, leaks among them."""
        return [column.name for column in self._features(self._label(label), kinds).offered]

    def possible_groups(self, label: Choice = None) -> list[str]:
        """The columns that could say which rows belong together, since their values repeat."""
        chosen = self._label(label)
        return [c.name for c in self._columns if c is not chosen and could_be_group(c)]

    def passed_over(
        self, label: Choice = None, *, kinds: Kinds = None, group: Group = None
    ) -> dict[str, str]:
        """For each other column that is never suggested as a feature, a sentence that says why."""
        reasons = self._features(self._label(label), kinds, None, group).passed_over
        return {
            column.name: f"The column {quoted(column.name)} {why}."
            for column, why in reasons.items()
        }

    def measurements(
        self,
        label: Choice = None,
        *,
        columns: Sequence[str | int] | None = None,
        kinds: Kinds = None,
        odd_cells: Treatments = None,
        merge_labels: Merge = True,
        na_is_class: bool | None = None,
        group: Group = None,
        validation_fraction: float = 0.0,
        seed: int = 0,
        split: str = TOGETHER,
    ) -> Measurements:
        """The labelled rows, 2,000 at most, in `columns` or else in all that could be suggested.

        Those are left out that training holds out with the last three arguments.
        """
        found = self._features(self._label(label), kinds, odd_cells, group)
        given = [found.chosen(self._named(choice)) for choice in columns or ()]
        classes = read_classes(found.label, self._columns, merge_labels, na_is_class)
        if validation_fraction:
            axes, held = fullest(found.for_axes()), _split(validation_fraction, seed, split)
            classes = without_rows(classes, self._held_out(axes, found, classes, held))
        return measure(given or list(map(found.read, found.usable)), classes, found.together)

    def select(
        self,
        x: Choice = None,
        y: Choice = None,
        label: Choice = None,
        *,
        by_score: bool = False,
        features: str | Iterable[str | int] | None = None,
        gaps: Literal["fill", "drop"] = "fill",
        kinds: Kinds = None,
        odd_cells: Treatments = None,
        components: bool = False,
        fisher: bool = False,
        validation_fraction: float = 0.0,
        seed: int = 0,
        split: str = TOGETHER,
        group: Group = None,
        merge_labels: Merge = True,
        na_is_class: bool | None = None,
        progress: Progress = no_progress,
    ) -> Selection:
        """The dataset in the chosen columns, and what was done to get it.

        In place of x and y, `features` takes a list of columns, "all" or "numbers";
        `components` the first two principal components; and `fisher` Fisher's discriminant axes.
        The last use the labels, so they are fitted without the points that training holds out
        with the same `validation_fraction`, `seed` and `split`. Suggested axes are chosen without
        those points too, and without a fifth of the rows at least.

        `group` is the column that says which rows belong together. None looks for one, such as a
        subject's id, and False takes nothing of the kind from the table.

        With more than two features, a row with a gap is kept for training to fill, unless `gaps`
        is "drop". `kinds` says of some columns that each is a "number" or a "category".
        `odd_cells` says of some whether to "keep" cells such as -999 and <5, or make each a "gap".

        `by_score` says that x and y were picked for their accuracy. Cross-validation then picks
        afresh in each fold, as it does for suggested axes and for Fisher's.

        `merge_labels` makes one class of labels that differ only in case, blanks or a final full
        stop. `na_is_class` says whether a label such as NA is a class or a gap; None judges from
        the table.
        """
        if components and fisher:
            raise InputError("Choose either the principal components or Fisher's axes.")
        held = _split(validation_fraction, seed, split)
        blended = components or fisher
        if features is not None and (blended or x is not None or y is not None):
            raise InputError("Give the features alone, without x, y, components or fisher.")
        if gaps not in ("fill", "drop"):
            raise InputError('Give the gaps as "fill" or "drop".')
        use_all = isinstance(features, str) and features in ("all", "numbers")
        with advising(self._advice):
            choices = () if blended or use_all else (x, y) if features is None else _list(features)
            given = [self._find(choice) for choice in choices]
            taken = {*given, None if group is False else self._find(group)} - {None}
            chosen, rivals = self._find(label), []
            if chosen is None:
                guess = LabelGuess(self._columns, taken) if taken else self._guess
                chosen, rivals = guess.label, guess.candidates[1:]
            classes = read_classes(chosen, self._columns, merge_labels, na_is_class)
            found = self._features(chosen, kinds, odd_cells, group)
            if use_all:
                columns, notes = found.every(only_numbers=features == "numbers")
            elif blended:
                columns, notes = _to_blend(found), []
            else:
                columns = self._axes(given, found, classes, held.at_least_usual(), progress)
                notes = _about_suggestion(found) if None in given else []
            axes = list(map(found.chosen, columns))
            fixed = [None if by_score and features is None else column for column in given]
            notices = [leak_notice(c.name, leak) for c, leak in found.leaks(columns).items()]
            return select_rows(
                axes,
                found,
                classes,
                about_axes=notes,
                rivals=[column for column in rivals if column is not found.group],
                notices=tuple(notices),
                fill=gaps == "fill" and len(axes) > 2,
                components=components,
                fisher=fisher,
                split=held,
                sample=self._sample,
                pick_again=partial(_picked, fixed, found, classes)
                if _can_vary(fixed, found)
                else None,
            )

    def to_dataset(
        self, x: Choice = None, y: Choice = None, label: Choice = None, **options: Any
    ) -> Dataset:
        """The dataset alone from `select`, with the same options.

        A leak gives a warning, and so do odd cells in a column that `odd_cells` does not name.
        """
        selection = self.select(x, y, label, **options)
        warn_of_leaks(selection.leaks, len(selection.dataset))
        for odd in selection.odd_cells:
            if odd.column not in (options.get("odd_cells") or ()):
                warnings.warn(odd.notice, stacklevel=2)
        return selection.dataset

    @cached_property
    def _guess(self) -> LabelGuess:
        return LabelGuess(self._columns)

    def _label(self, choice: Choice) -> Column:
        return self._find(choice) or self._guess.label

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        numbered = {f"column {at}": column for at, column in enumerate(self._columns, start=1)}
        return numbered | {column.name: column for column in self._columns}

    def _find(self, choice: Choice) -> Column | None:
        return None if choice is None else self._named(choice)

    def _named(self, choice: str | int) -> Column:
        if isinstance(choice, Integral) and 0 <= int(choice) < len(self._columns):
            return self._columns[int(choice)]
        if isinstance(choice, str) and choice in self._by_name:
            return self._by_name[choice]
        raise InputError(
            f"There is no column {quoted(str(choice))}. Give a position from 0 to "
            f"{len(self._columns) - 1}, or one of {listed(list(map(quoted, self.columns)), 'or')}."
        )

    def _features(
        self, label: Column, kinds: Kinds, odd_cells: Treatments = None, group: Group = None
    ) -> Features:
        said_kinds = self._said(kinds, "kinds", ("number", "category"))
        treatments = self._said(odd_cells, "odd_cells", ("keep", "gap"))
        for column, kind in said_kinds.items():
            if kind == "number" and not np.isfinite(column.numbers).any():
                raise InputError(f"The column {quoted(column.name)} holds no numbers.")
        key = label, frozenset(said_kinds.items()), frozenset(treatments.items())
        grouping = self._group(group, label), group is not False
        if (key, grouping) not in self._found:
            found = Features(self._columns, label, self._lines, said_kinds, treatments, *grouping)
            self._found[key, grouping] = found
        return self._found[key, grouping]

    def _group(self, group: Group, label: Column) -> Column | None:
        if group is False:
            return None
        if group is None:
            return subject_column([c for c in self._columns if c is not label], label)
        if isinstance(group, bool):
            raise InputError("Give the group as a column, or False for none.")
        if (column := self._named(group)) is label:
            raise InputError(GROUP_IS_LABEL)
        return column

    def _said(
        self, said: Mapping[str, Any] | None, option: str, words: tuple[str, str]
    ) -> dict[Column, Any]:
        said = {} if said is None else said
        if not isinstance(said, Mapping) or any(word not in words for word in said.values()):
            raise InputError(
                f'Give {option} as a dictionary from column names to "{words[0]}" or "{words[1]}".'
            )
        return {self._named(name): word for name, word in said.items()}

    def _axes(
        self,
        given: list[Column | None],
        found: Features,
        classes: Classes,
        split: Split,
        progress: Progress,
    ) -> list[Column]:
        """Those that are given, with suggestions in the places of the others."""

        def held_out_with(suggested: tuple[Column, ...]) -> Ints:
            return self._held_out(_filled_in(given, suggested), found, classes, split)

        key = found, tuple(given), split, classes.na_is_class, tuple(classes.names)
        if None in given and key not in self._pairs:
            candidates = list(map(found.read, found.for_axes()))
            self._pairs[key] = suggest_axes(candidates, classes, held_out_with, progress)
        axes = _filled_in(given, self._pairs.get(key, ()))
        for axis in axes:
            if axis is found.label or axes.count(axis) > 1:
                raise InputError(
                    f"{quoted(axis.name)} was chosen twice, as a feature or as the label."
                )
        return axes

    def _held_out(
        self, axes: Sequence[Column], found: Features, classes: Classes, split: Split
    ) -> Ints:
        return held_out_in_table(list(map(found.chosen, axes)), found, classes, split, self._sample)


def _split(validation_fraction: float, seed: int, split: str) -> Split:
    is_seed = isinstance(seed, Integral) and 0 <= seed < 2**32
    if not (0 <= validation_fraction < 1 and is_seed and split in (TOGETHER, BY_ROW)):
        raise InputError("Give a validation fraction, a seed and a split that training accepts.")
    return Split(validation_fraction, seed, split)


def _filled_in(given: list[Column | None], suggested: tuple[Column, ...]) -> list[Column]:
    """With a suggestion in the place of each None, while any is left."""
    axes = [column for column in given if column]
    for at, column in enumerate(given):
        unused = [other for other in (*suggested[at:], *suggested) if other not in axes]
        if column is None and unused:
            axes.insert(at, unused[0])
    return axes


def _can_vary(given: list[Column | None], found: Features) -> bool:
    """Whether the axes depend on the rows that they are picked by."""
    return None in given and len(found.for_axes()) > 2 and not named_axes(found.for_axes())


def _picked(
    given: list[Column | None], found: Features, classes: Classes, rows: Ints
) -> list[Feature]:
    """The axes that these rows of the table would suggest by themselves."""
    others = np.setdiff1d(np.arange(len(classes.labels)), rows)
    best = best_axes(list(map(found.read, found.for_axes())), without_rows(classes, others))
    return list(map(found.read, _filled_in(given, best)))


def _to_blend(found: Features) -> list[Column]:
    if len(numeric := found.numeric()) < 2:
        raise InputError("A blend needs two columns of numbers or more. Choose x and y instead.")
    return mostly_filled(numeric)


def _about_suggestion(found: Features) -> list[str]:
    """A note on each column that only its values speak against."""
    if named_axes(found.for_axes()):
        return []
    return [
        f"Passed over {quoted(column.name)}: it {why}. It can be chosen if it is a measurement."
        for column, why in found.passed_over.items()
        if why == ROW_NUMBER and not (column.is_row_names or is_named_as_id(column))
    ]


def _list(features: str | Iterable[str | int]) -> list[str | int]:
    choices = list(features) if isinstance(features, Iterable) else []
    if isinstance(features, str) or not choices or any(choice is None for choice in choices):
        raise InputError('Give the features as "all", "numbers", or a list of columns.')
    return choices
