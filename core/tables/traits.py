"""What a column looks like, by its name and its values."""

import re

import numpy as np

from ..data.leaks import numbers_rows
from ..errors import InputError
from ..limits import MAX_CLASSES
from .columns import Column
from .labels import read_classes
from .raw import Role
from .texts import picked

# Version 1 lessons depend on these names. See version_1.py before adding one.
_ID_NAME = (
    r"(.* )?id|id .*|index|idx|no|nr|obs|row|rowid|row ?names?|unnamed 0( \d+)?"
    r"|(row|sample|case|record|serial|sl|sr|patient|subject|participant|student|customer)"
    r"( code)? ?(number|num|no|nr|id)|s no"
)
# Measurements have these names too, such as NO for nitric oxide.
_DOUBTFUL_ID_NAMES = ("index", "no", "obs", "row")
_DATE = (
    r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}([ T].*)?|[0-9]{1,2}:[0-9]{2}.*"
    r"|([0-9]{1,2}\.?[- ])?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]*[- ][0-9, ]+"
)
# A column of numbers with more values than this is a measurement, unless they are class codes.
_MOST_NUMBERS = 20


def words(column: Column) -> list[str]:
    """Those of its name, in lower case."""
    return _words_in(column.name)


def _words_in(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def distinct(column: Column) -> int:
    return int((~column.gaps).sum())


def repeats(column: Column) -> bool:
    return 2 * distinct(column) <= len(column.codes)


def is_constant(column: Column) -> bool:
    if not column.is_numeric:
        return distinct(column) < 2 and not column.gaps.any()
    return bool(np.nanmin(column.numbers) == np.nanmax(column.numbers))


def is_measurement(column: Column) -> bool:
    """Many different numbers, other than codes that count up from 0 or 1."""
    if not column.is_numeric or column.role in (Role.CATEGORY, Role.CLASS):
        return False
    if not _MOST_NUMBERS < distinct(column) <= 4 * MAX_CLASSES:
        return distinct(column) > _MOST_NUMBERS
    numbers = np.unique(column.numbers[~column.gaps])
    return column.has_fractions or numbers[0] not in (0, 1) or numbers[-1] > len(numbers) + 2


def is_date(column: Column) -> bool:
    first = picked(column.texts, np.flatnonzero(~column.gaps)[:20])
    return not column.is_numeric and all(re.fullmatch(_DATE, text.strip()) for text in first)


def is_classes(column: Column) -> bool:
    """Whether it can be read as classes at all."""
    if len(column.texts) > 4 * MAX_CLASSES:
        return False
    if len(column.texts) <= MAX_CLASSES and not column.has_fractions:
        return True
    if column.is_numeric and len(np.unique(column.numbers[~column.gaps])) > MAX_CLASSES:
        return False
    try:
        read_classes(column, [])
    except InputError:
        return False
    return True


def is_name_of_id(name: str) -> bool:
    return name == "#" or bool(re.fullmatch(_ID_NAME, " ".join(_words_in(name))))


def is_named_as_id(column: Column) -> bool:
    """Whether its name is that of an id, and neither a unit nor its values say otherwise."""
    if not is_name_of_id(column.name):
        return False
    if column.has_fractions or column.unit or re.search(r"[(\[].+[)\]]", column.name):
        return False
    if " ".join(words(column)) in _DOUBTFUL_ID_NAMES:
        return distinct(column) == column.n_filled and not (np.diff(column.values) < 0).any()
    return True


def is_id(column: Column) -> bool:
    if is_named_as_id(column):
        return True
    if not column.is_numeric or column.has_fractions:
        return False
    # pandas and R leave their row numbers without a heading. Filtering leaves holes in them, and
    # joining or resampling tables repeats them.
    if column.is_row_names and distinct(column) >= min(len(column.codes), MAX_CLASSES + 1):
        return True
    return not repeats(column) and numbers_rows(column.values)
