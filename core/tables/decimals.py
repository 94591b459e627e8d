"""The numbers that texts spell, with a point or a comma as the decimal mark."""

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..limits import MAX_COORDINATE
from ..phrases import quoted
from .cells import GROUPING, NUMBER, OTHER_MARK

MARK_NAMES = {".": "point", ",": "comma"}


def parse_numbers(texts: "pd.Series[str]", decimal: str) -> Floats:
    """Correctly rounded, with NaN for all that is not a number of usable size."""
    valid = texts.str.fullmatch(NUMBER[decimal]).to_numpy(dtype=bool)
    plain = texts[valid].str.replace(GROUPING[decimal], "", regex=True)
    plain = plain.str.replace(",", ".").str.replace("−", "-")
    numbers = np.full(len(texts), np.nan)
    numbers[valid] = plain.to_numpy(dtype=object).astype(np.float64)
    return np.where(np.abs(numbers) <= MAX_COORDINATE, numbers, np.nan)


def find_decimal(
    texts: "pd.Series[str]",
    counts: Ints,
    columns: list[Ints],
    separator: str | None,
    known: str | None,
) -> tuple[str, list[str]]:
    """The mark that makes more cells numbers, and a note if some number could be read both ways.

    `counts` cells hold each of the `texts`, and `columns` gives the texts of each column.
    """
    has = {mark: texts.str.contains(mark, regex=False).to_numpy(dtype=bool) for mark in ".,"}
    if separator == "," and not has[","].any():
        return ".", []
    point, comma = (texts.str.fullmatch(NUMBER[mark]).to_numpy(dtype=bool) for mark in ".,")
    doubtful = point & comma & (has["."] | has[","]) & (counts > 0)
    balance = counts[point].sum() - counts[comma].sum()
    if known or balance:
        decimal = known or ("." if balance > 0 else ",")
        doubtful &= has[OTHER_MARK[decimal]]
    else:
        decimal = "," if has[","][doubtful].any() else "."
        if separator == ",":
            decimal = "."  # Commas between cells rule out decimal commas.
        elif any(_are_thousands(texts.iloc[own], doubtful[own], decimal) for own in columns):
            decimal = OTHER_MARK[decimal]
    if not doubtful.any():
        return decimal, []
    example = texts.iloc[[int(doubtful.argmax())]]
    return decimal, [
        f"The decimal mark was taken to be a {MARK_NAMES[decimal]}, so {quoted(example.iloc[0])} "
        f"was read as {parse_numbers(example, decimal)[0]:g}. "
        "Set the decimal mark if that is wrong."
    ]


def _are_thousands(column: "pd.Series[str]", doubtful: Bools, mark: str) -> bool:
    """Beside 950, 1,200 is likelier to be over a thousand than a little over one."""
    if not doubtful.any():
        return False
    sizes = np.abs(parse_numbers(column, mark))
    whole = np.fmax.reduce(sizes[~doubtful], initial=0)
    return bool(max(99, 10 * np.median(sizes[doubtful])) < whole < 1000)
