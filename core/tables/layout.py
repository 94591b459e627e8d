"""From rows of text to a rectangle of named columns, within the limits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from operator import itemgetter

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from ..limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS
from ..phrases import counted, on_lines
from ..progress import Progress
from .cells import is_number, is_word, quantity
from .header import COMMENT_MARKS, HEAD_ROWS, Start, filled, find_start
from .raw import RawTable, Role, Row
from .texts import Texts, each, packed, without_repeats

# Python's strings are large, so only so many distinct ones are held at a time. With one more
# row's, they must number under 55,296, where the characters of UTF-16 break off.
_MOST_HELD = 50_000
# As many as the largest file could spell out. Sparse formats can imply more.
_MAX_CELLS = MAX_FILE_BYTES
_COMMENTS = "Skipped comments on {}."
_TITLE = "Skipped the text between blocks of rows on {}."


class TooManyRows(InputError):
    """The table is over the limit on rows or on values, and can be read with `sample`."""


@dataclass(frozen=True)
class Layout:
    """Each distinct text once, the (columns, rows) places of the cells' texts, each column's
    heading ("" if none) and role, and each row's line number."""

    texts: Texts
    cells: Ints
    headings: list[str]
    roles: list[Role]
    lines: Ints
    header: bool
    notes: list[str]


def lay_out(
    raw: RawTable,
    header: bool | None,
    progress: Progress,
    *,
    limit_rows: bool,
    model_columns: tuple[str, ...] = (),
) -> Layout:
    """With `model_columns`, the rows are to be classified, and so none is left out."""
    empty: list[int] = []
    rows = _occupied(raw.rows, empty)
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise InputError("There is no data here. Choose a file, or paste cells, with some rows.")
    if raw.names:
        start = Start(list(raw.names), 0, len(raw.names), False, [])
    else:
        start = find_start(head, header, raw.separator, model_columns)
    notes = list(start.notes)
    names = start.names
    if raw.separator == "\t" and len(filled(names)) == start.width:
        names = filled(names)
    if raw.separator and _has_row_names(names, head[start.body :], raw.separator):
        names = ["", *names]
        notes.append("The header is one name short, so the first column was taken to have none.")

    remarks: dict[str, list[int]] = defaultdict(list)
    below = chain(head[start.body :], rows)
    body = (_without_comments if model_columns else _without_remarks)(below, start, remarks)
    if raw.separator:  # A sheet's cells cannot slip into the wrong column.
        body = _aligned(body, names, start.width, raw.separator, remarks)
    if model_columns:
        body = _with_empty_rows(body, empty, head[max(start.body - 1, 0)].line)
    lines: list[int] = []
    texts, cells = _gathered(
        _limited(body, limit_rows, lines, lambda at: progress(at / raw.n_lines))
    )
    notes += [remark.format(on_lines(where)) for remark, where in remarks.items()]

    headings, roles = dict(enumerate(names)), dict(enumerate(raw.roles))
    is_filled = np.fromiter(map(bool, map(str.strip, each(texts))), bool, len(texts))
    used = [
        at
        for at, codes in enumerate(cells)
        if headings.get(at, "").strip() or is_filled[codes].any()
    ]
    kept = range(used[0], used[-1] + 1)
    return Layout(
        texts,
        cells[kept.start : kept.stop],
        [headings.get(at, "") for at in kept],
        [roles.get(at, Role.UNKNOWN) for at in kept],
        np.array(lines, dtype=np.int32),
        bool(names),
        notes,
    )


def _occupied(rows: Iterable[Row], empty: list[int]) -> Iterator[Row]:
    """The lines of rows of empty cells are added to `empty`."""
    for row in rows:
        if len(row.cells) > MAX_COLUMNS:
            if "".join(row.cells[MAX_COLUMNS:]).strip():
                raise InputError(
                    f"Line {row.line} has {len(row.cells):,} columns and the limit is "
                    f"{MAX_COLUMNS:,}. Keep only the columns that you need."
                )
            del row.cells[MAX_COLUMNS:]
        if any(map(str.strip, row.cells)):
            yield row
        elif len(row.cells) > 1 and len(empty) < MAX_ROWS:
            empty.append(row.line)


def _has_row_names(names: list[str], rows: list[Row], separator: str) -> bool:
    """R's `write.table` and pandas start each row with its name or its class, under no heading."""
    if not all(len(row.cells) == len(names) + 1 and row.cells[-1].strip() for row in rows):
        return False
    firsts = [row.cells[0] for row in rows]
    counts_up = firsts == [str(at + 1) for at in range(len(rows))]
    # Among commas, other whole numbers may be the first halves of numbers with a decimal comma.
    has_points = any("." in cell and is_number(cell) for row in rows for cell in row.cells)
    numbered = counts_up or ((separator != "," or has_points) and all(map(str.isdigit, firsts)))
    are_numbers = numbered and len(names) >= 3 and len(set(firsts)) == len(rows)
    return len(rows) > 1 and (are_numbers or not any(map(is_number, firsts)))


