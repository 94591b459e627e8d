"""Excel's .xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import openpyxl

from ..errors import InputError
from ..limits import MAX_FILE_BYTES
from ..phrases import quoted
from .header import HEAD_ROWS, looks_like_data
from .source import Row, Source

# Empty cells take no room in the file, so its size does not bound the time to walk over them.
_MAX_CELLS = 20_000_000


def read_workbook(raw: bytes, sheet: str | None, decimal: str) -> Source:
    """The sheet named, or else the first visible one that holds numbers."""
    with _explained():
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise InputError(
                    f"Unpacked, this file is over the limit of {MAX_FILE_BYTES >> 20} MB. "
                    "Save the sheet as CSV, or keep fewer rows and columns."
                )
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        sheets = {page.title: page for page in book.worksheets}
        if sheet is None:
            with_data = (
                title
                for title, page in sheets.items()
                if page.sheet_state == "visible"
                and any(
                    looks_like_data(row.cells) for row in islice(_rows(page, decimal), HEAD_ROWS)
                )
            )
            sheet = next(with_data, next(iter(sheets)))
    if sheet not in sheets:
        raise InputError(
            f"There is no sheet {quoted(sheet)}. Choose one of {', '.join(map(quoted, sheets))}."
        )
    note = f"Read the sheet {quoted(sheet)}, one of {len(sheets)}. Set the sheet to read another."
    notes = (note,) if len(sheets) > 1 else ()
    return Source(_rows(sheets[sheet], decimal), decimal=decimal, sheets=tuple(sheets), notes=notes)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # A damaged file can make openpyxl raise almost anything.
        raise InputError(
            "This file is damaged, or is an archive other than an .xlsx workbook. "
            "Unpack it, or save the table again as .xlsx or CSV."
        ) from error


def _rows(page: Any, decimal: str) -> Iterator[Row]:
    with _explained():
        page.reset_dimensions()  # Some programs state too small a size, which would lose rows.
        visited = 0
        for line, values in enumerate(page.iter_rows(values_only=True), start=1):
            visited += max(len(values), 10)
            if visited > _MAX_CELLS:
                raise InputError("The sheet spans too many cells. Copy the table to a new one.")
            if values:
                yield Row(line, [_text(value, decimal) for value in values])


def _text(value: object, decimal: str) -> str:
    if isinstance(value, float):
        return repr(value).replace(".", decimal)
    return "" if value is None else str(value)
