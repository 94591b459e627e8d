"""Where a table starts: its title lines, its header and its width, judged from the first rows."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from itertools import chain, filterfalse, islice, repeat, takewhile, zip_longest
from statistics import mode
from typing import NamedTuple

import numpy as np

from ..phrases import on_lines, quoted
from .cells import LABEL_NAMES, VERBATIM_LABEL, is_gap, is_number, is_word, quantity
from .decimals import parse_numbers
from .names import holds_names
from .raw import Row

HEAD_ROWS = 300
_FEW_COLUMNS = 4  # In fewer, a row of data may well count up by chance.
COMMENT_MARKS = ("#", "%", "//")
_SPACED_MARK = re.compile(r"(#+|%+|//)(\s+|$)")
_UNIT = re.compile(
    r"\(.*\)|\[.*\]|[kcmµn]?(?:m[23²³]?|g|s|l|L)(?:/\w+)?|°[CF]?|[%$€£]|in|ft|lb|min"
)


@dataclass(frozen=True)
class Start:
    """`names` is empty if there is no header, and `body` is the position of the first data row."""

    names: list[str]
    body: int
    width: int
    numbers_first: bool
    notes: list[str]


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def looks_like_data(cells: list[str]) -> bool:
    return len(list(islice(filter(is_number, cells), 2))) == 2


def find_start(
    head: list[Row], header: bool | None, separator: str | None, model_columns: tuple[str, ...] = ()
) -> Start:
    """With `model_columns`, the rows are to be classified, so all below the header are data."""
    rows = [row.cells for row in head]
    if VERBATIM_LABEL in rows[0] and header is not False:
        return Start(rows[0], 1, len(rows[0]), False, [])
    rows = _without_units(rows)
    data = [cells for cells in rows if looks_like_data(cells)]
    n_rows = sum(not cells[0].startswith(COMMENT_MARKS) for cells in rows)
    numeric = _numeric_positions(data[-30:])
    if len(numeric) >= 2 and 10 * len(data) >= n_rows:
        width = _width(data[-30:], separator)
        found, start, first, could_name = _among_numbers(rows, numeric, width, separator)
    else:
        last = rows[1:][-30:] or rows
        width = _width([cells for cells in last if len(cells) > 1] or last, separator)
        numeric = _numeric_positions([cells for cells in last if len(cells) == width])
        found, start, first, could_name = _among_words(rows, numeric, width, separator)
    # The rows as they were written, since a name such as "2 cm" has lost its unit in `rows`.
    written = {at: _uncommented(head[at].cells, separator) for at in range(first + 1)}
    by_model = _naming(model_columns, written) if model_columns and header is not False else None
    if by_model is not None:
        found = start = by_model
    elif model_columns:
        # The first row as wide as the table starts it, though words may stand for its numbers.
        wide = (at for at in range(start) if _could_be_a_row(rows[at], width, found is not None))
        start = next(wide, start)
        found = start if start in could_name and not _repeats_a_word(rows[start], numeric) else None
    has_header = found is not None if header is None else header

    body = start + has_header
    while (
        found is not None
        and has_header
        and not model_columns
        and body < first
        and body in could_name
    ):
        body += 1  # A row of units, say.
    notes = []
    if skipped := head[:start] + head[start + has_header : body]:
        notes.append(
            f"Skipped {on_lines([row.line for row in skipped])} above the data, starting "
            f"{quoted(' '.join(filled(skipped[0].cells)))}."
        )
    if header is None and not has_header:
        notes.append(
            f"Line {head[start].line} was read as data, so the columns are numbered. "
            "Set the First row option if it holds their names."
        )
    elif (
        header is None
        and looks_like_data(_uncommented(rows[start], separator))
        and by_model is not None
    ):
        notes.append(
            f"Line {head[start].line} was read as column names, since it holds the model's."
        )
    elif header is None and looks_like_data(_uncommented(rows[start], separator)):
        notes.append(
            f"Line {head[start].line} was read as column names, though it holds numbers. "
            "Set the First row option if it is data."
        )
    names = _uncommented(head[start].cells, separator) if has_header else []
    return Start(names, body, width, 0 in numeric, notes)


class _Top(NamedTuple):
    """Positions among the first rows."""

    header: int | None
    start: int  # Of the header, or else of the data.
    first: int  # Of the first row that is surely data.
    could_name: Container[int]  # Of the rows that could name the columns, or give their units.


def _among_numbers(
    rows: list[list[str]], numeric: set[int], width: int, separator: str | None
) -> _Top:
    """Of the rows that could name the columns, the fullest of words does; the lowest, if tied."""
    first = next(
        (at for at, cells in enumerate(rows) if _is_full(cells, numeric, width)), len(rows) - 1
    )
    headings = {at: _uncommented(cells, separator) for at, cells in enumerate(rows[: first + 1])}
    scores = {
        at: (at < first, not _are_units(cells), min(len(set(filled(cells))), width), at)
        for at, cells in headings.items()
        if _names_columns(cells, numeric, rows[at + 1 :])
        and (len(cells) == width or not _is_comment(rows[at], separator, width))
    }
    found = max(scores, key=scores.__getitem__, default=None)
    if found is None:
        start = next((at for at in range(first) if not _is_title(rows[at], numeric)), first)
        return _Top(None, start, first, scores)
    # It may only describe the names further up.
    above = takewhile(scores.__contains__, range(found - 1, -1, -1))
    named = [at for at in above if _are_described(rows[at], rows[at + 1 : found + 1])]
    found = min(named, default=found)
    return _Top(found, found, first, scores)


def _among_words(
    rows: list[list[str]], numeric: set[int], width: int, separator: str | None
) -> _Top:
    """With one column of numbers or none, a header is known by names that do not recur below."""
    wide = [
        at
        for at, cells in enumerate(rows)
        if len(filled(_uncommented(cells, separator))) >= min(width, 2)
        and (len(cells) == width or not _is_comment(cells, separator, width))
    ] or [0]
    # The first of the rows at the top that is about as wide as the table. The others are titles.
    start = next((at for at in wide if len(rows[at]) >= width), wide[0])
    if start - 1 in wide and len(rows[start - 1]) == width - 1 >= 2:
        firsts = [cells[0] for cells in rows[start:]]
        start -= len(set(firsts)) == len(firsts) and _is_data(rows, start, numeric)  # Row names.
    if len(rows[start]) >= width and _is_data(rows, start, numeric):
        return _Top(None, start, start, ())
    has_units = len(rows) > start + 2 and _are_units(rows[start + 1])
    if has_units and not _is_data(rows, start + 1, numeric):
        return _Top(start, start, start + 2, (start, start + 1))
    return _Top(start, start, min(start + 1, len(rows) - 1), (start,))


def _is_data(rows: list[list[str]], at: int, numeric: set[int]) -> bool:
    """Whether a row has its number, or else most of its words recur in other rows' columns."""
    cells = rows[at]
    under_numbers = [cells[place] for place in numeric if place < len(cells)]
    if not all(map(is_gap, under_numbers)):
        return any(map(is_number, under_numbers))
    others = [row for row in rows[at + 1 :] if row != cells]  # A header may be repeated.
    columns = [[cell.strip() for cell in column] for column in zip_longest(*others, fillvalue="")]
    recur = [
        cell.strip() in column
        for cell, column in zip(cells, columns, strict=False)
        if not is_gap(cell) and len(set(column)) < len(column)
    ]
    is_common = 5 * rows.count(cells) > max(len(rows), 10)
    return is_common or (any(recur) and 2 * sum(recur) >= len(recur))


