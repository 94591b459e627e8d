"""Which odds ratios rest on too few training rows to be believed.

An odds ratio compares two classes among the rows with a term and among those without it. Its
uncertainty is set by the smallest of those four counts, and with a count of 0 it has no finite
best value at all.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..learning.problem import Problem
from ..phrases import counted, quoted
from .own_units import OwnUnits

FEWEST_ROWS = 5  # The usual least count for a cell of a 2 x 2 table.

Sides = tuple[Bools, Bools]  # The classes whose odds a formula gives, and those they are against.


def doubts(
    problem: Problem, units: OwnUnits, numbers: Floats, formulas: Sequence[Sides]
) -> tuple[tuple[str, ...], ...]:
    """(formulas, terms) of a linear model: why the rows cannot support an odds ratio, or "".

    `numbers` are the encoded training rows.
    """
    labels, names = problem.data.labels[problem.training_rows], problem.data.class_names

    def by_class(rows: Bools) -> Ints:
        return np.bincount(labels[rows], minlength=len(names))

    # For each term, the sets of rows that it compares: their counts by class, and their name.
    compared: list[list[tuple[Ints, str]]] = [[]]  # The bias has no odds ratio.
    for (number, reference), against in zip(units.singles, units.references[1:], strict=False):
        column = numbers[:, number]
        if reference is not None:
            sets = [(column == 1, ""), (numbers[:, reference] == 1, f" of {quoted(against)}")]
        elif np.isin(column, (low := column.min(), high := column.max())).all():
            sets = [(column == value, f" with {value:g}") for value in (high, low)]
        elif (is_usual := column == (usual := np.median(column))).mean() > 0.5:
            sets = [(~is_usual, f" without {usual:g}")]
        else:
            sets = [(np.ones(len(column), dtype=bool), "")]
        compared.append([(by_class(rows), name) for rows, name in sets])

    def doubt(sets: list[tuple[Ints, str]], sides: Sides) -> str:
        found = (_too_few(counts, name, sides, names) for counts, name in sets)
        return next(filter(None, found), "")

    return tuple(tuple(doubt(sets, sides) for sets in compared) for sides in formulas)


def _too_few(counts: Ints, name: str, sides: Sides, classes: Sequence[str]) -> str:
    if (sides[0] & sides[1]).any() or not all(side.any() for side in sides):
        return ""  # The reference class against itself has odds of 1.
    total = int(counts.sum())
    rows = f"{counted(total, 'row')}{name}"
    if total < FEWEST_ROWS:
        return f"only {rows}" if total else f"no rows{name}"
    side = min(sides, key=lambda side: counts[side].sum())
    if (count := int(counts[side].sum())) >= FEWEST_ROWS:
        return ""
    which = f"class {quoted(classes[int(side.argmax())])}" if side.sum() == 1 else "one side"
    return f"{f'only {count}' if count else 'none'} of {which} in {rows}"
