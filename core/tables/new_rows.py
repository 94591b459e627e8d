"""A trained model's classes for the rows of a table, and its score if they have labels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ..analysis.evaluation import Evaluation, commonest_class
from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..data.splits import seen_rows
from ..errors import InputError
from ..learning.run import Run
from ..limits import MAX_CELLS, MAX_ROWS
from ..phrases import counted, listed, on_lines, quoted
from .columns import Column, unused_name
from .matching import Truth, find_truth, match_columns
from .reading import read_for_model
from .table import Table
from .texts import each
from .values import Treatment, numbers_among, positions_among
from .writing import Cells, write_columns

__all__ = ["Classified", "classify_rows", "match_columns"]

# A value is far if it lies outside its column's training range by more than this share of it.
_MARGIN = 0.5
_ROWS_AT_ONCE = 2000
_MOST_SLIPS = 5
_OTHER_CLASSES = "(not a class of the model)"


@dataclass(frozen=True, eq=False)
class Classified:
    """Every row of a table, in its order.

    Each has a `predicted` class. One that is not `complete` has NaN among its `points`, which the
    model filled from its training rows. One that is `unknown` has a category that those rows lack.
    `labels` has -1 for a gap, and the number of classes for a label that the model does not know.
    Such a row is a mistake in the `accuracy`, and has no place in the `confusion`, which is (true
    class, predicted class). Those two are from the `evaluation`, which leaves out the rows that
    were `seen` in training, unless there are no others.
    """

    points: Floats
    complete: Bools
    unknown: Bools
    predicted: Ints
    probabilities: Floats | None
    far: Bools
    lines: Ints  # Where each row is in its file.
    labels: Ints | None
    seen: Bools
    evaluation: Evaluation | None
    summary: str
    notes: tuple[str, ...]
    _table: Table = field(repr=False)
    _class_names: tuple[str, ...] = field(repr=False)
    _remark_texts: list[str] = field(repr=False)
    _remark_codes: Ints = field(repr=False)

    @property
    def accuracy(self) -> float | None:
        return None if self.evaluation is None else self.evaluation.accuracy

    @property
    def confusion(self) -> Ints | None:
        known = len(self._class_names)
        return None if self.evaluation is None else self.evaluation.confusion[:known, :known]

    @property
    def nbytes(self) -> int:
        """Roughly the memory that keeping this costs, its table included."""
        arrays = [value for value in vars(self).values() if isinstance(value, np.ndarray)]
        return self._table.nbytes + sum(array.nbytes for array in arrays)

    def remark(self, row: int) -> str:
        """Why the class of that row is less sure than the others', or else ""."""
        return self._remark_texts[self._remark_codes[row]]

    def to_csv(self) -> bytes:
        """The table's cells as they were written, then the class, the probabilities and a note.

        A table with decimal commas gets them in the probabilities too, and semicolons between.
        """
        table, names = self._table, self._class_names
        added = [Cells("predicted class", names, self.predicted)]
        if self.probabilities is not None:
            added += [
                _shares(f"probability of {name}", shares, table.decimal)
                for name, shares in zip(names, self.probabilities.T, strict=True)
            ]
        given = [column for column in table._columns if not column.indicators]
        columns = [Cells(column.name, each(column.texts), column.codes) for column in given]
        for new in (*added, Cells("note", self._remark_texts, self._remark_codes)):
            columns.append(new._replace(name=unused_name(new.name, [c.name for c in columns])))
        return write_columns(
            columns, ";" if table.decimal == "," or table.separator == ";" else ","
        )