def _without_remarks(
    rows: Iterable[Row], start: Start, remarks: dict[str, list[int]]
) -> Iterator[Row]:
    """Leave out comments, repeats of the header and their titles, and lone sentences."""
    held: list[Row] = []  # Rows without numbers, until the next row shows what they are.

    def released(remark: str) -> Iterator[Row]:
        for row in held:
            if start.numbers_first and len(filled(row.cells)) == 1:
                remarks[remark].append(row.line)
            else:
                yield row
        held.clear()

    for row in rows:
        first = row.cells[0]
        if row.cells == start.names:
            for title in held:
                remarks[_TITLE].append(title.line)
            held.clear()
            remarks["Skipped the repeated header on {}."].append(row.line)
        elif (
            first.startswith(COMMENT_MARKS)
            and is_word(first)
            and (start.numbers_first or len(row.cells) != start.width or first in COMMENT_MARKS)
        ):
            remarks[_COMMENTS].append(row.line)
        elif (
            (len(row.cells) != start.width or not row.cells[-1].strip())
            and len(held) < HEAD_ROWS
            and is_word(first)
            and not any(map(quantity, row.cells))
        ):
            held.append(row)
        else:
            if held:
                yield from released(_TITLE)
            yield row
    yield from released("Skipped the text below the table on {}.")


def _without_comments(
    rows: Iterable[Row], start: Start, remarks: dict[str, list[int]]
) -> Iterator[Row]:
    """Leave out only comments that do not have the shape of a row."""
    for row in rows:
        first = row.cells[0]
        is_marked = first.startswith(COMMENT_MARKS) and is_word(first)
        if is_marked and (len(row.cells) != start.width or first in COMMENT_MARKS):
            remarks[_COMMENTS].append(row.line)
        else:
            yield row


def _with_empty_rows(rows: Iterable[Row], empty: list[int], after: int) -> Iterator[Row]:
    """Put back those between the line `after` and the last row. `empty` grows as rows are read."""
    passed = 0
    for row in rows:
        while passed < len(empty) and empty[passed] < row.line:
            if empty[passed] > after:
                yield Row(empty[passed], [""] * len(row.cells))
            passed += 1
        yield row


def _aligned(
    rows: Iterable[Row], names: list[str], usual: int, separator: str, remarks: dict[str, list[int]]
) -> Iterator[Row]:
    """Refuse a row whose cells may have slipped into the wrong columns."""
    width = len(names) or usual
    # A header may end in separators that the rows lack.
    needed = max([usual, *(at for at, name in enumerate(names, start=1) if name.strip())])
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
            if len(cells) < needed:
                remarks["The last cells are missing on {}, and count as gaps."].append(line)
            yield Row(line, cells + [""] * (width - len(cells)))
        else:
            raise InputError(
                f"Line {line} has {counted(len(cells), 'cell')} where the table has {width}. "
                "Put quotation marks round any cell that holds the separator and write NA for a "
                "missing value, or set the separator."
            )


def _limited(
    rows: Iterable[Row], limit_rows: bool, lines: list[int], reached: Callable[[int], None]
) -> Iterator[list[str]]:
    """Each row's cells. Its line is added to `lines`."""
    for line, cells in rows:
        lines.append(line)
        if len(lines) % 100 == 0:
            reached(line)
        if limit_rows and len(lines) > MAX_ROWS:
            raise TooManyRows(
                f"The table has more than {MAX_ROWS:,} rows, which is the limit. "
                "Take a stratified sample of it."
            )
        if len(lines) * len(cells) > _MAX_CELLS:
            raise InputError(
                f"The table has more than {_MAX_CELLS:,} cells. Keep fewer rows or columns."
            )
        yield cells
    if not lines:
        raise InputError("There are no rows of data below the first line. Add one for each point.")


def _gathered(rows: Iterator[list[str]]) -> tuple[Texts, Ints]:
    """The distinct texts, and the place of each cell's. All rows are equally long by now."""
    texts, hashes, places = [], [], []
    for first in rows:
        # With a character for each distinct text, `join` packs the places faster than NumPy can.
        code_of: dict[str, str] = defaultdict(map(chr, count()).__next__)
        codes = bytearray()
        for cells in chain([first], rows):
            codes += "".join(itemgetter(*cells)(code_of)).encode("utf-16-le")
            if len(code_of) > _MOST_HELD:
                break
        places.append(np.frombuffer(codes, "<u2").reshape(-1, len(first)))
        texts.append(packed(list(code_of)))
        hashes.append(np.fromiter(map(hash, code_of), np.int64, len(code_of)))
    unique, final = without_repeats(np.concatenate(texts), np.concatenate(hashes))
    final = final.astype(np.min_scalar_type(len(unique)))
    finals = np.split(final, np.cumsum(list(map(len, texts)))[:-1])
    grid = np.concatenate([final[at] for final, at in zip(finals, places, strict=True)])
    return unique, np.ascontiguousarray(grid.T)