def _naming(model_columns: tuple[str, ...], rows: dict[int, list[str]]) -> int | None:
    """The position of the first row that holds all of the model's names."""
    return next((at for at, cells in rows.items() if holds_names(cells, model_columns)), None)


def _could_be_a_row(cells: list[str], width: int, above_header: bool) -> bool:
    """Spreadsheets pad a title with empty cells, so above a likely header a row must be full."""
    size = len(filled(cells) if above_header else cells)
    return size >= width and len(cells) <= width + 1 and not _SPACED_MARK.match(cells[0])


def _repeats_a_word(cells: list[str], numeric: set[int]) -> bool:
    """Whether one word stands for all of a row's numbers, such as "n.d.".

    Columns have different names, so that row is no header.
    """
    words = [cell.strip() for at, cell in enumerate(cells) if at in numeric]
    return len(words) > 1 and len(set(words)) == 1


def _without_units(rows: list[list[str]]) -> list[list[str]]:
    """Bare numbers in place of those in brackets, or with the usual unit of their column."""
    found = {
        cell: parts
        for cell in set(chain.from_iterable(rows))
        if (parts := quantity(cell)) and not is_number(cell)
    }
    if not found:
        return rows
    below = zip_longest(*reversed(rows[-30:]), fillvalue="")
    distinct = [list(filterfalse(is_gap, set(column))) for column in below]
    units = [_majority([found.get(cell, ("", ""))[1] for cell in under]) for under in distinct]

    def bare(cell: str, unit: str | None) -> str:
        return found[cell][0] if cell in found and found[cell][1] == unit else cell

    return [list(map(bare, cells, chain(units, repeat(None)))) for cells in rows]


def _majority(units: list[str]) -> str:
    return next((unit for unit in units if 2 * units.count(unit) > len(units)), "")


def _are_units(cells: list[str]) -> bool:
    return all(is_gap(cell) or _UNIT.fullmatch(cell.strip()) for cell in cells)


