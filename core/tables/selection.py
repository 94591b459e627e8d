"""From chosen columns to a dataset, with an account of every row left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..columns.projections import fisher_axes, principal_components
from ..columns.scaling import standardised
from ..data.dataset import Dataset, check_shape
from ..data.groups import numbered
from ..data.sampling import stratified_sample
from ..data.splits import Split, held_out_rows
from ..errors import InputError
from ..phrases import counted, listed, on_lines, quoted
from .columns import Column
from .features import Features
from .labels import Classes
from .layout import TooManyRows
from .subjects import may_be_subjects
from .values import Feature, OddCells

if TYPE_CHECKING:
    import pandas as pd

# From this many rows a class on average, a class of one row is probably a slip.
_USUAL_CLASS_SIZE = 5
_MOST_NAMED = 4

# Gives the axes that some rows of the table would pick by their labels.
PickAxes = Callable[[Ints], list[Feature]]


@dataclass(frozen=True, eq=False)
class Selection:
    """A dataset, and what was done to get it.

    `label` and `features` name the columns used, and `summary` says that in a sentence.
    `label_candidates` is empty unless the label was a guess and other columns could be it; it then
    starts with the label. `leaks` has a notice for each feature that gives the label away, and
    `decided` one on any other columns that decide it alone. `odd_cells` are those that stand out
    among the features' numbers. `notes` includes all of those notices, and the doubt about the
    label. `class_sizes` counts the rows of each class in the whole table, before any were dropped,
    and `other_columns` names all of the file's columns besides the label. `group` names the column
    that says which rows belong together, if one does. `possible_group` names a column that decides
    the label, and might be that instead.
    """

    dataset: Dataset
    notes: tuple[str, ...]
    _dropped: list[tuple[int, str]] = field(repr=False)
    mergeable: bool
    ambiguous_na: bool
    na_is_class: bool
    _loadings: Floats | None = field(default=None, repr=False)
    label: str = ""
    features: tuple[str, ...] = ()
    label_candidates: tuple[str, ...] = ()
    leaks: tuple[str, ...] = ()
    odd_cells: tuple[OddCells, ...] = ()
    other_columns: tuple[str, ...] = ()
    class_sizes: dict[str, int] = field(default_factory=dict)
    group: str = ""
    decided: str = ""
    possible_group: str = ""

    @property
    def is_blended(self) -> bool:
        """Whether the axes are principal components or Fisher's, rather than columns."""
        return self._loadings is not None

    @cached_property
    def dropped(self) -> "pd.DataFrame":
        """A row for each row left out: its "line" in the file and the "reason"."""
        import pandas as pd

        frame = pd.DataFrame(self._dropped, columns=["line", "reason"])
        return frame.astype({"line": np.int32, "reason": "str"})

    @cached_property
    def loadings(self) -> "pd.DataFrame | None":
        """A row for each column that the axes blend, if they do, with its weight in each axis
        once it is standardised."""
        if self._loadings is None:
            return None
        import pandas as pd

        return pd.DataFrame(self._loadings, list(self.features), list(self.dataset.axis_names))

    @property
    def summary(self) -> str:
        columns = counted(len(self.features), "column")
        if self.is_blended:
            return f"Predicting {self.label} from two blends of {columns}"
        source = columns if len(self.features) > _MOST_NAMED else listed(self.features)
        return f"Predicting {self.label} from {source}"


