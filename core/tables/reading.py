"""The way in: from bytes or pasted text to a `Table`."""

import re
from dataclasses import replace
from numbers import Integral

import chardet

from ..errors import InputError
from ..limits import MAX_FILE_BYTES, MAX_ROWS
from ..phrases import counted
from .arff import is_arff, read_arff
from .columns import find_decimal, read_columns
from .delimited import SEPARATORS, read_delimited
from .layout import lay_out
from .source import Source
from .table import Table
from .workbook import read_workbook

# A table has too few letters to tell more of the one-byte encodings apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OTHER_KINDS = {
    rb"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "an image",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
}
_MARKUP = re.compile(r'\s*(\{\s*"|\[\s*[\[{]|<\?xml|<!doctype|<html)', re.IGNORECASE)
_SAVE_AGAIN = "Save the table as CSV in UTF-8, or as .xlsx."


def read_table(
    raw: bytes | str,
    name: str = "",
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    sample: int | None = None,
    encoding: str | None = None,
) -> Table:
    r"""Read the bytes of a file, or pasted cells. An option left as None is detected.

    The content decides the kind of file, whatever its name. With `sample`, the table may have any
    number of rows, and its datasets are stratified samples of that size.

    >>> data = read_table("width;height;fruit\n1,5;2;fig\n3;4,25;date").to_dataset()
    >>> data.points.tolist(), data.class_names
    ([[1.5, 2.0], [3.0, 4.25]], ('date', 'fig'))
    """
    _check_options(separator, decimal, sample)
    source = _open(raw, separator, decimal, sheet, None if isinstance(raw, str) else encoding)
    layout = lay_out(source, header, limit_rows=sample is None)
    if len(layout.headings) < 3:
        raise InputError(
            f"The table has {counted(len(layout.headings), 'column')}, and needs three: x, y and "
            "the label. Add what is missing, or set the separator."
        )
    notes = [*source.notes, *layout.notes]
    if decimal is None:
        decimal, doubts = find_decimal(layout.cells, source.separator, source.decimal)
        notes += doubts
    columns = read_columns(layout.cells, layout.headings, decimal)
    spoilt = [column for column in columns if column.is_mostly_numeric and not column.is_numeric]
    notes += [column.fault(layout.lines) for column in spoilt[:5]]
    return Table(
        name,
        layout.header,
        source.separator,
        decimal,
        source.sheets,
        tuple(notes),
        columns,
        layout.lines,
        sample,
    )


def _check_options(separator: str | None, decimal: str | None, sample: int | None) -> None:
    if separator not in (None, *SEPARATORS):
        raise InputError("The separator must be a comma, semicolon, tab, vertical bar or blank.")
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if sample is not None and not (isinstance(sample, Integral) and 1 <= sample <= MAX_ROWS):
        raise InputError(f"The sample must be a whole number of rows from 1 to {MAX_ROWS:,}.")


def _open(
    raw: bytes | str,
    separator: str | None,
    decimal: str | None,
    sheet: str | None,
    given: str | None,
) -> Source:
    content = raw.encode("utf-8-sig", errors="replace") if isinstance(raw, str) else raw
    if len(content) > MAX_FILE_BYTES:
        raise InputError(
            f"The file is over the limit of {MAX_FILE_BYTES >> 20} MB. "
            "Keep only the columns that you need, or a sample of the rows."
        )
    if content.startswith(b"PK\x03\x04"):
        return read_workbook(content, sheet, decimal or ".")
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, content, re.DOTALL):
            raise InputError(f"This file is {kind}, which cannot be read. {_SAVE_AGAIN}")

    encoding = (
        given
        or (
            chardet.detect(content, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)[
                "encoding"
            ]
        )
    )
    if encoding is None:
        raise InputError(f"This file holds binary data rather than text. {_SAVE_AGAIN}")
    try:
        text = content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The text is damaged or in an unknown encoding. {_SAVE_AGAIN}") from error
    # Padding and end-of-file marks from old programs, and byte-order marks from joined files.
    text = text.replace("\0", "").replace("\ufeff", "").rstrip("\x1a")
    if _MARKUP.match(text):
        raise InputError(f"This is JSON, HTML or XML rather than rows of cells. {_SAVE_AGAIN}")
    source = read_arff(text) if is_arff(text) else read_delimited(text, separator)
    if given or encoding.lower().startswith("utf") or text.isascii():
        return source
    note = f"The text was read as {encoding}. If names look wrong, set the encoding."
    return replace(source, notes=(note,))
