"""Workbooks (.xlsx, .xlsb, .xls and .ods), read by calamine."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from xml.etree import ElementTree

from ...errors import InputError
from ...limits import MAX_FILE_BYTES
from ...phrases import quoted
from ..raw import RawTable, Row
from .extents import MAX_CELLS, ods_is_too_sparse, xlsx_is_too_sparse
from .faults import admitting_faults
from .merged import ods_spans, unmerged

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOO_SPARSE = "The sheet spans too many cells. Copy the table to a new one."
_DAMAGED = (
    "This file is damaged, has a password, or is an archive or a document other than an "
    ".xlsx, .xls or .ods workbook. Unpack it, or save the table again as .xlsx or CSV."
)
# A formula with no value after it. One whose value is the empty text has the type "str".
_EMPTY_FORMULA = re.compile(rb'<f(?<!t="str"><f)[ >][^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


def is_workbook(raw: bytes | str) -> bool:
    return isinstance(raw, bytes) and raw.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    @admitting_faults()
    def __init__(self, raw: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _unzipping():
            self._archive = zipfile.ZipFile(io.BytesIO(raw)) if raw.startswith(_ZIP) else None
        members = self._archive.infolist() if self._archive else []
        if sum(member.file_size for member in members) > MAX_FILE_BYTES:
            raise InputError(
                f"Unpacked, this file is over the limit of {MAX_FILE_BYTES >> 20} MB. "
                "Save the sheet as CSV, or keep fewer rows and columns."
            )
        ods_content = self._part("content.xml")
        if ods_is_too_sparse(ods_content):
            raise InputError(_TOO_SPARSE)
        self._is_ods = bool(ods_content)
        with _parsing():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        pages = [page for page in self._book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
        if not pages:
            raise InputError("This workbook has no sheet of cells. Choose another file.")
        self.sheets = tuple(page.name for page in pages)
        self.visible = [page.name for page in pages if page.visible == SheetVisibleEnum.Visible]

    @admitting_faults()
    def read(self, sheet: str, decimal: str) -> RawTable:
        if sheet not in self.sheets:
            names = ", ".join(map(quoted, self.sheets))
            raise InputError(f"There is no sheet {quoted(sheet)}. Choose one of {names}.")
        with _parsing():
            xml = self._sheet_xml(sheet)
            if xlsx_is_too_sparse(xml):
                raise InputError(_TOO_SPARSE)
            # Calamine gives the merged cells of every kind of workbook but .ods.
            page = self._book.get_sheet_by_name(sheet, load_merged_cells=not self._is_ods)
            if self._is_ods:
                spans = ods_spans(self._part("content.xml"), sheet)
            else:
                spans = page.merged_cell_ranges
        last_row, last_column = page.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > MAX_CELLS:
            raise InputError(_TOO_SPARSE)
        margin = [""] * (page.start or (0, 0))[1]  # Calamine leaves out empty columns on the left.
        rows: Iterator[Row] = (
            Row(line, margin + [_text(value, decimal) for value in values])
            for line, values in enumerate(page.iter_rows(), start=1)
        )
        count = len(self.sheets)
        note = f"Read the sheet {quoted(sheet)}, one of {count}. Set the sheet to read another."
        return RawTable(
            unmerged(rows, spans) if spans else rows,
            last_row + 1,
            decimal=decimal,
            sheets=self.sheets,
            notes=(note,) if count > 1 else (),
            advice=self._about_formulas(xml),
        )

    def _about_formulas(self, xml: bytes) -> str:
        # XlsxWriter saves 0 for every formula, and asks for them to be worked out on opening.
        zeros = 0 < xml.count(b"</f>") == xml.count(b"</f><v>0</v>")
        placeholders = zeros and b"fullCalcOnLoad" in self._part("xl/workbook.xml")
        if not (placeholders or _EMPTY_FORMULA.search(xml)):
            return ""
        return (
            "This workbook has formulas that were saved without their values, and so read as "
            "empty cells or zeros. Open it in a spreadsheet program and save it again."
        )

    def _sheet_xml(self, sheet: str) -> bytes:
        """Only an .xlsx file has any."""
        book, links = self._part("xl/workbook.xml"), self._part("xl/_rels/workbook.xml.rels")
        if not (book and links):
            return b""
        paths = {link.get("Id"): link.get("Target", "") for link in ElementTree.fromstring(links)}
        sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
        entry = next(element for element in sheets if element.get("name") == sheet)
        link = next(value for name, value in entry.items() if name.endswith("}id"))
        return self._part("xl/" + paths[link].removeprefix("/").removeprefix("xl/"))

    def _part(self, name: str) -> bytes:
        if self._archive is None or name not in self._archive.namelist():
            return b""
        with _unzipping():
            return self._archive.read(name)


@contextmanager
def _unzipping() -> Iterator[None]:
    """Goes round one call of `zipfile`, which has no one class for an archive that is unsound."""
    try:
        yield
    except Exception as error:
        raise InputError(_DAMAGED) from error


@contextmanager
def _parsing() -> Iterator[None]:
    """Blames the file only for the errors that the parsers raise about a file's content."""
    from python_calamine import CalamineError, PasswordError, WorksheetNotFound, XmlError, ZipError

    try:
        yield
    except (PasswordError, WorksheetNotFound, XmlError, ZipError, ElementTree.ParseError) as error:
        raise InputError(_DAMAGED) from error
    except OSError as error:  # The file is in memory, so this means that it ended too soon.
        raise InputError(_DAMAGED) from error
    except CalamineError as error:
        if type(error) is not CalamineError:  # Its other subclasses say that it was called wrongly.
            raise
        raise InputError(_TOO_SPARSE if "Cell limit" in str(error) else _DAMAGED) from error


def _text(value: object, decimal: str) -> str:
    if type(value) is float:
        return repr(value).removesuffix(".0").replace(".", decimal)
    return f"{value} 00:00:00" if type(value) is date else str(value)
