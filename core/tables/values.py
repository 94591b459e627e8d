"""A column's cells as a dataset holds them: numbers, or the positions of categories."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.labelling import folded
from ..errors import InputError
from ..phrases import counted, listed, on_lines, quoted
from .cells import NUMBER, is_number, unguard, without_full_stop
from .columns import Column
from .decimals import parse_numbers, usable
from .far_cells import codes_outside, wild_outside
from .kinds import Kind
from .labels import in_order

# The user's say on a column's odd cells: take each as a number, or read each as a gap.
Treatment = Literal["keep", "gap"]

_MOST_QUOTED = 3
# In a column of text, these words name a category, such as that of a house with no garage.
_ABSENCE = ("none", "nil")


@dataclass(frozen=True)
class OddCells:
    """The cells of one sort that stand out in a column of numbers.

    A "code" is a number such as -999 that lies far from the rest, a "wild" cell is any other that
    dwarfs them, and "text" is a cell such as <5 or n.d.
    """

    column: str
    sort: Literal["code", "wild", "text"]
    texts: tuple[str, ...]  # The first few, as they were written.
    lines: tuple[int, ...]
    are_gaps: bool
    can_be_kept: bool  # Whether some have a number to take.
    advice: str = ""

    @property
    def notice(self) -> str:
        cells = listed([quoted(text) for text in self.texts])
        where = f"{quoted(self.column)} has {cells} on {on_lines(self.lines)}"
        what = {
            "code": "far from the rest, like a code for a missing value",
            "wild": "far beyond the rest of the column",
            "text": "among its numbers",
        }[self.sort]
        these = (
            "That cell was"
            if len(self.lines) == 1
            else f"Those {counted(len(self.lines), 'cell')} were"
        )
        if self.are_gaps:
            outcome = f"{these} read as {'a gap' if len(self.lines) == 1 else 'gaps'}."
        elif self.sort == "text":
            outcome = f"{these} read as the number in each."
        else:
            outcome = f"{these} kept, and may spoil the run."
        return f"{where}, {what}. {outcome} {self.advice}".strip()


@dataclass(frozen=True, eq=False)
class Feature:
    """A column that has been read as one kind."""

    column: Column
    of_texts: Floats  # The value of each of the column's texts, with NaN for a gap.
    categories: tuple[str, ...] | None = None
    odd_cells: tuple[OddCells, ...] = ()

    @property
    def name(self) -> str:
        return self.column.name

    def values(self, rows: Ints | slice = slice(None)) -> Floats:
        return self.of_texts[self.column.codes[rows]]

    @property
    def gaps(self) -> Bools:
        """For each row."""
        return np.isnan(self.of_texts)[self.column.codes]


def read_feature(
    column: Column, kind: Kind, lines: Ints, treatment: Treatment | None = None
) -> Feature:
    if column.gaps.all():
        raise InputError(f"The column {quoted(column.name)} is empty. Choose another.")
    return _categories(column) if kind == "category" else _numbers(column, lines, treatment)


def positions_among(column: Column, categories: Sequence[str]) -> Floats:
    """For each text of a column of new rows: its position among a model's categories, the number
    of categories if it is none of them, or NaN for a gap."""
    meaning = _meaning(column, categories)
    exact = {name: at for at, name in enumerate(categories)}
    alike = {meaning(name): at for at, name in enumerate(categories)}
    texts = [unguard(text).strip() for text in column.texts.tolist()]
    unknown = np.where(_gaps_among_words(column), np.nan, len(categories)).tolist()
    return np.array(
        [
            exact.get(text, alike.get(meaning(text), otherwise))
            for text, otherwise in zip(texts, unknown, strict=True)
        ],
        dtype=float,
    )


def numbers_among(column: Column, usual: Floats, treatment: Treatment | None) -> Floats:
    """For each text of a column of new rows: its number, or NaN for a gap. A few rows do not show
    what is odd, so the model's own numbers say what is `usual`."""
    codes = codes_outside(column.numbers, usual)
    return _treated(column, codes, lambda: wild_outside(column.numbers, usual), treatment)


