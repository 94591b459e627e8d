"""A trained model's classes for the rows of a table, and its score if they have labels."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..learning.run import Run
from ..limits import MAX_CELLS, MAX_ROWS
from ..phrases import counted, listed, on_lines, quoted
from .columns import Column, unused_name
from .matching import Truth, find_truth, match_columns
from .reading import read_for_model
from .table import Table
from .texts import each
from .writing import Cells, write_columns

__all__ = ["Classified", "classify_rows", "match_columns"]

# A value is far if it lies outside its column's training range by more than this share of it.
_MARGIN = 0.5
_ROWS_AT_ONCE = 2000
_MOST_SLIPS = 5


@dataclass(frozen=True, eq=False)
class Classified:
    """Every row of a table, in its order.

    A row that is not `complete` has NaN among its `points` and as its `probabilities`, and -1 as
    its `predicted` class. `labels` has -1 for a gap, and the number of classes for a label that
    the model does not know. Such a row is a mistake in the `accuracy`, and has no place in the
    `confusion`, which is (true class, predicted class).
    """

    points: Floats
    complete: Bools
    predicted: Ints
    probabilities: Floats | None
    far: Bools
    lines: Ints  # Where each row is in its file.
    labels: Ints | None
    accuracy: float | None
    confusion: Ints | None
    summary: str
    notes: tuple[str, ...]
    _table: Table = field(repr=False)
    _class_names: tuple[str, ...] = field(repr=False)
    _remarks: Cells = field(repr=False)

    @property
    def nbytes(self) -> int:
        """Roughly the memory that keeping this costs, its table included."""
        arrays = [value for value in vars(self).values() if isinstance(value, np.ndarray)]
        return self._table.nbytes + sum(array.nbytes for array in (*arrays, self._remarks.codes))

    def to_csv(self) -> bytes:
        """The table's cells as they were written, then the class, the probabilities and a note.

        A table with decimal commas gets them in the probabilities too, and semicolons between.
        """
        table, names = self._table, self._class_names
        added = [Cells("predicted class", [*names, ""], self.predicted)]
        if self.probabilities is not None:
            added += [
                _shares(f"probability of {name}", shares, table.decimal)
                for name, shares in zip(names, self.probabilities.T, strict=True)
            ]
        given = [column for column in table._columns if not column.indicators]
        columns = [Cells(column.name, each(column.texts), column.codes) for column in given]
        for new in (*added, self._remarks):
            columns.append(new._replace(name=unused_name(new.name, [c.name for c in columns])))
        return write_columns(
            columns, ";" if table.decimal == "," or table.separator == ";" else ","
        )


def classify_rows(run: Run, table: Table, step: int = -1, label: str | None = None) -> Classified:
    r"""By the model at that step. `label` names the training table's label, if that is known.

    >>> from core import Settings, read_table, train
    >>> data = read_table("a,b,fruit\n0,1,fig\n1,0,fig\n4,5,date\n5,4,date").to_dataset()
    >>> rows = classify_rows(train(data, Settings()), read_table("b,a\n1,1\n5,NA\n40,50"))
    >>> rows.predicted.tolist(), rows.far.tolist()
    ([1, -1, 0], [False, False, True])
    """
    data, table = run.data, read_for_model(table, run.data.axis_names)
    lines = table._lines
    run.weights_at(step)  # Refuses a step that there is not, even if no row is complete.
    columns, guesses = match_columns(data, table, label)
    if table.n_rows > (most := min(MAX_ROWS, MAX_CELLS // len(columns))):
        raise InputError(
            f"The table has {table.n_rows:,} rows, and with {len(columns):,} columns the limit is "
            f"{most:,}. Classify it in parts."
        )
    points = np.empty((table.n_rows, len(columns)))
    for at, column in enumerate(columns):
        points[:, at] = column.values
    gaps = np.isnan(points)
    complete = np.asarray(~gaps.any(axis=1))
    outside = _outside(points, data.points[run.problem.training_rows]) & complete[:, None]
    far = np.asarray(outside.any(axis=1))
    predicted, probabilities = _predictions(run, step, points, complete)

    notes = [*_about_reading(table, columns), *guesses]
    if not complete.all():
        notes.append(
            f"No class was given to {counted(int((~complete).sum()), 'row')} without a number in "
            f"{_names(columns, gaps, 'or')}: {on_lines(lines[~complete])}."
        )
    if far.any():
        notes.append(
            f"Do not trust the class of {counted(int(far.sum()), 'row')} far outside the training "
            f"data: {on_lines(lines[far])}. There {_names(columns, outside, 'or')} "
            "lies beyond its training range by more than half of that range."
        )
    done = counted(table.n_rows, "row")
    summary = f"Classified {done if complete.all() else f'{complete.sum():,} of {done}'}"
    if complete.tolist() == [True]:
        summary += f" as {quoted(data.class_names[predicted[0]])}"
    labels, accuracy, confusion = None, None, None
    if truth := find_truth(data, table, columns, label):
        notes += _about_labels(truth, data.class_names, complete, lines)
        scored = complete & (truth.labels >= 0)
        if (known := scored & (truth.labels < data.n_classes)).any():
            labels, confusion = truth.labels, np.zeros((data.n_classes,) * 2, dtype=np.int64)
            np.add.at(confusion, (labels[known], predicted[known]), 1)
            accuracy = float(confusion.trace() / scored.sum())
            summary += (
                f", and got {confusion.trace():,} of {scored.sum():,} right ({accuracy:.1%}) by "
                f"the labels in {quoted(truth.column.name)}"
            )
    return Classified(
        points,
        complete,
        predicted,
        probabilities,
        far,
        lines,
        labels,
        accuracy,
        confusion,
        f"{summary}.",
        tuple(notes),
        table,
        data.class_names,
        _remarks(columns, gaps | outside, far),
    )


def _predictions(
    run: Run, step: int, points: Floats, complete: Bools
) -> tuple[Ints, Floats | None]:
    predicted, probabilities = np.full(len(points), -1), None
    if run.problem.has_probabilities:
        probabilities = np.full((len(points), run.data.n_classes), np.nan)
    usable = np.flatnonzero(complete)
    for start in range(0, len(usable), _ROWS_AT_ONCE):
        rows = usable[start : start + _ROWS_AT_ONCE]
        predicted[rows] = run.predict(points[rows], step)
        if probabilities is not None:
            probabilities[rows] = run.probabilities(points[rows], step)
    return predicted, probabilities


def _outside(points: Floats, training: Floats) -> Bools:
    """Which values are far. A constant column, such as a blank pixel, borrows the widest range."""
    low, high = training.min(axis=0), training.max(axis=0)
    margin = _MARGIN * np.where(high > low, high - low, (high - low).max())
    return (points < low - margin) | (points > high + margin)


def _about_reading(table: Table, features: list[Column]) -> list[str]:
    """The table's notes. A bad cell costs only its own row here, and only in a feature."""
    lines = table._lines
    spoilt = [
        column for column in table._columns if column.is_mostly_numeric and not column.is_numeric
    ]
    about_axes = {column.fault(lines) for column in spoilt}
    slips = [
        f"In {quoted(column.name)}, {column.first_fault(lines, 'Correct or empty that cell')}."
        for column in features
        if column.faults.any()
    ]
    return [*(note for note in table.notes if note not in about_axes), *slips[:_MOST_SLIPS]]


