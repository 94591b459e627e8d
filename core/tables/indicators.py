"""A class given as indicator columns, of which one is set in each row."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import ceil

import numpy as np

from ..arrays import Bools
from ..limits import MAX_CLASSES
from ..phrases import listed, quoted
from .cells import NONE_SET
from .columns import Column, unused_name
from .texts import packed

# As programs write them, and as spreadsheets do in several languages.
_ON_AND_OFF = "true/false t/f yes/no y/n ja/nein oui/non sí/no wahr/falsch vrai/faux vero/falso"
_ON_AND_OFF += " verdadero/falso verdadeiro/falso waar/onwaar prawda/fałsz истина/ложь"
_ON, _OFF = map(set, zip(*(pair.split("/") for pair in _ON_AND_OFF.split()), strict=True))
# In fewer rows, two columns of 0 and 1 can complement each other by chance, as in a truth table.
_FEWEST_ROWS = 5
# This share of the rows may be slips, with no indicator set or with several.
_SLIPS = 0.1
# Flags that would meet in this many rows if they were independent do not stay apart by chance.
_BEYOND_CHANCE = 5
_MOST_TRIED = MAX_CLASSES + 1

# For each column of flags, a bit for each row in which it is set, and the number of those rows.
Flags = dict[Column, tuple[int, int]]


def with_indicated_classes(columns: list[Column]) -> tuple[list[Column], list[str]]:
    """The columns and, after them, one of class names for each set of indicators. Also notes."""
    n_rows = len(columns[0].codes)
    flags = {column: (rows, rows.bit_count()) for column in columns if (rows := _rows_set(column))}
    columns, notes = list(columns), []
    while len(flags) > 1 and n_rows >= _FEWEST_ROWS:
        sets = (
            members for members in _sets(flags, columns, n_rows) if 2 <= len(members) <= MAX_CLASSES
        )
        group = next(sets, [])
        for column in group or [next(iter(flags))]:
            del flags[column]
        if group:
            columns.append(_combined(group, {column.name for column in columns}))
            notes.append(
                f"Only one of {listed([quoted(column.name) for column in group])} is set in a row "
                f"as a rule, so they can serve as the label, under the name "
                f"{quoted(columns[-1].name)}."
            )
    return columns, notes


def is_flag_word(text: str) -> bool:
    return text.strip().lower() in _ON | _OFF


def _sets(flags: Flags, columns: list[Column], n_rows: int) -> Iterator[list[Column]]:
    """Sets of indicators that start with the first flag, the surest first.

    Names with one stem, or neighbours that never meet, may lack a class, as `drop_first` has it.
    """
    first = next(iter(flags))
    for stem in _stems(first.name):
        family = [column for column in flags if column.name.startswith(stem)]
        group, covered, clashes, _ = _apart(family[:_MOST_TRIED], flags, n_rows)
        least = n_rows * (1 - 2 * _SLIPS if clashes else 0.25)
        if group == family and covered >= least and clashes <= _SLIPS * n_rows:
            yield group
    group, covered, clashes, _ = _apart(flags, flags, n_rows)
    if n_rows - covered + clashes <= _SLIPS * n_rows:
        yield group
    following = columns[columns.index(first) :][:_MOST_TRIED]
    group, covered, _, expected = _apart(takewhile(flags.__contains__, following), flags, n_rows)
    if group == following[: len(group)] and expected >= _BEYOND_CHANCE and 2 * covered >= n_rows:
        yield group


def _apart(
    columns: Iterable[Column], flags: Flags, n_rows: int
) -> tuple[list[Column], int, int, float]:
    """Each of the columns that is hardly ever set with those taken before it.

    Also the number of rows that they cover, of those in which they meet, and of those in which
    independent flags would be expected to.
    """
    group, covered, share, clashes, expected = [], 0, 0.0, 0, 0.0
    for column in columns:
        rows, count = flags[column]
        both, by_chance = (rows & covered).bit_count(), count * share
        if not both or (both < by_chance and both <= ceil(_SLIPS * by_chance)):
            group.append(column)
            covered, clashes, expected = covered | rows, clashes + both, expected + by_chance
            share = covered.bit_count() / n_rows
    return group, covered.bit_count(), clashes, expected


def _stems(name: str) -> list[str]:
    """The shortest first. Not that of the names given to columns without any."""
    stems = [name[: found.end()] for found in re.finditer(r"[^\W_][_.:= ]+", name)]
    return [stem for stem in stems if stem != "column "]


def _is_set(column: Column) -> Bools:
    words = np.array([text.strip().lower() in _ON for text in column.texts])
    return ((column.numbers == 1) | words)[column.codes]


def _rows_set(column: Column) -> int:
    """A bit for each row in which a flag is set, or 0 if the column is not a flag."""
    if (~column.gaps).sum() > 4 or column.gaps.all():
        return 0
    numbers = set(column.numbers[~column.gaps].tolist())
    words = {text.strip().lower() for text in column.texts_where(~column.gaps)}
    if not (numbers <= {0, 1} or numbers <= {-1, 1} or words <= _ON | _OFF):
        return 0
    return int.from_bytes(np.packbits(_is_set(column)).tobytes())


def _combined(group: list[Column], taken: set[str]) -> Column:
    """kind_fig and kind_date give the column "kind", with the classes fig and date."""
    names = [column.name for column in group]
    shared = [
        stem for stem in _stems(names[0]) if all(n.startswith(stem) and n != stem for n in names)
    ]
    if shared:
        heading, names = shared[-1].rstrip("_.:= "), [n.removeprefix(shared[-1]) for n in names]
    else:
        heading = " / ".join(names if len(names) <= 3 else [*names[:2], "…"])
    is_set = np.array([_is_set(column) for column in group])
    has_gap = np.any([column.gaps[column.codes] for column in group], axis=0)
    n_set = is_set.sum(axis=0)
    places = np.select(
        [n_set == 1, (n_set == 0) & ~has_gap], [is_set.argmax(axis=0), len(names)], len(names) + 1
    )
    used, codes = np.unique(places, return_inverse=True)
    texts = packed([[*names, NONE_SET, ""][at] for at in used])
    return Column(
        unused_name(heading, taken),
        codes.astype(np.uint8),
        texts,
        np.full(len(texts), np.nan),
        used >= len(names),
        group[0].decimal,
        indicators=tuple(group),
        n_clashes=int((n_set > 1).sum()),
    )
