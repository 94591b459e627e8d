"""Sheets that have the same columns, joined into one table with a column of their names."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ..errors import InputError
from ..phrases import listed, quoted
from ..progress import no_progress
from .columns import column_names, unused_name
from .formats.workbook import Workbook
from .header import HEAD_ROWS
from .layout import lay_out
from .raw import RawTable, Role, Row
from .texts import picked


def alike_sheets(book: Workbook, header: bool | None) -> tuple[str, ...]:
    """The largest set of visible sheets with the same columns in any order, if it has several."""
    by_columns = defaultdict(list)
    for sheet in book.visible if len(book.visible) > 1 else ():
        with suppress(InputError):
            raw = book.read(sheet, ".")
            head = replace(raw, rows=islice(raw.rows, HEAD_ROWS))
            headings = lay_out(head, header, no_progress, limit_rows=False).headings
            if len(headings) > 1:
                by_columns[frozenset(column_names(headings))].append(sheet)
    largest = max(by_columns.values(), key=len, default=[])
    return tuple(largest) if len(largest) > 1 else ()


def joined(
    book: Workbook,
    sheets: tuple[str, ...],
    header: bool | None,
    decimal: str,
    model_columns: tuple[str, ...],
) -> RawTable:
    """Each row keeps the line that it has on its own sheet."""
    raws = [book.read(sheet, decimal) for sheet in sheets]
    layouts = [
        lay_out(raw, header, no_progress, limit_rows=False, model_columns=model_columns)
        for raw in raws
    ]
    names = column_names(layouts[0].headings)
    heading = unused_name("sheet", names)

    def rows() -> Iterator[Row]:
        for sheet, layout in zip(sheets, layouts, strict=True):
            in_sheet = column_names(layout.headings)
            if set(in_sheet) != set(names):
                raise InputError(
                    f"The sheet {quoted(sheet)} has other columns than {quoted(sheets[0])}. "
                    "Give them the same columns, or choose one sheet."
                )
            cells = layout.cells[[in_sheet.index(name) for name in names]].T
            for line, row in zip(layout.lines.tolist(), cells, strict=True):
                yield Row(line, [*picked(layout.texts, row).tolist(), sheet])

    notes = [
        f"Joined the sheets {listed(list(map(quoted, sheets)))}, which have the same columns. The "
        f"column {quoted(heading)} names each row's sheet, and lines are counted on that sheet."
    ]
    for sheet, layout in zip(sheets, layouts, strict=True):
        notes += [f"On the sheet {quoted(sheet)}: {note}" for note in layout.notes]
    # A first column without a heading stays so, since that marks row numbers.
    first = layouts[0].headings[0] if layouts[0].header else names[0]
    return RawTable(
        rows(),
        max(raw.n_lines for raw in raws),
        decimal=decimal,
        names=(first, *names[1:], heading),
        roles=(*layouts[0].roles, Role.CATEGORY),
        sheets=book.sheets,
        notes=tuple(notes),
        advice=max(raw.advice for raw in raws),
    )
