"""A course platform's exported gradebook, which goes back to it with one more column.

Canvas, Moodle and Blackboard each import only their own layout, so the file's text is kept as it
came, with its encoding, separator and quotes. See docs/teaching.md.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chardet

from ..errors import InputError
from ..tables.cells import guard

MAX_ROSTER_BYTES, MAX_ROSTER_ROWS, MAX_ROSTER_COLUMNS = 10 << 20, 10_000, 1_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_SEPARATORS = ",;\t"
_EXPORT_AS_TEXT = "Export the gradebook as CSV or plain text."


class Row(NamedTuple):
    cells: list[str]
    text: str  # As the file has it, with its line ending.

    @property
    def is_points_possible(self) -> bool:
        """Canvas has this row under its headings, to say what each column is out of."""
        return bool(self.cells) and self.cells[0].strip() == "Points Possible"


@dataclass(frozen=True)
class Roster:
    header: Row
    rows: list[Row]
    separator: str
    encoding: str

    def column(self, index: int) -> list[str]:
        return [row.cells[index].strip() if index < len(row.cells) else "" for row in self.rows]

    def with_column(self, heading: str, cells: Sequence[int | None]) -> bytes:
        """The file, with a cell added to each row. None leaves it blank."""
        while heading in self.header.cells:  # Canvas would read the first column of that name.
            heading += " (new)"
        field = '"' + guard(heading).replace('"', '""') + '"'
        lines = [self._extended(self.header, field)]
        for row, cell in zip(self.rows, cells, strict=True):
            field = "" if cell is None else str(cell)
            # Blackboard wants every cell in quotes, as it wrote them.
            lines.append(self._extended(row, f'"{field}"' if self._quotes_all else field))
        return "".join(lines).encode(self.encoding, errors="replace")

    @property
    def _quotes_all(self) -> bool:
        return self.header.text.count('"') >= 2 * len(self.header.cells)

    def _extended(self, row: Row, field: str) -> str:
        if not row.cells:
            return row.text
        body = row.text.rstrip("\r\n")
        separators = self.separator * (len(self.header.cells) - len(row.cells) + 1)
        return body + separators + field + row.text[len(body) :]


def read_roster(raw: bytes) -> Roster:
    """The roster in a file, or `InputError`."""
    if len(raw) > MAX_ROSTER_BYTES:
        raise InputError(
            f"The roster is over the limit of {MAX_ROSTER_BYTES >> 20} MB. Export fewer columns."
        )
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"The roster is a workbook or a zip. {_EXPORT_AS_TEXT}")
    if not raw.strip():
        raise InputError(f"The roster is empty. {_EXPORT_AS_TEXT}")
    found = chardet.detect(raw, max_bytes=MAX_ROSTER_BYTES, include_encodings=_ENCODINGS)
    encoding = found["encoding"] or "utf-8"
    try:
        text = raw.decode(encoding)
    except UnicodeError:
        raise InputError(f"The roster is not text. {_EXPORT_AS_TEXT}") from None
    bare_header = re.sub('"[^"]*"', "", text.partition("\n")[0])
    separator = max(_SEPARATORS, key=bare_header.count)
    rows = list(_rows(text, separator))
    if len(rows) < 2 or not rows[0].cells:
        raise InputError("The roster needs a first row of headings, and a row for each student.")
    return Roster(rows[0], rows[1:], separator, encoding)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines: list[str] = []  # Of the row being read, since a quoted cell may span several.

    def noted() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            lines.append(line)
            yield line

    reader, width = csv.reader(noted(), delimiter=separator, strict=True), 0
    try:
        for number, cells in enumerate(reader):
            if number > MAX_ROSTER_ROWS:
                raise InputError(f"The roster is over the limit of {MAX_ROSTER_ROWS:,} rows.")
            width = width or len(cells)
            if len(cells) > width:
                raise csv.Error("it has more cells than there are headings")
            if width > MAX_ROSTER_COLUMNS:
                raise InputError(f"The roster is over the limit of {MAX_ROSTER_COLUMNS:,} columns.")
            yield Row(cells, "".join(lines))
            lines.clear()
    except csv.Error as error:
        raise InputError(
            f"Line {reader.line_num:,} of the roster cannot be read: {error}. {_EXPORT_AS_TEXT}"
        ) from None
