"""The way in: from bytes or pasted text to a `Table`."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from numbers import Integral

from ..errors import InputError
from ..limits import MAX_FILE_BYTES, MAX_ROWS
from ..phrases import listed, quoted
from ..progress import Progress, no_progress, part_of
from .columns import read_columns
from .formats.delimited import SEPARATORS
from .formats.faults import ReaderFault
from .formats.stata import is_stata, read_stata
from .formats.text import read_text
from .formats.unreadable import refuse_other_kinds
from .formats.workbook import Workbook, is_workbook
from .indicators import with_indicated_classes
from .layout import TooManyRows, lay_out
from .raw import RawTable
from .request import Request
from .sheets import alike_sheets, joined
from .table import Table, advising

_PROSE = (
    "This text reads like sentences, and no table was found in it. Choose a file with a row for "
    "each point: its features and a label."
)


def read_table(
    raw: bytes | str,
    name: str = "",
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    join_sheets: bool | None = None,
    sample: int | None = None,
    encoding: str | None = None,
    model_columns: Sequence[str] = (),
    progress: Progress = no_progress,
) -> Table:
    r"""Read the bytes of a file, or pasted cells. An option left as None is detected.

    The content decides the kind of file, whatever its name. With `sample`, the table may have any
    number of rows, and its datasets are stratified samples of that size. `join_sheets` makes one
    table of a workbook's sheets that have the same columns, unless a `sheet` is given.

    `model_columns` names the columns of a model that is to classify the rows. The line that holds
    those names is then the header, and every row below it is kept, whatever is in its cells.

    >>> data = read_table("width;height;fruit\n1,5;2;fig\n3;4,25;date").to_dataset()
    >>> data.points.tolist(), data.class_names
    ([[1.5, 2.0], [3.0, 4.25]], ('date', 'fig'))
    """
    _check_options(separator, decimal, sample)
    content = raw.encode("utf-8-sig", errors="replace") if isinstance(raw, str) else raw
    if len(content) > MAX_FILE_BYTES:
        raise InputError(
            f"The file is over the limit of {MAX_FILE_BYTES >> 20} MB. "
            "Keep only the columns that you need, or a sample of the rows."
        )

    encoding = None if isinstance(raw, str) else encoding
    options = header, separator, decimal, sheet, join_sheets, sample, encoding
    return _read(Request(content, name, *options, tuple(model_columns)), progress)


def read_for_model(table: Table, model_columns: tuple[str, ...]) -> Table:
    """The table's file as `read_table` reads it with these `model_columns`."""
    if table._request.model_columns == model_columns:
        return table
    return _read(replace(table._request, model_columns=model_columns), no_progress)


def _read(request: Request, progress: Progress) -> Table:
    def table_in(raw: RawTable) -> Table:
        with advising(raw.advice):
            return _table(raw, request, progress)

    content = request.content
    refuse_other_kinds(content)
    if is_stata(content):
        return table_in(read_stata(content))
    if is_workbook(content):
        return _in_workbook(Workbook(content), table_in, request)
    raw = read_text(content, request.separator, request.encoding)
    return _in_prose(raw, table_in) if raw.is_prose else table_in(raw)


def sheet_names(raw: bytes | str) -> tuple[str, ...]:
    """The sheets of a workbook, whether or not they hold tables. Any other file has none."""
    try:
        return Workbook(raw).sheets if isinstance(raw, bytes) and is_workbook(raw) else ()
    except InputError:
        return ()


def _check_options(separator: str | None, decimal: str | None, sample: int | None) -> None:
    if separator not in (None, *SEPARATORS):
        raise InputError("The separator must be a comma, semicolon, tab, vertical bar or blank.")
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if sample is not None and not (isinstance(sample, Integral) and 1 <= sample <= MAX_ROWS):
        raise InputError(f"The sample must be a whole number of rows from 1 to {MAX_ROWS:,}.")


def _table(raw: RawTable, request: Request, progress: Progress) -> Table:
    layout = lay_out(
        raw,
        request.header,
        part_of(progress, 0, 0.8),
        limit_rows=request.sample is None,
        model_columns=request.model_columns,
    )
    rest = part_of(progress, 0.8, 1)
    columns, about_numbers = read_columns(layout, raw, request.decimal, rest)
    if len(columns) < 2 and len(request.model_columns) != 1:
        other = ", or set the separator" if raw.separator else ""
        other = ", or choose another sheet" if raw.sheets[1:] else other
        raise InputError(
            f"The table has 1 column, and needs two: a feature and the label. Add what is missing"
            f"{other}."
        )
    columns, about_indicators = with_indicated_classes(columns)
    notes = (*raw.notes, raw.advice, *layout.notes, *about_numbers, *about_indicators)
    return Table(
        request.name,
        layout.header,
        raw.separator,
        columns[0].decimal,
        raw.sheets,
        tuple(filter(None, notes)),
        columns,
        layout.lines,
        request.sample,
        request,
        raw.advice,
    )


def _in_prose(raw: RawTable, table_in: Callable[[RawTable], Table]) -> Table:
    """Sentences may introduce a table. If not, advice about separators would mislead."""
    with suppress(InputError):
        table = table_in(raw)
        if table.numeric_columns and table.n_rows > 1 and len(table.columns) > 2:
            return table
    raise InputError(_PROSE)


def _in_workbook(book: Workbook, table_in: Callable[[RawTable], Table], request: Request) -> Table:
    """One sheet or, where that has no label, all the sheets that are alike."""
    sheet, join, header = request.sheet, request.join_sheets, request.header
    decimal = request.decimal or "."
    alike = alike_sheets(book, header)
    may_join = bool(alike) and sheet is None and join is not False
    if join and sheet is None and not alike:
        raise InputError("No two sheets have the same columns. Choose one sheet.")
    if not (may_join and join):
        sheets = [sheet] if sheet is not None else book.visible or [book.sheets[0]]
        with suppress(InputError) if may_join else nullcontext():
            table = _likeliest(sheets, lambda title: table_in(book.read(title, decimal)))
            are_points = len(table.columns) == len(table.numeric_columns) == 2
            if not may_join or (table.has_label and not are_points):
                offer = (
                    f"The sheets {listed(list(map(quoted, alike)))} have the same columns. If each "
                    "holds one class, join them, and the sheet's name can be the label."
                )
                notes = (*table.notes, offer) if alike else table.notes
                return replace(table, notes=notes, joinable_sheets=alike)
    table = table_in(joined(book, alike, header, decimal, request.model_columns))
    return replace(table, joinable_sheets=alike, sheets_joined=True)


def _likeliest(sheets: list[str], read: Callable[[str], Table]) -> Table:
    """The first sheet with several points in a class, which a summary of the classes lacks."""
    tables, errors = [], []
    for sheet in sheets:
        try:
            table = read(sheet)
        except (TooManyRows, ReaderFault):
            raise
        except InputError as error:
            where = f"On the sheet {quoted(sheet)}: " if len(sheets) > 1 else ""
            errors.append(InputError(f"{where}{error}"))
            continue
        if len(sheets) == 1 or _has_classes(table):
            return table
        tables.append(table)
    if not tables:
        raise errors[0]
    return max(tables, key=_promise)


def _promise(table: Table) -> tuple[bool, bool, int]:
    return len(table.columns) > 2, len(table.numeric_columns) > 1, table.n_rows


def _has_classes(table: Table) -> bool:
    try:
        data = table.measurements()
    except InputError:
        return False
    return len(data.labels) > len(data.class_names) and len(table.numeric_columns) > 1