def _about_labels(
    truth: Truth, classes: tuple[str, ...], complete: Bools, lines: Ints
) -> list[str]:
    name, unknown = quoted(truth.column.name), listed(list(map(quoted, truth.unknown)), "or")
    strange, blank = complete & (truth.labels == len(classes)), complete & (truth.labels < 0)
    if strange.any() and (strange | blank)[complete].all():
        return [
            f"No accuracy is given, since the model has no class {unknown}, as in {name}. "
            f"Its classes are {listed(list(map(quoted, classes)))}."
        ]
    notes = []
    if strange.any():
        notes.append(
            f"The model has no class {unknown}. The accuracy counts "
            f"{counted(int(strange.sum()), 'such row')} as wrong, and the confusion counts leave "
            f"out {on_lines(lines[strange])}."
        )
    if blank.any():
        notes.append(
            f"The accuracy leaves out {counted(int(blank.sum()), 'row')} with a gap in {name}: "
            f"{on_lines(lines[blank])}."
        )
    return notes


def _remarks(columns: list[Column], at_fault: Bools, far: Bools) -> Cells:
    """For each row, the columns in which it has no number, or else those in which it is far."""
    texts, codes = {"": 0}, np.zeros(len(far), dtype=np.int32)
    seen: dict[tuple[bool, bytes], int] = {}
    for row in np.flatnonzero(at_fault.any(axis=1)).tolist():
        if (key := (bool(far[row]), np.packbits(at_fault[row]).tobytes())) not in seen:
            what = "far outside the training data in" if far[row] else "no number in"
            text = f"{what} {_names(columns, at_fault[row : row + 1], 'and')}"
            seen[key] = texts.setdefault(text, len(texts))
        codes[row] = seen[key]
    return Cells("note", list(texts), codes)


def _names(columns: list[Column], cells: Bools, joint: str) -> str:
    """Of the columns in which any of these (rows, columns) is set."""
    return listed([quoted(columns[at].name) for at in np.flatnonzero(cells.any(axis=0))], joint)


def _shares(name: str, shares: Floats, decimal: str) -> Cells:
    """To six places, and empty where there is none."""
    distinct, codes = np.unique(shares.round(6), return_inverse=True)
    texts = (f"{share:.6f}".replace(".", decimal).replace("nan", "") for share in distinct.tolist())
    return Cells(name, texts, codes)
