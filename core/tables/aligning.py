"""A table of rows to classify, with one row for each that its file has below the header."""

from dataclasses import replace

import numpy as np

from ..arrays import Ints
from .columns import Column, column_names
from .header import read_as_data
from .table import Table
from .texts import packed, picked


def aligned(table: Table, names: tuple[str, ...]) -> Table:
    """`names` are the model's columns."""
    return _with_empty_rows(_with_header(table, names))


def _with_header(table: Table, names: tuple[str, ...]) -> Table:
    """Names such as 2, 0, 1 pass for data, but not if they are just those that the model wants."""
    if table.header or table.n_rows < 2:
        return table
    first = [column.cells(slice(1))[0].strip() for column in table._columns]
    if not set(names) <= set(first):
        return table
    columns = [
        replace(_holding(column, column.codes[1:]), name=name)
        for column, name in zip(table._columns, column_names(first), strict=True)
    ]
    note = f"Line {table._lines[0]} was read as column names, since it holds the model's."
    notes = (note, *(each for each in table.notes if each != read_as_data(table._lines[0])))
    return replace(table, header=True, notes=notes, _columns=columns, _lines=table._lines[1:])


def _with_empty_rows(table: Table) -> Table:
    """As rows of gaps, so that the predictions can be pasted beside the file's own rows."""
    if not table._empty_lines:
        return table
    places = np.searchsorted(table._lines, table._empty_lines)
    columns = [
        replace(
            column,
            codes=np.insert(column.codes.astype(np.int32), places, len(column.texts)),
            texts=np.concatenate([column.texts, packed([""])]),
            numbers=np.append(column.numbers, np.nan),
            gaps=np.append(column.gaps, True),
        )
        for column in table._columns
    ]
    lines = np.insert(table._lines, places, table._empty_lines)
    return replace(table, _columns=columns, _lines=lines, _empty_lines=())


def _holding(column: Column, codes: Ints) -> Column:
    used, codes = np.unique(codes, return_inverse=True)
    texts, numbers, gaps = picked(column.texts, used), column.numbers[used], column.gaps[used]
    return replace(column, codes=codes, texts=texts, numbers=numbers, gaps=gaps)
