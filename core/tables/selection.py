"""From chosen columns to a dataset, with an account of every row left out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..data.sampling import stratified_sample
from ..errors import InputError
from ..phrases import counted, listed, on_lines, quoted
from .columns import Column
from .labels import Classes

# From this many rows a class on average, a class of one row is probably a slip.
_USUAL_CLASS_SIZE = 5


@dataclass(frozen=True, eq=False)
class Selection:
    """`dropped` has a row for each row left out: its "line" in the file and the "reason"."""

    dataset: Dataset
    notes: tuple[str, ...]
    dropped: pd.DataFrame
    mergeable: bool
    ambiguous_na: bool
    na_is_class: bool


def select_rows(
    axes: list[Column],
    label: Column,
    classes: Classes,
    lines: Ints,
    *,
    components: bool,
    sample: int | None,
) -> Selection:
    gaps = np.array([*(axis.gaps[axis.codes] for axis in axes), classes.labels < 0])
    incomplete = gaps.any(axis=0)
    names = [quoted(column.name) for column in (*axes, label)]
    if incomplete.all():
        raise InputError(
            f"No row has a value in all of {listed(names)}. Choose columns with fewer gaps."
        )
    dropped = _dropped(gaps[:, incomplete].T, names, lines[incomplete])
    notes = list(classes.notes)
    if len(dropped):
        where = listed([names[at] for at in np.flatnonzero(gaps.any(axis=1))], "or")
        notes.append(
            f"Dropped {counted(len(dropped), 'row')} with a gap in {where}: "
            f"{on_lines(lines[incomplete])}."
        )

    rows = np.flatnonzero(~incomplete)
    notes += _about_rare_classes(classes, rows, lines)
    if sample is not None and sample < len(rows):
        notes.append(f"Took a stratified sample of {sample:,} of the {len(rows):,} complete rows.")
        rows = rows[stratified_sample(classes.labels[rows], sample)]

    points = np.column_stack([axis.numbers[axis.codes[rows]] for axis in axes])
    axis_names = [axis.name for axis in axes]
    if components:
        notes.append(f"The components combine {listed(names[:-1])}, each standardised.")
        points, shares = principal_components(points)
        axis_names = [f"PC{at} ({share:.0%} of variance)" for at, share in enumerate(shares, 1)]
    used, labels = np.unique(classes.labels[rows], return_inverse=True)
    dataset = Dataset(points, labels, [classes.names[at] for at in used], axis_names)
    return Selection(
        dataset, tuple(notes), dropped, classes.mergeable, classes.ambiguous_na, classes.na_is_class
    )


def principal_components(values: Floats) -> tuple[Floats, Floats]:
    """The (n, 2) scores on the first two components, and their shares of the variance."""
    varies = np.ptp(values, axis=0) > 0
    if varies.sum() < 2:
        raise InputError("Principal components need two columns that vary. Choose x and y instead.")
    standard = values[:, varies] - values[:, varies].mean(axis=0)
    standard /= np.abs(standard).max(axis=0)  # Squares of tiny values would vanish.
    standard /= standard.std(axis=0)
    variances, directions = np.linalg.eigh(standard.T @ standard)
    leading = directions[:, [-1, -2]]
    # A direction's sign is arbitrary: make its largest loading positive.
    leading *= np.sign(leading[np.abs(leading).argmax(axis=0), [0, 1]])
    return standard @ leading, np.abs(variances[[-1, -2]]) / variances.sum()


def _dropped(gaps: Bools, names: list[str], lines: Ints) -> pd.DataFrame:
    patterns, which = np.unique(gaps, axis=0, return_inverse=True)
    reasons = [f"no value in {listed([names[at] for at in np.flatnonzero(p)])}" for p in patterns]
    reason = pd.array(reasons, dtype="str").take(which.ravel())
    return pd.DataFrame({"line": lines, "reason": reason})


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
