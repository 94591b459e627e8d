"""Columns of text, and the numbers in them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..limits import MAX_COORDINATE
from ..phrases import quoted
from .cells import GAPS, GROUPING, NUMBER, OTHER_MARK, UNITS, VERBATIM_LABEL, unguard

MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True, eq=False)
class Column:
    """Each distinct text is kept once, and `codes` says which of them each row holds."""

    name: str
    is_row_names: bool  # The first column, when it alone has no heading.
    codes: Ints
    texts: "pd.Series[str]"
    numbers: Floats  # For each text; NaN unless it is a usable number.
    gaps: Bools  # For each text.
    decimal: str

    @property
    def values(self) -> Floats:
        return self.numbers[self.codes]

    @property
    def faults(self) -> Bools:
        """The texts that are neither numbers nor gaps."""
        return np.isnan(self.numbers) & ~self.gaps

    @property
    def is_numeric(self) -> bool:
        return not self.faults.any() and not self.gaps.all()

    @property
    def has_fractions(self) -> bool:
        return self.is_numeric and bool((self.numbers[~self.gaps] % 1).any())

    @property
    def is_mostly_numeric(self) -> bool:
        return bool(np.isfinite(self.values).sum() >= max(1, self.faults[self.codes].sum()))

    @property
    def is_mostly_filled(self) -> bool:
        return bool(self.gaps[self.codes].mean() <= 0.5)

    @property
    def nbytes(self) -> int:
        arrays = self.codes.nbytes + self.numbers.nbytes + self.gaps.nbytes
        return arrays + self.texts.memory_usage(deep=True)

    def fault(self, lines: Ints) -> str:
        """Why this column cannot be an axis, and what to do about it."""
        if self.gaps.all():
            return f"The column {quoted(self.name)} is empty. Choose a column of numbers."
        row = self.faults[self.codes].argmax()
        text = self.texts.iloc[[self.codes[row]]].str.strip()
        other = OTHER_MARK[self.decimal]
        if text.str.fullmatch(f"(?i:[-+]?(?:inf|infinity|∞))|{NUMBER[self.decimal]}").all():
            why = "is infinite or too large. Correct or empty that cell"
        elif text.str.fullmatch(NUMBER[other]).all():
            why = (
                f"is not a number when the decimal mark is a {MARK_NAMES[self.decimal]}. "
                f"Set the decimal mark to a {MARK_NAMES[other]}, or correct that cell"
            )
        elif self.is_mostly_numeric:
            why = "is not a number. Correct or empty that cell"
        else:
            why = "is not a number. Choose a column of numbers"
        return (
            f"The column {quoted(self.name)} cannot be an axis: "
            f"{quoted(text.iloc[0])} on line {lines[row]} {why}."
        )


def read_columns(cells: pd.DataFrame, headings: list[str], decimal: str) -> list[Column]:
    columns = []
    for at, name in enumerate(_unique_names(headings)):
        codes, distinct = pd.factorize(cells.iloc[:, at])
        texts = pd.Series(distinct)
        trimmed = texts.str.strip()
        gaps = trimmed.str.lower().isin(GAPS).to_numpy()
        numbers = parse_numbers(_without_unit(trimmed, gaps), decimal)
        codes = codes.astype(np.min_scalar_type(len(texts)))
        is_row_names = at == 0 and not headings[0].strip() and any(headings)
        columns.append(Column(name, is_row_names, codes, texts, numbers, gaps, decimal))
    return columns


def parse_numbers(texts: "pd.Series[str]", decimal: str) -> Floats:
    """Correctly rounded, with NaN for all that is not a number of usable size."""
    valid = texts.str.fullmatch(NUMBER[decimal]).to_numpy(dtype=bool)
    plain = texts[valid].str.replace(GROUPING[decimal], "", regex=True)
    plain = plain.str.replace(",", ".").str.replace("−", "-")
    numbers = np.full(len(texts), np.nan)
    numbers[valid] = plain.to_numpy(dtype=object).astype(np.float64)
    return np.where(np.abs(numbers) <= MAX_COORDINATE, numbers, np.nan)


def find_decimal(
    cells: pd.DataFrame, separator: str | None, known: str | None
) -> tuple[str, list[str]]:
    """The mark that makes more cells numbers, and a note if some number could be read both ways."""
    texts = pd.concat([cells[at] for at in cells], ignore_index=True)
    if separator == "," and not texts.str.contains(",", regex=False).any():
        return ".", []
    texts = texts[texts.str.contains("[.,]")]
    texts = texts.str.replace(f"[{UNITS}]", "", regex=True).str.strip()
    point, comma = (texts.str.fullmatch(NUMBER[mark]) for mark in ".,")
    doubtful = texts[point & comma]
    balance = point.sum() - comma.sum()
    if known or balance:
        decimal = known or ("." if balance > 0 else ",")
        doubtful = doubtful[doubtful.str.contains(OTHER_MARK[decimal], regex=False)]
    else:
        # Commas between cells rule out decimal commas, unless the cell was quoted for its commas.
        has_commas = doubtful.str.contains(",", regex=False).any()
        decimal = "," if has_commas and separator != "," else "."
    if doubtful.empty:
        return decimal, []
    example = doubtful.iloc[:1]
    return decimal, [
        f"The decimal mark was taken to be a {MARK_NAMES[decimal]}, so {quoted(example.iloc[0])} "
        f"was read as {parse_numbers(example, decimal)[0]:g}. "
        "Set the decimal mark if that is wrong."
    ]


def _without_unit(texts: "pd.Series[str]", gaps: Bools) -> "pd.Series[str]":
    """Drop a percent or currency sign, if every value has the same one."""
    present = texts[~gaps]
    for unit in UNITS if len(present) else "":
        if unit in present.iloc[0] and present.str.contains(unit, regex=False).all():
            return texts.str.replace(f"^([-+]?)[{unit}]|[{unit}]$", r"\1", regex=True).str.strip()
    return texts


def _unique_names(headings: list[str]) -> list[str]:
    verbatim = VERBATIM_LABEL in headings
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, start=1):
        stem = unguard(heading if verbatim else heading.strip())
        name = stem = stem if stem.strip() else f"column {position}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)