def select_rows(
    axes: list[Feature],
    found: Features,
    classes: Classes,
    *,
    about_axes: list[str],
    rivals: list[Column],
    notices: tuple[str, ...],
    fill: bool,
    components: bool,
    fisher: bool,
    split: Split,
    sample: int | None,
    pick_again: PickAxes | None,
) -> Selection:
    label, lines = found.label, found.lines
    gaps = np.array([*(axis.gaps for axis in axes), classes.labels < 0])
    to_fill = gaps[:-1] & ~gaps[-1] & fill
    gaps[:-1] &= not fill
    incomplete = gaps.any(axis=0)
    names = [quoted(name) for name in (*(axis.name for axis in axes), label.name)]
    if gaps[-1].all():
        raise InputError(f"No row has a value in {names[-1]}. Choose another label.")
    if incomplete.all():
        raise InputError(
            f"No row has a value in all of {listed(names)}. Choose columns with fewer gaps."
        )
    dropped = _dropped(gaps[:, incomplete].T, names, lines[incomplete])
    odd_cells = tuple(odd for axis in axes for odd in axis.odd_cells)
    notes = [*classes.notes, *about_axes, *notices, *(odd.notice for odd in odd_cells)]
    could_group = (c for c in found.deciding if not found.group and may_be_subjects(c, label))
    possible_group = next((column.name for column in could_group), "")
    if decided := _about_deciding(found, axes):
        if possible_group:
            decided += (
                f" If {quoted(possible_group)} names subjects, such as patients, keep each one's "
                "rows together: the score is too high while they are parted."
            )
        notes.append(decided)
    if found.group:
        notes.append(
            f"Rows with the same {quoted(found.group.name)} belong together, and stay on one side "
            "of every split."
        )
    if rivals:
        also = listed([quoted(column.name) for column in rivals], "or")
        notes.append(
            f"{quoted(label.name)} was taken as the label, but it could as well be {also}."
        )
    if len(dropped):
        where = listed([names[at] for at in np.flatnonzero(gaps.any(axis=1))], "or")
        notes.append(
            f"Dropped {counted(len(dropped), 'row')} with a gap in {where}: "
            f"{on_lines(lines[incomplete])}."
        )
    if to_fill.any():
        where = listed([names[at] for at in np.flatnonzero(to_fill.any(axis=1))], "or")
        notes.append(
            f"Kept {counted(int(to_fill.any(axis=0).sum()), 'row')} with a gap in {where}. "
            "Each gap is filled from the training rows."
        )

    rows = np.flatnonzero(~incomplete)
    notes += _about_rare_classes(classes, rows, lines)
    if sample is not None and sample < len(rows):
        notes.append(f"Took a stratified sample of {sample:,} of the {len(rows):,} usable rows.")
        rows = rows[stratified_sample(classes.labels[rows], sample)]

    if not (components or fisher):
        _check_size(len(rows), len(axes))
    loadings = None
    if components or fisher:
        cells, training = _cells(axes, rows), np.ones(len(rows), dtype=bool)
        # Only a dataset can say what it holds out, so Fisher's axes start from a first blend.
        dataset, loadings = _blend(cells, training, fisher, found, classes, rows)
        if fisher and not (training := ~held_out_rows(dataset, *split)).all():
            dataset, loadings = _blend(cells, training, fisher, found, classes, rows)
        subject = "Fisher's axes" if fisher else "The components"
        notes.append(f"{subject} combine {listed(names[:-1])}, each standardised.")
        if fisher:
            dataset = dataset.chosen_with(partial(_on_fishers_axes, axes, found, classes, rows))
            notes.append(
                f"They were fitted to all {len(rows):,} points and their labels, which flatters "
                "the picture. Hold some out for validation to check it."
                if training.all()
                else f"They were fitted to the {training.sum():,} training points only."
            )
    else:
        dataset = _on_axes(axes, found, classes, rows)
        if pick_again:
            dataset = dataset.chosen_with(
                partial(_on_picked_axes, pick_again, found, classes, rows)
            )
    sizes = np.bincount(classes.labels[classes.labels >= 0], minlength=len(classes.names))
    about_labels = classes.mergeable, classes.ambiguous_na, classes.na_is_class
    return Selection(
        dataset,
        tuple(notes),
        dropped,
        *about_labels,
        loadings,
        label=label.name,
        features=tuple(axis.name for axis in axes),
        label_candidates=tuple(column.name for column in (label, *rivals)) if rivals else (),
        leaks=notices,
        odd_cells=odd_cells,
        other_columns=tuple(column.name for column in found.others),
        class_sizes=dict(zip(classes.names, sizes.tolist(), strict=True)),
        group=found.group.name if found.group else "",
        decided=decided,
        possible_group=possible_group,
    )


def held_out_in_table(
    axes: list[Feature], found: Features, classes: Classes, split: Split, sample: int | None
) -> Ints:
    """The table's rows that are held out of the dataset that one or two axes give."""
    has_gap = np.any([*(axis.gaps for axis in axes), classes.labels < 0], axis=0)
    rows = np.flatnonzero(~has_gap)
    rows = rows[stratified_sample(classes.labels[rows], sample or len(rows))]
    return rows[held_out_rows(_on_axes(axes, found, classes, rows), *split)]


