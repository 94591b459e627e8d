"""CSV files that open properly in a spreadsheet and read back exactly."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..data.dataset import Dataset
from ..data.labelling import folded
from ..data.sampling import stratified_sample
from ..errors import InputError
from .cells import LABEL_NAMES, VERBATIM_LABEL, guard, is_gap, is_number, is_word, unguard
from .label_guess import LabelGuess
from .reading import read_table
from .traits import is_name_of_id

_ROWS_AT_ONCE = 1000


class Cells(NamedTuple):
    """A column to write: its heading, its distinct texts, and which of them each row holds."""

    name: str
    texts: Iterable[str]
    codes: Ints


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Text is quoted, and formulas are guarded."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row]
        for row in chain([header], rows)
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def dataset_to_csv(data: Dataset) -> bytes:
    """One row a point: its cells and the name of its class. A gap is an empty cell."""
    if not _reads_back_plainly(data):
        return _with_label_headed(data, VERBATIM_LABEL)
    return _with_label_headed(data, data.label_name if _is_found_by_own_name(data) else "label")


def _with_label_headed(data: Dataset, heading: str) -> bytes:
    names = [data.class_names[at] for at in data.labels]
    columns = map(data.cells, range(data.n_features))
    return write_csv([*data.axis_names, heading], zip(*columns, names, strict=True))


def _is_found_by_own_name(data: Dataset) -> bool:
    """Whether reading takes the same column for the label, under the name that it came with."""
    if not (data.label_name and len(data)):
        return False
    sample = data.subset(stratified_sample(data.labels, _ROWS_AT_ONCE))
    try:
        table = read_table(_with_label_headed(sample, data.label_name))
        guess = LabelGuess(table._columns).label
    except InputError:
        return False
    return table.columns == (*data.axis_names, data.label_name) and guess.name == data.label_name


def write_columns(columns: Sequence[Cells], separator: str) -> bytes:
    """Cells as a file had them. Numbers and gaps stay so, and other text is quoted and guarded."""

    @lru_cache(maxsize=4096)
    def field(cell: str) -> str:
        if not cell or (is_number(cell) and cell.isprintable() and separator not in cell):
            return cell
        return _quoted(guard(unguard(cell)) if is_word(cell) else cell)

    distinct = [np.array(list(map(field, column.texts)), dtype=object) for column in columns]
    file = io.BytesIO()
    heading = separator.join(_quoted(guard(column.name)) for column in columns)
    file.write(f"{heading}\r\n".encode("utf-8-sig", errors="replace"))
    for start in range(0, len(columns[0].codes), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        cells = [
            written[at.codes[rows]].tolist() for written, at in zip(distinct, columns, strict=True)
        ]
        text = "".join(separator.join(row) + "\r\n" for row in zip(*cells, strict=True))
        file.write(text.encode(errors="replace"))
    return file.getvalue()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _reads_back_plainly(data: Dataset) -> bool:
    """Whether the names are safe from being merged, tidied, or taken for gaps, comments or ids."""
    axes, classes = data.axis_names, data.class_names
    return (
        all(name == name.strip() and not is_gap(name) for name in (*axes, *classes))
        and all(
            name[0].isalpha() and not name.lower().startswith(tuple(LABEL_NAMES)) for name in axes
        )
        and all(is_word(name) or name.lstrip("-").isdigit() for name in classes)
        and all(unicodedata.is_normalized("NFC", name) for name in classes)
        and not any(map(is_name_of_id, axes))
        and VERBATIM_LABEL not in classes
        and len(set(map(folded, classes))) == len(classes)
    )
