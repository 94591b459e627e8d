"""From a column of text to classes."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Ints
from ..data.labelling import alphabetical, folded
from ..errors import InputError
from ..limits import MAX_CLASSES
from ..phrases import counted, listed, quoted
from .cells import (
    CLASS_LIKE_GAPS,
    NA_WORDS,
    NONE_SET,
    VERBATIM_LABEL,
    is_gap,
    is_number,
    unguard,
    without_full_stop,
)
from .columns import Column
from .decimals import parse_numbers, usable
from .raw import Role

# Past this many spellings, no merging could bring a column within the limit on classes.
_MAX_SPELLINGS = 50 * MAX_CLASSES

# Whether spellings that differ in case, blanks or a final full stop are one class. With "case", a
# full stop keeps them apart.
Merge = bool | Literal["case"]


@dataclass(frozen=True)
class Classes:
    """`labels` holds each row's position in `names`, or -1 for a gap."""

    labels: Ints
    names: list[str]
    notes: list[str]
    mergeable: bool
    ambiguous_na: bool
    na_is_class: bool


def read_classes(
    column: Column, table: list[Column], merge: Merge = True, na_is_class: bool | None = None
) -> Classes:
    if len(column.texts) > _MAX_SPELLINGS:
        raise _not_classes(column, len(column.texts))
    verbatim = column.name == VERBATIM_LABEL
    texts = [unguard(text) for text in column.texts]
    if not verbatim:
        texts = _tidied([unicodedata.normalize("NFC", text) for text in texts], column)
    counts: Counter[str] = Counter()
    for text, count in zip(
        texts, np.bincount(column.codes, minlength=len(texts)).tolist(), strict=True
    ):
        if text.strip():
            counts[text] += count

    doubtful = [] if verbatim else _doubtful(counts, column)
    if na_is_class is None:
        na_is_class = bool(doubtful) and _reads_as_class(doubtful, counts, table)
    notes = _about_gaps(column, {text: counts[text] for text in doubtful}, na_is_class)
    groups = defaultdict(list)
    for text, _ in counts.most_common():
        if na_is_class or text not in doubtful:
            groups[text if verbatim else _meaning(text, column, merge)].append(text)

    name_of = {}
    for spellings in groups.values():
        spellings.sort(key=lambda text: text.strip().endswith(".") and not column.is_numeric)
        together = merge or len(spellings) == 1
        for text in spellings:
            name_of[text] = spellings[0].strip() if together and not verbatim else text
        if len(spellings) > 1:
            outcome = "were read as one class" if merge else "were kept apart"
            alike = "are the same number" if column.is_numeric else "differ only in case or blanks"
            if len(set(map(folded, spellings))) > 1 and not column.is_numeric:
                alike = "differ only in case, blanks or a full stop"
            notes.append(f"{listed([quoted(text) for text in spellings])} {alike}, and {outcome}.")
    names = in_order(list(set(name_of.values())), column.decimal)
    if len(names) > MAX_CLASSES or (not verbatim and _is_continuous(column)):
        raise _not_classes(column, len(names))
    positions = np.array([names.index(name_of[text]) if text in name_of else -1 for text in texts])
    mergeable = len(name_of) > len(groups)
    return Classes(positions[column.codes], names, notes, mergeable, bool(doubtful), na_is_class)


def _meaning(text: str, column: Column, merge: Merge) -> str:
    """What the spellings of one class have in common. Among numbers, +1 is 1 and −1 is -1."""
    if column.is_numeric:
        return folded(text).removeprefix("+").replace("−", "-")
    return folded(text) if merge == "case" else without_full_stop(folded(text))


def _about_gaps(column: Column, doubtful: dict[str, int], are_class: bool) -> list[str]:
    notes, reading = [], "a class" if are_class else "a gap"
    if NONE_SET in doubtful:
        notes.append(
            f"No indicator of {quoted(column.name)} is set in {counted(doubtful[NONE_SET], 'row')}"
            ". A class may be missing from the columns, as with pandas' drop_first, or those rows "
            f"may have no label. This was read as {reading}."
        )
    if words := [text for text in doubtful if text != NONE_SET]:
        notes.append(
            f"{listed([quoted(text.strip()) for text in words])} in {quoted(column.name)} "
            f"({counted(sum(doubtful[text] for text in words), 'row')}) could be a class or a "
            f"gap, and was read as {reading}."
        )
    if column.n_clashes:
        notes.append(
            f"Several indicators of {quoted(column.name)} are set in "
            f"{counted(column.n_clashes, 'row')}, where the label was read as a gap."
        )
    return notes


def _tidied(texts: list[str], column: Column) -> list[str]:
    """Write 1.000000 as 1, in a column of numbers. 01 and +1 keep their spelling."""
    if not column.is_numeric:
        return texts
    numbers = parse_numbers(column.texts.tolist(), column.decimal).tolist()
    return [
        f"{number + 0.0:.0f}"
        if number.is_integer() and abs(number) < 2**53 and column.decimal in text
        else text
        for text, number in zip(texts, numbers, strict=True)
    ]


def _doubtful(counts: Counter[str], column: Column) -> list[str]:
    """Labels that may be gaps. Beside NA or ?, a word like None is surely a class."""
    filled = column.texts_where(~column.gaps)  # A dash among plus signs is one of these.
    words = [
        text
        for text in counts
        if (is_gap(text) and text not in filled) or (column.indicators and text == NONE_SET)
    ]
    return [text for text in words if folded(text) not in CLASS_LIKE_GAPS] or words


def _reads_as_class(doubtful: list[str], counts: Counter[str], table: list[Column]) -> bool:
    words = {folded(text) for text in doubtful}
    others = [text.strip() for text in counts if text not in doubtful]
    marks_gaps = any(
        folded(text) in words
        for column in table
        if column.is_numeric
        for text in column.texts_where(column.gaps)
    )
    if marks_gaps or not words <= CLASS_LIKE_GAPS | NA_WORDS | {NONE_SET}:
        return False
    # NA is a class among codes such as EU, or when it is about as common as the other classes.
    size = sum(counts[text] for text in doubtful)
    is_common = size > 1 and 2 * size * len(others) >= counts.total() - size
    among_codes = NONE_SET not in words and all(re.fullmatch("[A-Z]{2,4}", text) for text in others)
    return words <= CLASS_LIKE_GAPS or among_codes or is_common


def in_order(names: list[str], decimal: str) -> list[str]:
    """By value if all are numbers, and otherwise by the alphabet."""
    if all(map(is_number, names)):
        numbers = usable(parse_numbers(names, decimal))
        if np.isfinite(numbers).all():
            return [name for _, name in sorted(zip(numbers, names, strict=True))]
    return alphabetical(names)


def _is_continuous(column: Column) -> bool:
    """Fractions that seldom repeat are measurements, however few of them there are."""
    if column.role == Role.CATEGORY:
        return False
    return column.has_fractions and (~column.gaps).sum() > max(2, len(column.codes) / 2)


def _not_classes(column: Column, count: int) -> InputError:
    if column.has_fractions:
        return InputError(
            f"The column {quoted(column.name)} looks continuous: it holds {count:,} different "
            "numbers, which are measurements rather than classes. Choose the column that names "
            f"each row's class, or group the numbers into at most {MAX_CLASSES} ranges."
        )
    return InputError(
        f"The column {quoted(column.name)} has {count:,} different values, and the limit is "
        f"{MAX_CLASSES} classes. If it is an id or a continuous measurement, choose another "
        "label column; otherwise merge or remove some classes."
    )