def classify_rows(
    run: Run,
    table: Table,
    step: int = -1,
    label: str | None = None,
    odd_cells: Mapping[str, Treatment] | None = None,
) -> Classified:
    r"""By the model at that step. `label` names the training table's label, if the data does not.

    `odd_cells` is what the training table was read with, so that these rows are read alike.

    >>> from core import Settings, read_table, train
    >>> data = read_table("a,b,fruit\n0,1,fig\n1,0,fig\n4,5,date\n5,4,date").to_dataset()
    >>> rows = classify_rows(train(data, Settings()), read_table("b,a\n1,1\n5,NA\n40,50"))
    >>> rows.predicted.tolist(), rows.complete.tolist(), rows.far.tolist()
    ([1, 0, 0], [True, False, True], [False, False, True])
    """
    data, table = run.data, read_for_model(table, run.data.axis_names)
    lines, label = table._lines, label or data.label_name or None
    columns, guesses = match_columns(data, table, label)
    if table.n_rows > (most := min(MAX_ROWS, MAX_CELLS // len(columns))):
        raise InputError(
            f"The table has {table.n_rows:,} rows, and with {len(columns):,} columns the limit is "
            f"{most:,}. Classify it in parts."
        )
    points = _points(columns, data, odd_cells or {})
    gaps, unseen = np.isnan(points), run.problem.encoding.unknown(points)
    outside = _outside(points, data.points[run.problem.training_rows], data)
    complete, unknown, far = ~_in_rows(gaps), _in_rows(unseen), _in_rows(outside)
    predicted, probabilities, scores = _predictions(run, step, points)
    seen = seen_rows(data, run.problem.training_rows, points)

    notes = [*table.notes, *guesses, *_about_odd_cells(columns, gaps, data, lines)]
    if not complete.all():
        notes.append(
            f"Gaps in {_names(columns, gaps, 'and')} were filled from the training rows, in "
            f"{counted(int((~complete).sum()), 'row')}: {on_lines(lines[~complete])}."
        )
    if unknown.any():
        notes.append(
            f"A category of {_names(columns, unseen, 'or')} that no training row has counts as "
            f"none of the known ones, in {counted(int(unknown.sum()), 'row')}: "
            f"{on_lines(lines[unknown])}."
        )
    if far.any():
        notes.append(
            f"Do not trust the class of {counted(int(far.sum()), 'row')} far outside the training "
            f"data: {on_lines(lines[far])}. There {_names(columns, outside, 'or')} "
            "lies beyond its training range by more than half of that range."
        )
    summary = f"Classified {counted(table.n_rows, 'row')}"
    if table.n_rows == 1:
        summary += f" as {quoted(data.class_names[predicted[0]])}"
    labels, evaluation = None, None
    if truth := find_truth(data, table, columns, label):
        notes += _about_labels(truth, data.class_names, lines)
        if ((truth.labels >= 0) & (truth.labels < data.n_classes)).any():
            labels = truth.labels
            new, old = (labels >= 0) & ~seen, (labels >= 0) & seen
            fresh = _evaluation(run, labels, predicted, scores, new, held_out=True)
            learnt = _evaluation(run, labels, predicted, scores, old, held_out=False)
            evaluation = fresh or learnt
            summary += _about_score(fresh, learnt, truth.column.name)
            if fresh and learnt:
                notes.append(f"These are training rows: {on_lines(lines[old])}.")
    return Classified(
        points,
        complete,
        unknown,
        predicted,
        probabilities,
        far,
        lines,
        labels,
        seen,
        evaluation,
        f"{summary}.",
        tuple(notes),
        table,
        data.class_names,
        *_remarks(columns, gaps, unseen, outside),
    )


def _in_rows(cells: Bools) -> Bools:
    """For each row, whether any of its cells is set."""
    return np.asarray(cells.any(axis=1))


def _points(columns: list[Column], data: Dataset, odd_cells: Mapping[str, Treatment]) -> Floats:
    """The cells as the model's data holds its own."""
    points = np.empty((len(columns[0].codes), len(columns)))
    for at, (column, categories) in enumerate(zip(columns, data.categories, strict=True)):
        if categories is None:
            treatment = odd_cells.get(data.axis_names[at])
            of_texts = numbers_among(column, data.points[:, at], treatment)
        else:
            of_texts = positions_among(column, categories)
        points[:, at] = of_texts[column.codes]
    return points


def _predictions(run: Run, step: int, points: Floats) -> tuple[Ints, Floats | None, Floats | None]:
    """The classes, any probabilities, and for two classes the boundary's scores."""
    if run.data.is_plain_pair:  # A model of a plane takes only points that have a place.
        points = np.where(np.isnan(points), run.problem.encoding.fills, points)
    parts = np.split(points, range(_ROWS_AT_ONCE, len(points), _ROWS_AT_ONCE))

    def of_all(answer: Callable[[Floats, int], np.ndarray]) -> np.ndarray:
        return np.concatenate([answer(part, step) for part in parts])

    return (
        of_all(run.predict),
        of_all(run.probabilities) if run.problem.has_probabilities else None,
        of_all(run.boundary_scores) if run.problem.has_one_boundary else None,
    )


def _evaluation(
    run: Run, labels: Ints, predicted: Ints, scores: Floats | None, rows: Bools, held_out: bool
) -> Evaluation | None:
    """Of some rows, if there are any. Labels that the model does not know are one more class."""
    if not rows.any():
        return None
    names, commonest = run.data.class_names, commonest_class(run.problem)
    if labels[rows].max() == len(names):
        names = (*names, _OTHER_CLASSES)
    scores = None if scores is None else scores[rows]
    return Evaluation.of(labels[rows], predicted[rows], names, commonest, scores, held_out)


def _about_score(fresh: Evaluation | None, learnt: Evaluation | None, column: str) -> str:
    """The rest of the sentence that counts the rows, up to its last full stop."""
    result = fresh or learnt
    assert result is not None
    which = " new ones" if fresh and learnt else ""
    words = (
        f", and got {result.right:,} of {result.total:,}{which} right ({result.accuracy:.1%}) by "
        f"the labels in {quoted(column)}. "
    )
    if not fresh:
        return f"{words}The model was trained on these very rows, so that is no test of it"
    low, high = result.interval
    words += (
        f"The true accuracy is likely {100 * low:.1f} to {high:.1%}, and always answering "
        f"{quoted(result.class_names[result.commonest])} scores {result.baseline:.1%}"
    )
    if learnt:
        words += (
            f". Counted apart: {counted(learnt.total, 'training row')}, with {learnt.right:,} right"
        )
    return words


def _outside(points: Floats, training: Floats, data: Dataset) -> Bools:
    """Which numbers are far. A constant column, such as a blank pixel, borrows the widest range."""
    is_number = np.array([categories is None for categories in data.categories])
    low, high = np.fmin.reduce(training, axis=0), np.fmax.reduce(training, axis=0)
    widest = np.fmax.reduce((high - low)[is_number], initial=0)
    margin = _MARGIN * np.where(high > low, high - low, widest)
    return is_number & ((points < low - margin) | (points > high + margin))


def _about_odd_cells(columns: list[Column], gaps: Bools, data: Dataset, lines: Ints) -> list[str]:
    """The first cell of each column that holds something, and yet was read as a gap."""
    notes = []
    for column, categories, is_gap in zip(columns, data.categories, gaps.T, strict=True):
        if categories is None and (odd := is_gap & ~column.gaps[column.codes]).any():
            code = int(column.codes[odd.argmax()])
            text = column.texts[code].strip()
            what = "is not a number" if column.faults[code] else "looks like a code for a gap"
            advice = column.advice(text) if column.faults[code] else ""
            where = f"In {quoted(column.name)}, {quoted(text)} on line {lines[odd.argmax()]}"
            notes.append(f"{where} {what}. {advice}".strip())
    return notes[:_MOST_SLIPS]


def _about_labels(truth: Truth, classes: tuple[str, ...], lines: Ints) -> list[str]:
    name, unknown = quoted(truth.column.name), listed(list(map(quoted, truth.unknown)), "or")
    strange, blank = truth.labels == len(classes), truth.labels < 0
    if strange.any() and (strange | blank).all():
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


def _remarks(
    columns: list[Column], gaps: Bools, unseen: Bools, outside: Bools
) -> tuple[list[str], Ints]:
    """The different remarks on rows, and which of them each row has."""
    marks = {
        "filled a gap in": gaps,
        "unknown category in": unseen,
        "far outside the training data in": outside,
    }
    patterns = np.packbits(np.hstack(list(marks.values())), axis=1)
    texts, codes = [""], np.zeros(len(gaps), dtype=np.int32)
    seen: dict[bytes, int] = {}
    for row in np.flatnonzero(patterns.any(axis=1)).tolist():
        if (pattern := patterns[row].tobytes()) not in seen:
            seen[pattern] = len(texts)
            parts = [
                f"{words} {_names(columns, cells[row : row + 1], 'and')}"
                for words, cells in marks.items()
                if cells[row].any()
            ]
            texts.append("; ".join(parts))
        codes[row] = seen[pattern]
    return texts, codes


def _names(columns: list[Column], cells: Bools, joint: str) -> str:
    """Of the columns in which any of these (rows, columns) is set."""
    return listed([quoted(columns[at].name) for at in np.flatnonzero(cells.any(axis=0))], joint)


def _shares(name: str, shares: Floats, decimal: str) -> Cells:
    """To six places."""
    distinct, codes = np.unique(shares.round(6), return_inverse=True)
    texts = (f"{share:.6f}".replace(".", decimal) for share in distinct.tolist())
    return Cells(name, texts, codes)
