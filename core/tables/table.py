"""A table that has been read, and the choice of its columns."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ..arrays import Ints
from ..columns.overview import Measurements
from ..data.dataset import Dataset
from ..data.leaks import ROW_NUMBER, leak_notice, luck_notice, warn_of_leaks
from ..errors import InputError
from ..phrases import listed, quoted
from ..progress import Progress, no_progress
from .columns import Column
from .features import Candidates, all_features, features, filled, leaks
from .label_guess import LabelGuess
from .labels import read_classes
from .request import Request
from .selection import Selection, select_rows
from .suggestions import Suggestion, measure, named_axes, suggest_axes
from .traits import is_named_as_id

if TYPE_CHECKING:
    import pandas as pd

# A column's name, "column 1" and so on, a 0-based position, or None for the table's suggestion.
Choice = str | int | None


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
    # The suggested axes for each label so far, since finding them can take seconds.
    _pairs: dict[Column, tuple[Column, Column]] = field(
        default_factory=dict, init=False, repr=False
    )
    # What `features` found for each label so far, since it looks for a leak in every column.
    _by_label: dict[Column, Candidates] = field(default_factory=dict, init=False, repr=False)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self._columns)

    @property
    def numeric_columns(self) -> tuple[str, ...]:
        """The columns that can be x or y."""
        return tuple(column.name for column in self._columns if column.is_numeric)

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
        return LabelGuess(self._columns).is_convincing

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

    def suggest(self, label: Choice = None, *, progress: Progress = no_progress) -> Suggestion:
        """The likeliest label, unless one is given, and the two columns that separate it best."""
        with advising(self._advice):
            chosen = self._label(label)
            x, y = self._suggested(chosen, progress)
        return Suggestion(x.name, y.name, chosen.name)

    def with_label(self, chosen: Mapping[str, Any], label: str | int) -> dict[str, Any]:
        """The options of `select` that the user has `chosen`, once the label is another column.

        Their axes stay, unless one is the new label. `select` finds the other axes afresh.
        """
        new = self._label(label)
        kept = {
            option: value
            for option, value in chosen.items()
            if option not in ("na_is_class", "by_score")
            and not (option in ("x", "y") and self._find(value) is new)
        }
        if isinstance(names := kept.get("features"), list | tuple):
            kept["features"] = [name for name in names if self._find(name) is not new]
        return kept | {"label": new.name}

    def feature_columns(self, label: Choice = None) -> list[str]:
        """The columns that `features="all"` stands for."""
        chosen = self._label(label)
        found, _ = all_features(self._columns, chosen, self._candidates(chosen))
        return [column.name for column in found]

    def passed_over(self, label: Choice = None) -> dict[str, str]:
        """For each other column that is never suggested as an axis, a sentence that says why."""
        chosen = self._label(label)
        _, kinds = self._candidates(chosen)
        return {
            column.name: f"The column {quoted(column.name)} {kinds[column]}."
            if column.is_numeric
            else column.fault(self._lines)
            for column in self._columns
            if column in kinds or not (column.is_numeric or column is chosen or column.indicators)
        }

    def measurements(
        self,
        label: Choice = None,
        *,
        columns: Sequence[str | int] | None = None,
        merge_labels: bool = True,
        na_is_class: bool | None = None,
    ) -> Measurements:
        """The labelled rows, 2,000 at most, in `columns` or else in all that could be suggested."""
        chosen = self._label(label)
        given = [column for choice in columns or () if (column := self._axis(choice))]
        classes = read_classes(chosen, self._columns, merge_labels, na_is_class)
        return measure(given or self._features(chosen), classes)

    def select(
        self,
        x: Choice = None,
        y: Choice = None,
        label: Choice = None,
        *,
        by_score: bool = False,
        features: str | Iterable[str | int] | None = None,
        components: bool = False,
        fisher: bool = False,
        validation_fraction: float = 0.0,
        seed: int = 0,
        merge_labels: bool = True,
        na_is_class: bool | None = None,
    ) -> Selection:
        """The dataset in the chosen columns, and what was done to get it.

        In place of x and y, `features` takes a list of two columns or more, or "all";
        `components` the first two principal components; and `fisher` Fisher's discriminant axes.
        The last use the labels, so they are fitted without the points that training holds out
        with the same `validation_fraction` and `seed`.

        `by_score` says that x and y were chosen for their accuracy, which may then be luck.

        `merge_labels` makes one class of labels that differ only in case or blanks. `na_is_class`
        says whether a label such as NA is a class or a gap; None judges from the table.
        """
        if components and fisher:
            raise InputError("Choose either the principal components or Fisher's axes.")
        if not (0 <= validation_fraction < 1 and isinstance(seed, Integral) and 0 <= seed < 2**32):
            raise InputError("Give a validation fraction and a seed that training accepts.")
        blended = components or fisher
        if features is not None and (blended or x is not None or y is not None):
            raise InputError("Give the features alone, without x, y, components or fisher.")
        use_all = isinstance(features, str) and features == "all"
        with advising(self._advice):
            self._check_width()
            choices = () if blended or use_all else (x, y) if features is None else _list(features)
            given = [self._axis(choice) for choice in choices]
            chosen, rivals = self._find(label), []
            if chosen is None:
                guess = LabelGuess(self._columns, set(given))
                chosen, rivals = guess.label, guess.rivals()
            classes = read_classes(chosen, self._columns, merge_labels, na_is_class)
            if use_all:
                axes, notes = self._all(chosen)
            else:
                axes = filled(self._features(chosen)) if blended else self._axes(given, chosen)
                notes = []
            found = leaks(axes, chosen, self._columns)
            notices = [leak_notice(column.name, leak) for column, leak in found.items()]
            if None in given or (by_score and given and features is None):
                luck, doubts = self._about_suggestion(chosen, int((classes.labels >= 0).sum()))
                notices, notes = [*notices, luck], doubts
            return select_rows(
                axes,
                chosen,
                classes,
                self._lines,
                about_axes=notes,
                rivals=rivals,
                notices=tuple(filter(None, notices)),
                components=components,
                fisher=fisher,
                validation_fraction=validation_fraction,
                seed=seed,
                sample=self._sample,
            )

    def to_dataset(
        self, x: Choice = None, y: Choice = None, label: Choice = None, **options: Any
    ) -> Dataset:
        """The dataset alone from `select`, with the same options. A leak gives a warning."""
        selection = self.select(x, y, label, **options)
        warn_of_leaks(selection.leaks, len(selection.dataset))
        return selection.dataset

    def _label(self, choice: Choice) -> Column:
        self._check_width()
        return self._find(choice) or LabelGuess(self._columns).label

    def _check_width(self) -> None:
        if len(self._columns) < 3:
            raise InputError(
                "The table has 2 columns, and needs three: x, y and the label. Add what is missing."
            )

    def _axis(self, choice: Choice) -> Column | None:
        column = self._find(choice)
        if column and not column.is_numeric:
            raise InputError(column.fault(self._lines))
        return column

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        numbered = {f"column {at}": column for at, column in enumerate(self._columns, start=1)}
        return numbered | {column.name: column for column in self._columns}

    def _find(self, choice: Choice) -> Column | None:
        if choice is None:
            return None
        if isinstance(choice, Integral) and 0 <= int(choice) < len(self._columns):
            return self._columns[int(choice)]
        if isinstance(choice, str) and choice in self._by_name:
            return self._by_name[choice]
        raise InputError(
            f"There is no column {quoted(str(choice))}. Give a position from 0 to "
            f"{len(self._columns) - 1}, or one of {listed(list(map(quoted, self.columns)), 'or')}."
        )

    def _candidates(self, label: Column) -> Candidates:
        if label not in self._by_label:
            self._by_label[label] = features(self._columns, label)
        return self._by_label[label]

    def _features(self, label: Column) -> list[Column]:
        found, _ = self._candidates(label)
        return self._two_or_more(found, label)

    def _all(self, label: Column) -> tuple[list[Column], list[str]]:
        found, notes = all_features(self._columns, label, self._candidates(label))
        return self._two_or_more(found, label), notes

    def _two_or_more(self, found: list[Column], label: Column) -> list[Column]:
        if len(found) >= 2:
            return found
        others = [column for column in self._columns if not (column.is_numeric or column is label)]
        message = f"Two columns of numbers are needed besides the label {quoted(label.name)}."
        if not others:
            raise InputError(f"{message} Choose another label.")
        nearest = max(others, key=lambda column: column.is_mostly_numeric)
        raise InputError(f"{message} {nearest.fault(self._lines)}")

    def _suggested(self, label: Column, progress: Progress = no_progress) -> tuple[Column, Column]:
        if label not in self._pairs:
            self._pairs[label] = suggest_axes(self._features(label), label, progress)
        return self._pairs[label]

    def _about_suggestion(self, label: Column, n_rows: int) -> tuple[str, list[str]]:
        """Any notice of luck, and a note on each column that only its values speak against."""
        candidates, passed_over = self._candidates(label)
        if named_axes(candidates):
            return "", []
        return luck_notice(len(candidates), n_rows), [
            f"Passed over {quoted(column.name)}: it {why}. Choose it if it is a measurement."
            for column, why in passed_over.items()
            if why == ROW_NUMBER and not (column.is_row_names or is_named_as_id(column))
        ]

    def _axes(self, given: list[Column | None], label: Column) -> list[Column]:
        suggested = list(self._suggested(label)) if None in given else []
        axes = [column for column in given if column]
        for at, column in enumerate(given):
            if column is None:
                axes.insert(at, suggested[1 - at] if suggested[at] in axes else suggested[at])
        if len({*axes, label}) <= len(axes):
            twice = next(axis for axis in axes if axis is label or axes.count(axis) > 1)
            raise InputError(
                "One column was chosen twice. Choose three: x, y and the label."
                if len(axes) == 2
                else f"{quoted(twice.name)} was chosen twice, as a feature or as the label."
            )
        return axes


def _list(features: str | Iterable[str | int]) -> list[str | int]:
    choices = list(features) if isinstance(features, Iterable) else []
    if isinstance(features, str) or len(choices) < 2 or any(choice is None for choice in choices):
        raise InputError('Give the features as "all", or as a list of two columns or more.')
    return choices
