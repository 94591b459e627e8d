"""Text with a separator between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from ...errors import InputError
from ..cells import is_number, quantity
from ..header import COMMENT_MARKS, HEAD_ROWS
from ..raw import RawTable, Row

# Those least likely to stand inside a cell come first. A blank means runs of blanks.
SEPARATORS = ("\t", ";", "|", ",", " ")

_DECLARATION = re.compile(r'"?sep=([\t;|, ])"?[\t;,]*(?:[\r\n]|$)', re.IGNORECASE)
_RULE_OR_FENCE = re.compile(r"\s*+(?:```\w*\s*|(?=[-=+|:\s]*?---)[-=+|:\s]++)")
_MARK = re.compile(r"[\t;|,]")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_BLANK_SEPARATED = re.compile(r'"((?:[^"]|"")*+)"(?!\S)|([^ \t\r\n]+)')


def read_delimited(text: str, separator: str | None) -> RawTable:
    lines = numbered_lines(text)
    if declared := _DECLARATION.match(text):
        next(lines)
        separator = separator or declared[1]
    separator = separator or _detect_separator(text)
    return RawTable(_rows(lines, separator), count_lines(text), separator, is_prose=_is_prose(text))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    file = io.BytesIO(text.encode(errors="replace"))  # A StringIO takes four bytes a character.
    return enumerate(io.TextIOWrapper(file, "utf-8", newline=""), start=1)


def count_lines(text: str) -> int:
    return (text.count("\n") or text.count("\r")) + 1


def _is_prose(text: str) -> bool:
    """Whether the text starts with sentences, and has hardly a cell that is a number."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith(COMMENT_MARKS)]
    head = "".join(lines)
    with_numbers = sum(any(map(is_number, re.split("[\t;|,]|  ", line))) for line in lines)
    return (
        4 * with_numbers < len(lines)
        and head.count(" ") >= 3 * max(len(lines), *map(head.count, "\t;|,"))
        and sum(map(str.isalpha, head)) >= 10 * sum(map(str.isdigit, head))
    )


def _detect_separator(text: str) -> str:
    """Of the separators that leave two numbers in a row, the one that gives the tidiest table."""
    head = "\n".join(line[:2000] for _, line in islice(numbered_lines(text), HEAD_ROWS))
    lines = [
        " ".join(filter(None, line.split(" "))) for line in _QUOTED.sub("0", head).splitlines()
    ]
    lines = [line[:500] for line in _likely_rows(lines)[-30:]]
    fit = {
        separator: sum(_has_two_numbers(_split(line, separator)) for line in lines)
        for separator in SEPARATORS
        if any(separator in line for line in lines)
    }
    best = max(fit.values(), default=0)
    candidates = [separator for separator in fit if fit[separator] >= 0.8 * best]
    # Padding beside another separator is not itself a separator.
    lines = [re.sub(r" ?([\t;|,]) ?", r"\1", line) for line in lines]
    return max(candidates, key=partial(_tidiness, lines), default=",")


def _likely_rows(lines: list[str]) -> list[str]:
    """Those with a digit, since titles and comments have punctuation of their own.

    In a table of nothing but words it is the other way round: only the titles have digits.
    """
    with_digits = [at for at, line in enumerate(lines) if re.search("[0-9]", line)]
    below = list(filter(None, lines[max(with_digits, default=-1) + 1 :]))
    is_table = any(all(mark in line for line in below[-10:-2]) for mark in "\t;|,")
    if not with_digits or (len(below) > max(2 * len(with_digits), 5) and is_table):
        return below
    return [lines[at] for at in with_digits]


def _tidiness(lines: list[str], separator: str) -> float:
    """The share of rows of the usual width, times that of the text that needs no more cutting."""
    rows = [_split(line, separator) for line in lines]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    uncut = [cell for cells in rows for cell in cells if _MARK.search(cell) and not quantity(cell)]
    share_uncut = sum(map(len, uncut)) / max(sum(map(len, lines)), 1)
    return max(widths.values(), default=0) / max(len(rows), 1) * (1 - share_uncut)


def _has_two_numbers(cells: list[str]) -> bool:
    """Both plain or both with units, since "1,5 2,5 a" cut at its commas gives one of each."""
    others = [cell for cell in cells if not is_number(cell)]
    return len(cells) - len(others) >= 2 or sum(bool(quantity(cell)) for cell in others) >= 2


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [bare or text.replace('""', '"') for text, bare in _BLANK_SEPARATED.findall(line)]
    return line.rstrip("\r\n").split(separator)


def _rows(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[Row]:
    for number, line in lines:
        if line.isspace() or _RULE_OR_FENCE.fullmatch(line):
            continue
        if '"' not in line or separator == " ":
            yield Row(number, _split(line, separator))
            continue
        # A quoted cell may run on, and then takes the lines that it needs.
        record = chain([line], (more for _, more in lines))
        padded = f'{separator} "' in line or f"{separator}  " in line or line.startswith(" ")
        reader = csv.reader(record, delimiter=separator, skipinitialspace=padded, strict=True)
        try:
            yield Row(number, next(reader))
        except csv.Error as error:
            if reader.line_num > 1 or line.count('"') % 2 or len(line) > csv.field_size_limit():
                raise InputError(
                    f"A quotation mark on line {number} is not closed properly. Close or remove it."
                ) from error
            yield Row(number, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
