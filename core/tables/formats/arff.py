"""Weka's ARFF. SciPy's reader and liac-arff both refuse weights and comments after rows."""

import re
from collections.abc import Iterator

from ...errors import InputError
from ..raw import RawTable, Role, Row
from .delimited import count_lines, numbered_lines

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{?)\s*(.*)", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*[0-9.eE+-]+\s*\}$")
_BETWEEN_COMMAS = re.compile(rf"(?:^|,\t*|\t) *({_QUOTED}|[^,\t]*)")
_TOKEN = re.compile(rf"{_QUOTED}|[^\s,{{}}]+")


def is_arff(text: str) -> bool:
    return re.match(r"(?:\s++|%[^\r\n]*+)*+@(relation|attribute)\s", text, re.I) is not None


def read_arff(text: str) -> RawTable:
    lines = numbered_lines(text)
    declared = []  # Each attribute's name and role, and its value where a sparse row omits it.
    for _, line in lines:
        if attribute := _ATTRIBUTE.match(line):
            name, (kind, *_) = _unquoted(attribute[1]), _tokens(attribute[3]) or [""]
            if attribute[2]:
                declared.append((name, Role.CATEGORY, kind))
            elif kind.lower().startswith(("numeric", "real", "integer")):
                declared.append((name, Role.NUMBER, "0"))
            else:
                declared.append((name, Role.OTHER if kind.lower() == "date" else Role.UNKNOWN, ""))
        elif declared and line.lstrip().lower().startswith("@data"):
            names, roles, omitted = zip(*declared, strict=True)
            return RawTable(_rows(lines, omitted), count_lines(text), ",", ".", names, roles)
    raise InputError("This ARFF file needs @ATTRIBUTE lines, and then a @DATA line above its rows.")


def _rows(lines: Iterator[tuple[int, str]], omitted: tuple[str, ...]) -> Iterator[Row]:
    for number, line in lines:
        row = _BEFORE_COMMENT.findall(line)[0].strip()
        if weight := _WEIGHT.search(row):
            row = row[: weight.start()].rstrip(", \t")
        if row.startswith("{"):
            cells = _dense(_tokens(row), omitted, number)
        else:
            cells = [_unquoted(value.strip()) for value in _BETWEEN_COMMAS.findall(row)]
            if len(cells) != len(omitted) and len(between_blanks := _tokens(row)) == len(omitted):
                cells = between_blanks
        yield Row(number, cells)


def _dense(tokens: list[str], omitted: tuple[str, ...], number: int) -> list[str]:
    cells = list(omitted)
    try:
        for position, value in zip(tokens[::2], tokens[1::2], strict=True):
            cells[range(len(cells)).index(int(position))] = value
    except ValueError as error:
        raise InputError(
            f"Line {number} is a sparse row, which needs pairs of a position from 0 to "
            f"{len(cells) - 1} and a value. Correct that line."
        ) from error
    return cells


def _tokens(text: str) -> list[str]:
    return [_unquoted(token) for token in _TOKEN.findall(text)]


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if re.fullmatch(_QUOTED, value) else value
