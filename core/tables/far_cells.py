"""Numbers that lie far from the rest of their column: codes for a gap, and wild cells."""

import numpy as np

from ..arrays import Bools, Floats, Ints

# What instruments and surveys write where they have no value: 999, -9999, 9998, -99.9 and so on.
_NINES = [10.0**digits - less for digits in range(2, 11) for less in (1, 2, 0.1, 0.01)]
_CODES = np.round([-9.0, *_NINES, *(-nines for nines in _NINES)], 2)
# Fewer cells than this do not show what is usual in a column.
_FEWEST_USUAL = 8
# A cell is wild if it lies this many times as far from the median as every usual cell.
_DWARFS = 8
# At most this share of a column is wild. More are a tail of true values, or another unit.
_WILD_SHARE = 0.02
_MANY_VALUES = 10


def codes_and_wild(numbers: Floats, cells: Ints) -> tuple[Bools, Bools]:
    """Which of a column's distinct `numbers` are codes, and which are wild.

    `cells` says which of them each row holds.

    >>> numbers = np.array([*range(20, 30), -999, 2500])
    >>> codes, wild = codes_and_wild(numbers, np.arange(12))
    >>> numbers[codes].tolist(), numbers[wild].tolist()
    ([-999], [2500])
    """
    like_codes = np.isin(numbers, _CODES)
    values = numbers[cells]
    others = values[np.isfinite(values) & ~like_codes[cells]]
    nothing = np.zeros(len(numbers), dtype=bool)
    if len(others) < _FEWEST_USUAL or others.min() == others.max():
        return nothing, nothing

    median = np.median(others)
    distances = np.abs(others - median)
    reach = _usual_reach(distances)
    usual = others[distances <= reach]
    codes = codes_outside(numbers, usual)
    if np.mean(usual == median) > 0.95:  # Such as a pixel at the edge of an image.
        codes &= np.abs(numbers) >= 100
    is_wild = np.abs(numbers - median) / _DWARFS > reach
    return codes, is_wild & ~codes & (reach < distances.max())


def codes_outside(numbers: Floats, usual: Floats) -> Bools:
    """Which of the numbers are codes, in a column whose true values are like the `usual` ones."""
    low, high = np.fmin.reduce(usual), np.fmax.reduce(usual)
    beyond = np.maximum(low - numbers, numbers - high)
    # A short code may well be a true value, so it must lie further off.
    is_far = beyond > np.where(np.abs(numbers) < 100, 3, 1) * (high - low)
    is_impossible = (low >= 0) & (numbers <= -99)
    return np.isin(numbers, _CODES) & (is_far | is_impossible) & (high > low)


def wild_outside(numbers: Floats, usual: Floats) -> Bools:
    """Which of the numbers dwarf the `usual` ones."""
    usual = usual[~np.isnan(usual)]
    if not len(usual) or usual.min() == usual.max():
        return np.zeros(len(numbers), dtype=bool)
    median = np.median(usual)
    return np.asarray(np.abs(numbers - median) / _DWARFS > np.abs(usual - median).max())


def _usual_reach(distances: Floats) -> float:
    """The greatest distance from the median, but for a few that dwarf all the others."""
    n_suspects = max(1, int(_WILD_SHARE * len(distances)))
    ordered = np.sort(distances)
    farthest = ordered[-n_suspects - 1 :]
    jumps = np.flatnonzero((farthest[1:] / _DWARFS > farthest[:-1]) & (farthest[:-1] > 0))
    if not len(jumps):
        return float(farthest[-1])
    reach = float(farthest[jumps[0]])
    # Where most cells hold one value and the rest only a few, nothing shows the column's scale.
    has_scale = np.median(ordered) > 0 or len(np.unique(ordered[ordered <= reach])) >= _MANY_VALUES
    return reach if has_scale else float(farthest[-1])
