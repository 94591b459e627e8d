"""Columns of text, and the numbers in them."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..phrases import listed, quoted
from ..progress import Progress, part_of
from .cells import NUMBER, OTHER_MARK, SIGNS, VERBATIM_LABEL, is_gap, quantity, unguard
from .decimals import MARK_NAMES, find_decimal, parse_numbers, usable
from .far_cells import codes_and_wild
from .layout import Layout
from .raw import RawTable, Role
from .texts import Texts, batches, picked

_SIGN, _MOST_SIGNS = r"\s*[-+−–±/]+\s*", 12


@dataclass(frozen=True, eq=False)
class Column:
    """Each distinct text is kept once, and `codes` says which of them each row holds."""

    name: str
    codes: Ints
    texts: Texts
    numbers: Floats  # For each text; NaN unless it is a usable number.
    gaps: Bools  # For each text.
    decimal: str
    unit: str = ""
    role: Role = Role.UNKNOWN
    is_row_names: bool = False  # The first column, when it alone has no heading.
    indicators: tuple["Column", ...] = ()  # Those that it was made from, if it is not in the file.
    n_clashes: int = 0  # The rows in which several of those are set.

    @property
    def values(self) -> Floats:
        return self.numbers[self.codes]

    @property
    def faults(self) -> Bools:
        """The texts that are neither numbers nor gaps."""
        return np.isnan(self.numbers) & ~self.gaps

    @cached_property
    def n_filled(self) -> int:
        """The number of cells that are not gaps."""
        return int((~self.gaps)[self.codes].sum())

    @cached_property
    def n_faults(self) -> int:
        return int(self.faults[self.codes].sum())

    @cached_property
    def codes_and_wild(self) -> tuple[Bools, Bools]:
        """The texts that are codes such as -999, and those that dwarf the other numbers."""
        return codes_and_wild(self.numbers, self.codes)

    @cached_property
    def is_numeric(self) -> bool:
        return not self.faults.any() and not self.gaps.all()

    @cached_property
    def has_fractions(self) -> bool:
        return self.is_numeric and bool((self.numbers[~self.gaps] % 1).any())

    @cached_property
    def is_mostly_numeric(self) -> bool:
        if self.is_numeric:
            return True
        return self.n_filled - self.n_faults >= max(1, self.n_faults)

    @property
    def is_mostly_filled(self) -> bool:
        return 2 * self.n_filled >= len(self.codes)

    @property
    def nbytes(self) -> int:
        arrays = self.codes.nbytes + self.numbers.nbytes + self.gaps.nbytes
        # A text of over 15 bytes is kept outside its array.
        lengths = np.strings.str_len(self.texts)
        return arrays + self.texts.nbytes + int(lengths[lengths > 15].sum())

    def cells(self, rows: slice = slice(None)) -> list[str]:
        """As they were written."""
        return picked(self.texts, self.codes[rows]).tolist()

    def texts_where(self, chosen: Bools) -> list[str]:
        return picked(self.texts, np.flatnonzero(chosen)).tolist()

    def advice(self, fault: str) -> str:
        """How to mend a text that is nearly a number, or else ""."""
        other = OTHER_MARK[self.decimal]
        number, unit = quantity(fault) or (fault.strip(), self.unit)
        if unit != self.unit:
            usual = f"are in {quoted(self.unit)}" if self.unit else "have no unit"
            return f"The other cells {usual}. Use one unit throughout."
        if re.fullmatch(f"(?i:[-+]?(?:inf|infinity|∞))|{NUMBER[self.decimal]}", number):
            return f"{quoted(fault.strip())} is infinite or too large."
        if re.fullmatch(NUMBER[other], number):
            return f"Set the decimal mark to a {MARK_NAMES[other]}, or correct the file."
        return ""


def read_columns(
    layout: Layout, raw: RawTable, decimal: str | None, progress: Progress
) -> tuple[list[Column], list[str]]:
    """The columns, and notes on their numbers. A text is read once, however many cells hold it."""
    texts = layout.texts
    readings, gaps, units, unit_names, bracketed = _read_texts(texts, part_of(progress, 0, 0.5))
    counts = np.zeros(len(texts), dtype=int)
    found = []
    for at, (codes, held) in enumerate(_numbered(layout.cells, len(texts))):
        progress(0.5 + 0.4 * at / len(layout.cells))
        # A column has the unit of most of its texts, and only those are numbers.
        votes = np.bincount(units[held][units[held] >= 0], minlength=1)
        unit = votes.argmax() if 2 * votes.max() > (~gaps[held]).sum() else 0
        counts[held] += np.bincount(codes) * (units[held] == unit)
        found.append((codes.astype(np.min_scalar_type(len(held))), held, unit))

    notes: list[str] = []
    if decimal is None:
        all_held = [held for _, held, _ in found]
        decimal, notes = find_decimal(texts, readings, counts, all_held, raw.separator, raw.decimal)
    numbers = usable(readings[decimal])
    headings = layout.headings
    columns = [
        Column(
            name,
            codes,
            picked(texts, held),
            np.where(units[held] == unit, numbers[held], np.nan),
            _gaps(texts, held, gaps[held]),
            decimal,
            unit_names[unit],
            layout.roles[at],
            is_row_names=at == 0 and not headings[0].strip() and any(headings),
        )
        for at, (name, (codes, held, unit)) in enumerate(
            zip(column_names(headings), found, strict=True)
        )
    ]
    if with_unit := [
        column for column in columns if column.is_numeric and column.unit not in SIGNS
    ]:
        pairs = [f"{quoted(column.name)} in {column.unit}" for column in with_unit]
        notes.append(f"Took the units from the cells: {listed(pairs)}.")
    if example := next((texts[at].strip() for at in bracketed if counts[at]), ""):
        notes.append(f"Brackets, as in {quoted(example)}, mean a negative number.")
    return columns, notes


def unused_name(stem: str, taken: Container[str]) -> str:
    name, copy = stem, 1
    while name in taken:
        copy += 1
        name = f"{stem} ({copy})"
    return name


def _gaps(texts: Texts, held: Ints, gaps: Bools) -> Bools:
    """Beside plus signs, a dash is a minus sign."""
    if len(held) > _MOST_SIGNS:
        return gaps
    signs = np.array([re.fullmatch(_SIGN, text) is not None for text in picked(texts, held)])
    return gaps & ~signs if (signs | gaps).all() and not gaps.all() else gaps


def _read_texts(
    texts: Texts, progress: Progress
) -> tuple[dict[str, Floats], Bools, Ints, list[str], list[int]]:
    """Each text's number under either decimal mark, whether it is a gap, and its place in a list
    of units: 0 if it has none, -1 if it is not a number. Then that list, and those in brackets."""
    readings = {mark: np.empty(len(texts)) for mark in OTHER_MARK}
    gaps, units = np.zeros(len(texts), dtype=bool), np.zeros(len(texts), dtype=np.int32)
    names, bracketed, start = {"": 0}, [], 0
    for batch in batches(texts):
        progress(start / len(texts))
        span = slice(start, start + len(batch))
        for mark, numbers in readings.items():
            numbers[span] = parse_numbers(batch, mark)
        rest = np.flatnonzero(np.isnan(readings["."][span]) & np.isnan(readings[","][span]))
        others = {start + at: batch[at].strip() for at in rest.tolist()}
        gaps[start + rest], units[start + rest] = list(map(is_gap, others.values())), -1
        found = {at: parts for at, text in others.items() if (parts := quantity(text))}
        for mark, numbers in readings.items():
            numbers[list(found)] = parse_numbers((number for number, _ in found.values()), mark)
        units[list(found)] = [names.setdefault(unit, len(names)) for _, unit in found.values()]
        bracketed += [at for at in found if others[at].endswith(")")]
        start = span.stop
    return readings, gaps, units, list(names), bracketed


def _numbered(columns: Ints, n_texts: int) -> Iterator[tuple[Ints, Ints]]:
    """For each column, a code for each cell, and the text of each code in order of appearance."""
    rows, lookup = np.arange(columns.shape[1]), np.empty(n_texts, dtype=np.intp)
    for narrow in columns:
        cells = narrow.astype(np.intp)
        lookup[cells] = len(rows)
        np.minimum.at(lookup, cells, rows)
        held = cells[lookup[cells] == rows]
        lookup[held] = rows[: len(held)]
        yield lookup[cells], held


def column_names(headings: list[str]) -> list[str]:
    """A name of its own for each column."""
    verbatim = VERBATIM_LABEL in headings
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, start=1):
        stem = unguard(heading if verbatim else heading.strip())
        names[unused_name(stem if stem.strip() else f"column {position}", names)] = None
    return list(names)