def _are_described(names: list[str], below: list[list[str]]) -> bool:
    """Whether each row below says the same in more words, as in the export of a survey."""
    n_words, *others = [len(re.findall(r"\w+", " ".join(cells))) for cells in (names, *below)]
    is_sentence = any(name.startswith(" ") for name in names) or not all(map(is_word, names))
    # A line of details, such as the author, can happen to be as wide as a narrow table.
    enough = n_words + 1 if len(names) > 4 else 2 * n_words
    return len(set(names)) == len(below[-1]) and min(others) >= enough and not is_sentence


def _width(data: list[list[str]], separator: str | None) -> int:
    lengths = [len(cells) for cells in data]
    counts = {len(filled(cells)) for cells in data}
    if separator == "\t" and len(counts) == 1 and len(set(lengths)) > 1:
        return counts.pop()  # Extra tabs only line the columns up.
    return mode(lengths)


def _numeric_positions(data: list[list[str]]) -> set[int]:
    votes: Counter[int] = Counter()
    for (at, cell), count in Counter(pair for cells in data for pair in enumerate(cells)).items():
        if not is_gap(cell):
            votes[at] += count if is_number(cell) else -count
    return {at for at, balance in votes.items() if balance > 0}


def _is_full(cells: list[str], numeric: set[int], width: int) -> bool:
    """Whether this is a row of data, rather than a title that happens to hold a number."""
    numbers = sum(is_number(cell) for at, cell in enumerate(cells) if at in numeric)
    return (
        numbers >= max(2, len(numeric) / 2)
        and len(filled(cells)) >= min(width, 3)
        and not _SPACED_MARK.match(cells[0])
    )


def _is_title(cells: list[str], numeric: set[int]) -> bool:
    under_numbers = [cell for at, cell in enumerate(cells) if at in numeric]
    if len(filled(cells)) == 1 and cells[0].strip():
        return not is_number(cells[0])
    return cells[0].startswith(COMMENT_MARKS) or any(map(is_word, under_numbers))


def _is_comment(cells: list[str], separator: str | None, width: int) -> bool:
    """Blanks split any sentence into cells, so there a long row is taken for prose."""
    return bool(_SPACED_MARK.match(cells[0])) or (separator == " " and len(cells) > 2 * width)


def _uncommented(cells: list[str], separator: str | None) -> list[str]:
    """NumPy and gnuplot write the header as a comment."""
    if not _SPACED_MARK.match(cells[0]):
        return cells
    name = _SPACED_MARK.sub("", cells[0], count=1)
    return [name, *cells[1:]] if name else cells[1:] if separator == " " else cells


def _names_columns(cells: list[str], numeric: set[int], below: list[list[str]]) -> bool:
    names = [cell.strip() for cell in filled(cells)]
    if len(names) < 2 or (len(cells) < 3 and not _suit_two_names(below)):
        return False
    words = sum(is_word(cell) for at, cell in enumerate(cells) if at in numeric)
    numbers = sum(is_number(cell) for at, cell in enumerate(cells) if at in numeric)
    if words > numbers or not numeric:
        return True
    if any(name.lower() in LABEL_NAMES and not any(name in row for row in below) for name in names):
        return True
    return _are_numbered_names(cells, [row for row in below if row != cells])


def _suit_two_names(below: list[list[str]]) -> bool:
    """Whether each row has two cells, or two numbers after a word that has no heading."""
    return all(
        len(row) == 2
        or (len(row) == 3 and not is_number(row[0]) and not any(map(is_word, row[1:])))
        for row in below
    )


def _are_numbered_names(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row of numbers, perhaps with words, shows two signs of being a header."""
    columns = zip_longest(*below, fillvalue="")
    pairs = [
        (cell.strip(), filled(list(under))) for cell, under in zip(cells, columns, strict=False)
    ]
    numbered = [(cell, under) for cell, under in pairs if is_number(cell)]
    worded = [(cell, [text.strip() for text in under]) for cell, under in pairs if is_word(cell)]
    if any(word in under for word, under in worded):
        return False
    numbers = [cell for cell, _ in numbered]
    counting = [str(at) for at in range(len(numbers))]
    fractions = [
        (sum("." in text or "," in text for text in under), len(under)) for _, under in numbered
    ]
    if numbers == counting and not worded:  # As pandas names unnamed columns.
        return len(numbers) > _FEW_COLUMNS or any(count for count, _ in fractions)
    counts_up = len(numbers) >= 2 and [n.removesuffix(".0") for n in numbers[:3]] == counting[:3]
    values = parse_numbers(numbers, ".")  # Such as wavelengths, or years.
    counts_up |= len(numbers) >= _FEW_COLUMNS and bool((np.diff(values) > 0).all())
    is_above_fractions = all(map(str.isdecimal, numbers)) and any(
        count >= max(2, 0.75 * size) for count, size in fractions
    )
    has_strange_word = any(
        under and (4 * len(set(under)) <= len(under) or all(map(is_number, under)))
        for _, under in worded
    )
    return counts_up + is_above_fractions + has_strange_word >= 2