def _treated(
    column: Column, codes: Bools, find_wild: Callable[[], Bools], treatment: Treatment | None
) -> Floats:
    """Finding the wild cells may take a pass over all of the model's rows, so it waits for need."""
    numbers = column.numbers.copy()
    if treatment == "keep":
        numbers[column.faults] = _numbers_inside(column)
    else:
        numbers[codes | find_wild() if treatment == "gap" else codes] = np.nan
    return numbers


def _numbers(column: Column, lines: Ints, treatment: Treatment | None) -> Feature:
    codes, wild = column.codes_and_wild
    if column.is_numeric and not (codes.any() or wild.any()):
        return Feature(column, column.numbers)
    numbers, inside = _treated(column, codes, lambda: wild, treatment), _numbers_inside(column)

    def odd_cells() -> Iterator[OddCells]:
        sorts: dict[Literal["code", "wild", "text"], Bools] = {
            "code": codes,
            "wild": wild,
            "text": column.faults,
        }
        for sort, chosen in sorts.items():
            are_gaps = np.isnan(numbers)
            for part in (chosen & are_gaps, chosen & ~are_gaps):
                if part.any():
                    yield OddCells(
                        column.name,
                        sort,
                        tuple(text.strip() for text in column.texts_where(part)[:_MOST_QUOTED]),
                        tuple(lines[part[column.codes]].tolist()),
                        are_gaps=bool(are_gaps[part].all()),
                        can_be_kept=sort != "text"
                        or bool(np.isfinite(inside[part[column.faults]]).any()),
                        advice=column.advice(column.texts_where(part)[0]) if sort == "text" else "",
                    )

    return Feature(column, numbers, odd_cells=tuple(odd_cells()))


def _numbers_inside(column: Column) -> Floats:
    """For each text that is neither a number nor a gap, the number in one such as <5 or 3+."""
    pattern = re.compile(rf"[<>≤≥~≈= ]*({NUMBER[column.decimal]})[+* ]*")
    found = [pattern.fullmatch(text) for text in column.texts_where(column.faults)]
    return usable(parse_numbers([match[1] if match else "" for match in found], column.decimal))


def _categories(column: Column) -> Feature:
    """Spellings that mean the same are one category, under the commonest of them."""
    texts = [unguard(text).strip() for text in column.texts.tolist()]
    filled = np.flatnonzero(~_gaps_among_words(column))
    meaning = _meaning(column, [texts[at] for at in filled])
    counts = np.bincount(column.codes, minlength=len(texts))
    groups = defaultdict(list)
    for at in filled[np.argsort(-counts[filled], kind="stable")].tolist():
        groups[meaning(texts[at])].append(at)
    by_name = {texts[group[0]]: group for group in groups.values()}
    names = in_order(list(by_name), column.decimal)
    positions = np.full(len(texts), np.nan)
    for position, name in enumerate(names):
        positions[by_name[name]] = position
    return Feature(column, positions, tuple(names))


def _meaning(column: Column, names: Sequence[str]) -> Callable[[str], str | float]:
    """Gives what the spellings of one category have in common."""
    case_matters = all(len(name) <= 2 for name in names)  # As in the genotypes Aa and aa.

    def meaning(text: str) -> str | float:
        if is_number(text) and not re.match("0[0-9]", text):  # 007 is not 7, but 7.0 is.
            number = float(parse_numbers([text], column.decimal)[0])
            return text if np.isnan(number) else number
        return text if case_matters else without_full_stop(folded(text))

    return meaning


def _gaps_among_words(column: Column) -> Bools:
    """None is a category among words, and so is NA among codes such as EU."""
    if column.is_numeric or not column.gaps.any():
        return column.gaps
    among_codes = all(re.fullmatch("[A-Z]{2}", text) for text in column.texts_where(~column.gaps))
    gaps = column.gaps.copy()
    gaps[column.gaps] = [
        folded(text) not in _ABSENCE and not (among_codes and text == "NA")
        for text in column.texts_where(column.gaps)
    ]
    return gaps
