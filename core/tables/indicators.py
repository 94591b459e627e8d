"""A class given as indicator columns, of which exactly one is set in each row."""

import re

import numpy as np
import pandas as pd

from ..arrays import Bools
from ..limits import MAX_CLASSES
from ..phrases import listed, quoted
from .columns import Column, unused_name

_ON, _OFF = {"true", "yes"}, {"false", "no"}
# In fewer rows, two columns of 0 and 1 can complement each other by chance, as in a truth table.
_FEWEST_ROWS = 5
# Among three or more indicators, this share of the rows may have no class.
_UNLABELLED = 0.1


def with_indicated_classes(columns: list[Column]) -> tuple[list[Column], list[str]]:
    """The columns and, after them, one of class names for each set of indicators. Also notes."""
    n_rows = len(columns[0].codes)
    flags = {column: rows for column in columns if (rows := _rows_set(column))}
    columns, notes = list(columns), []
    while len(flags) > 1 and n_rows >= _FEWEST_ROWS:
        group, covered = [], 0
        for column, rows in flags.items():
            if not rows & covered:
                group.append(column)
                covered |= rows
        allowed = _UNLABELLED * n_rows if len(group) > 2 else 0
        if not 2 <= len(group) <= MAX_CLASSES or n_rows - covered.bit_count() > allowed:
            del flags[group[0]]
            continue
        columns.append(_combined(group, {column.name for column in columns}))
        notes.append(
            f"Only one of {listed([quoted(column.name) for column in group])} is set in a row, so "
            f"they can serve as the label, under the name {quoted(columns[-1].name)}."
        )
        for column in group:
            del flags[column]
    return columns, notes


def _is_set(column: Column) -> Bools:
    words = np.array([text.strip().lower() in _ON for text in column.texts])
    return ((column.numbers == 1) | words)[column.codes]


def _rows_set(column: Column) -> int:
    """A bit for each row in which a flag is set, or 0 if the column is not a flag."""
    if (~column.gaps).sum() > 4 or column.gaps.all():
        return 0
    is_digit = (column.numbers == 0) | (column.numbers == 1) | column.gaps
    if not (
        is_digit.all() or {t.strip().lower() for t in column.texts[~column.gaps]} <= _ON | _OFF
    ):
        return 0
    return int.from_bytes(np.packbits(_is_set(column)).tobytes())


def _combined(group: list[Column], taken: set[str]) -> Column:
    """kind_fig and kind_date give the column "kind", with the classes fig and date."""
    names = [column.name for column in group]
    stems = [names[0][: found.end()] for found in re.finditer(r"[^\W_][_.:= ]+", names[0])]
    shared = [stem for stem in stems if all(n.startswith(stem) and n != stem for n in names)]
    if shared and shared[-1] != "column ":  # Not the names given to columns without any.
        heading, names = shared[-1].rstrip("_.:= "), [n.removeprefix(shared[-1]) for n in names]
    else:
        heading = " / ".join(names if len(names) <= 3 else [*names[:2], "…"])
    codes = np.full(len(group[0].codes), len(group), dtype=np.uint8)
    for at, column in enumerate(group):
        codes[_is_set(column)] = at
    texts = pd.Series([*names, ""], dtype="str")
    return Column(
        unused_name(heading, taken),
        codes,
        texts,
        np.full(len(texts), np.nan),
        (texts == "").to_numpy(),
        group[0].decimal,
        indicators=tuple(group),
    )
