"""Weka's ARFF format, in its plain form with one row a line."""

import re
from collections.abc import Iterator

from ..errors import InputError
from .delimited import numbered_lines
from .source import Row, Source

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)", re.IGNORECASE)
_VALUE = re.compile(rf"(?:^|[,\t]) *({_QUOTED}|[^,\t]*)")


def is_arff(text: str) -> bool:
    return re.match(r"(?:\s++|%[^\r\n]*+)*+@(relation|attribute)\s", text, re.I) is not None


def read_arff(text: str) -> Source:
    lines = numbered_lines(text)
    names = []
    for _, line in lines:
        if attribute := _ATTRIBUTE.match(line):
            names.append(_unquoted(attribute[1]))
        elif line.lstrip().lower().startswith("@data"):
            return Source(_rows(lines), separator=",", decimal=".", names=tuple(names))
    raise InputError("This ARFF file has no @DATA line. Put one above its rows.")


def _rows(lines: Iterator[tuple[int, str]]) -> Iterator[Row]:
    for number, line in lines:
        row = line.strip()
        if row.startswith("{"):
            raise InputError(f"Line {number} is sparse ARFF. Save the data as plain ARFF or CSV.")
        if not row.startswith("%"):
            values = _VALUE.findall(re.sub(r",\t+", ",", row))
            yield Row(number, [_unquoted(value.strip()) for value in values])


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if re.fullmatch(_QUOTED, value) else value
