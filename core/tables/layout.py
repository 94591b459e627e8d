"""From rows of text to a rectangle of named columns, within the limits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..errors import InputError
from ..limits import MAX_COLUMNS, MAX_ROWS
from ..phrases import counted, on_lines
from .cells import is_number, is_word
from .header import COMMENT_MARKS, HEAD_ROWS, Start, filled, find_start
from .source import Row, Source

# Python's strings are large, so only so many are held at a time.
_CHUNK_ROWS, _CHUNK_CELLS = 10_000, 1_000_000


class TooManyRows(InputError):
    """The table is over the limit on rows, and can be read with `sample`."""


@dataclass(frozen=True)
class Layout:
    """The text of the cells, each column's heading ("" if none) and each row's line number."""

    cells: pd.DataFrame
    headings: list[str]
    lines: Ints
    header: bool
    notes: list[str]


def lay_out(source: Source, header: bool | None, *, limit_rows: bool) -> Layout:
    rows = _occupied(source.rows)
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise InputError("There is no data here. Choose a file, or paste cells, with some rows.")
    if source.names:
        start = Start(list(source.names), 0, len(source.names), False, [])
    else:
        start = find_start(head, header, source.separator)
    notes = list(start.notes)
    names = start.names
    if source.separator == "\t" and len(filled(names)) == start.width:
        names = filled(names)
    if source.separator and _has_row_names(names, head[start.body :], source.separator):
        names = ["", *names]
        notes.append("The header is one name short, so the first column was taken as row names.")

    remarks: dict[str, list[int]] = defaultdict(list)
    body = _without_remarks(chain(head[start.body :], rows), start, remarks)
    if source.separator:  # A sheet's cells cannot slip into the wrong column.
        body = _aligned(body, len(names) or start.width, source.separator, remarks)
    cells, lines = _gathered(body, limit_rows)
    notes += [remark.format(on_lines(where)) for remark, where in remarks.items()]

    headings = dict(enumerate(names))
    used = [
        at
        for at in range(cells.shape[1])
        if headings.get(at, "").strip() or cells[at].str.strip().ne("").any()
    ]
    kept = list(range(used[0], used[-1] + 1))
    return Layout(cells[kept], [headings.get(at, "") for at in kept], lines, bool(names), notes)


def _occupied(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if len(row.cells) > MAX_COLUMNS:
            if "".join(row.cells[MAX_COLUMNS:]).strip():
                raise InputError(
                    f"Line {row.line} has {len(row.cells):,} columns and the limit is "
                    f"{MAX_COLUMNS:,}. Keep only the columns that you need."
                )
            del row.cells[MAX_COLUMNS:]
        if "".join(row.cells).strip():
            yield row


def _has_row_names(names: list[str], rows: list[Row], separator: str) -> bool:
    """R's `write.table` starts each row with a name of its own, and gives that no heading."""
    firsts = [row.cells[0] for row in rows]
    counts_up = firsts == [str(at + 1) for at in range(len(rows))]
    # Among commas, other whole numbers may be the first halves of numbers with a decimal comma.
    numbered = counts_up or (separator != "," and all(map(str.isdigit, firsts)))
    return (
        len(names) >= 3
        and len(set(firsts)) == len(rows) > 1
        and all(len(row.cells) == len(names) + 1 and row.cells[-1].strip() for row in rows)
        and (numbered or not any(map(is_number, firsts)))
    )


def _without_remarks(
    rows: Iterable[Row], start: Start, remarks: dict[str, list[int]]
) -> Iterator[Row]:
    """Leave out comments, repeats of the header, and lone sentences below the last row."""
    footer: list[Row] = []
    for row in rows:
        first = row.cells[0]
        if row.cells == start.names:
            remarks["Skipped the repeated header on {}."].append(row.line)
        elif (
            first.startswith(COMMENT_MARKS)
            and is_word(first)
            and (start.numbers_first or len(row.cells) != start.width or first in COMMENT_MARKS)
        ):
            remarks["Skipped comments on {}."].append(row.line)
        elif (
            start.numbers_first
            and len(footer) < HEAD_ROWS
            and not "".join(row.cells[1:]).strip()
            and is_word(first)
        ):
            footer.append(row)
        else:
            yield from footer
            footer.clear()
            yield row
    if footer:
        remarks["Skipped the text below the table on {}."] = [row.line for row in footer]


def _aligned(
    rows: Iterable[Row], width: int, separator: str, remarks: dict[str, list[int]]
) -> Iterator[Row]:
    """Refuse a row whose cells may have slipped into the wrong columns."""
    for row in rows:
        line, cells = row
        if len(cells) == width:
            yield row
        elif separator == "\t" and len(filled(cells)) == width and filled(cells[width:]):
            remarks["Read repeated tabs as one on {}."].append(line)
            yield Row(line, filled(cells))
        elif len(cells) > width and not filled(cells[width:]):
            yield Row(line, cells[:width])
        elif len(cells) < width and separator != " ":
            remarks["The last cells are missing on {}, and count as gaps."].append(line)
            yield Row(line, cells + [""] * (width - len(cells)))
        else:
            raise InputError(
                f"Line {line} has {counted(len(cells), 'cell')} where the table has {width}. "
                "Put quotation marks round any cell that holds the separator and write NA for a "
                "missing value, or set the separator."
            )


def _gathered(rows: Iterable[Row], limit_rows: bool) -> tuple[pd.DataFrame, Ints]:
    frames, lines = [], []
    chunk: list[list[str]] = []
    for line, cells in rows:
        lines.append(line)
        if limit_rows and len(lines) > MAX_ROWS:
            raise TooManyRows(
                f"The table has more than {MAX_ROWS:,} rows, which is the limit. "
                "Take a stratified sample of it."
            )
        chunk.append(cells)
        if len(chunk) == _CHUNK_ROWS or len(chunk) * len(cells) >= _CHUNK_CELLS:
            frames.append(pd.DataFrame(chunk, dtype="str"))
            chunk = []
    if not lines:
        raise InputError("There are no rows of data below the first line. Add one for each point.")
    if chunk:
        frames.append(pd.DataFrame(chunk, dtype="str"))
    return pd.concat(frames, ignore_index=True).fillna(""), np.array(lines, dtype=np.int32)
