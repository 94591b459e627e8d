"""The numbers that texts spell, with a point or a comma as the decimal mark."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import compress

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..limits import MAX_COORDINATE
from ..phrases import quoted
from .cells import GROUPING, NUMBER, OTHER_MARK, quantity
from .texts import Texts, batches

MARK_NAMES = {".": "point", ",": "comma"}

_NUMBER = {mark: re.compile(pattern) for mark, pattern in NUMBER.items()}
_PLAIN = re.compile("[-+.0-9eE]*")
_FOR_FLOAT = {
    mark: str.maketrans(f"{mark}−", ".-", grouping) for mark, grouping in GROUPING.items()
}


def parse_numbers(texts: Iterable[str], decimal: str) -> Floats:
    """Correctly rounded, with NaN for all that is not a number.

    >>> parse_numbers([" 1.234,5", "−2", "1.5"], ",").tolist()
    [1234.5, -2.0, nan]
    """
    stripped = list(map(str.strip, texts))
    if decimal == "." and _PLAIN.fullmatch("".join(stripped)):
        with suppress(ValueError):  # Of these characters, Python reads just what the pattern does.
            return np.array(stripped, dtype=np.float64)
    valid = list(map(bool, map(_NUMBER[decimal].fullmatch, stripped)))
    plain = "\n".join(compress(stripped, valid)).translate(_FOR_FLOAT[decimal]).split()
    numbers = np.full(len(valid), np.nan)
    numbers[np.array(valid, dtype=bool)] = np.array(plain, dtype=np.float64)
    return numbers


def usable(numbers: Floats) -> Floats:
    """NaN in place of those that are too large."""
    return np.where(np.abs(numbers) <= MAX_COORDINATE, numbers, np.nan)


def find_decimal(
    texts: Texts,
    readings: dict[str, Floats],
    counts: Ints,
    columns: list[Ints],
    separator: str | None,
    known: str | None,
) -> tuple[str, list[str]]:
    """The mark that makes more cells numbers, and a note if some number could be read both ways.

    `readings` has the number in each of the `texts` under either mark, `counts` cells hold each,
    and `columns` gives the texts of each column.
    """
    if separator == "," and not any("," in "".join(batch) for batch in batches(texts)):
        return ".", []
    sizes = {mark: np.abs(numbers) for mark, numbers in readings.items()}
    # A text that reads both ways is larger where its mark is taken to group the thousands.
    has = {mark: (sizes[other] > sizes[mark]) & (counts > 0) for mark, other in OTHER_MARK.items()}
    doubtful = has["."] | has[","]
    balance = counts[np.isnan(sizes[","])].sum() - counts[np.isnan(sizes["."])].sum()
    if known or balance:
        decimal = known or ("." if balance > 0 else ",")
        doubtful = has[OTHER_MARK[decimal]]
    else:
        decimal = "," if has[","].any() else "."
        if separator == ",":
            decimal = "."  # Commas between cells rule out decimal commas.
        elif any(_are_thousands(sizes[decimal][held], doubtful[held]) for held in columns):
            decimal = OTHER_MARK[decimal]
    if not doubtful.any():
        return decimal, []
    at = int(doubtful.argmax())
    example, _ = quantity(texts[at]) or (texts[at], "")
    return decimal, [
        f"The decimal mark was taken to be a {MARK_NAMES[decimal]}, so {quoted(example)} "
        f"was read as {readings[decimal][at]:g}. Set the decimal mark if that is wrong."
    ]


def _are_thousands(sizes: Floats, doubtful: Bools) -> bool:
    """Beside 950, 1,200 is likelier to be over a thousand than a little over one."""
    if not doubtful.any():
        return False
    whole = np.fmax.reduce(sizes[~doubtful], initial=0)
    return bool(max(99, 10 * np.median(sizes[doubtful])) < whole < 1000)