def _on_axes(axes: list[Feature], found: Features, classes: Classes, rows: Ints) -> Dataset:
    names, categories = [axis.name for axis in axes], [axis.categories for axis in axes]
    return _dataset(_cells(axes, rows), names, categories, found, classes, rows)


def _on_picked_axes(
    pick: PickAxes, found: Features, classes: Classes, rows: Ints, training: Bools
) -> Dataset:
    return _on_axes(pick(rows[training]), found, classes, rows)


def _on_fishers_axes(
    axes: list[Feature], found: Features, classes: Classes, rows: Ints, training: Bools
) -> Dataset:
    return _blend(_cells(axes, rows), training, True, found, classes, rows)[0]


def _cells(axes: list[Feature], rows: Ints) -> Floats:
    cells = np.empty((len(rows), len(axes)))
    for at, axis in enumerate(axes):
        cells[:, at] = axis.values(rows)
    return cells


def _blend(
    cells: Floats, training: Bools, fisher: bool, found: Features, classes: Classes, rows: Ints
) -> tuple[Dataset, Floats]:
    """The rows along two axes that are fitted to the training rows, and the loadings."""
    z, labels = (
        standardised(cells, training),
        np.unique(classes.labels[rows], return_inverse=True)[1],
    )
    axes = fisher_axes(z[training], labels[training]) if fisher else principal_components(z)
    return _dataset(z @ axes.loadings, axes.axis_names, None, found, classes, rows), axes.loadings


def _dataset(
    points: Floats,
    names: Sequence[str],
    categories: Sequence[Sequence[str] | None] | None,
    found: Features,
    classes: Classes,
    rows: Ints,
) -> Dataset:
    """`points` has those rows of the table."""
    used, labels = np.unique(classes.labels[rows], return_inverse=True)
    data = Dataset(
        points,
        labels,
        [classes.names[at] for at in used],
        names,
        categories=categories,
        label_name=found.label.name,
        groups=None if found.subjects is None else found.subjects[rows],
        group_name=found.group.name if found.group else "",
    )
    return data.keeping_together(None if found.copies is None else numbered(found.copies[rows]))


def _about_deciding(found: Features, axes: list[Feature]) -> str:
    if not (columns := found.deciding):
        return ""
    names, label = listed([quoted(column.name) for column in columns]), quoted(found.label.name)
    if columns[1:]:
        opening, it = f"Each of {names} alone decides {label}.", "one of them"
    else:
        opening, it = f"{names} alone decides {label}.", "it"
    if {axis.column for axis in axes}.isdisjoint(columns):
        return f"{opening} The model does not learn from {'them' if columns[1:] else 'it'}."
    return (
        f"{opening} If the label was worked out from {it}, or {it} is only known afterwards, "
        "leave that column out."
    )


def _check_size(rows: int, columns: int) -> None:
    try:
        check_shape(rows, columns)
    except InputError as error:
        raise TooManyRows(str(error)) from None


def _dropped(gaps: Bools, names: list[str], lines: Ints) -> list[tuple[int, str]]:
    patterns, which = np.unique(gaps, axis=0, return_inverse=True)
    reasons = [f"no value in {listed([names[at] for at in np.flatnonzero(p)])}" for p in patterns]
    return [(line, reasons[at]) for line, at in zip(lines.tolist(), which.ravel(), strict=True)]


def _about_rare_classes(classes: Classes, rows: Ints, lines: Ints) -> list[str]:
    labels = classes.labels[rows]
    notes = []
    for at, name in enumerate(classes.names):
        count = (labels == at).sum()
        if count == 0:
            notes.append(f"The class {quoted(name)} has no complete row, and was left out.")
        elif count == 1 and len(rows) >= _USUAL_CLASS_SIZE * len(classes.names):
            notes.append(
                f"The class {quoted(name)} has only one row, line {lines[rows[labels == at]][0]}. "
                "Check that it is not a typing error, a total or a header."
            )
    return notes
