"""Speed only: the features h, with the terms of categories looked up instead of multiplied.

A column of 40 categories is 40 rows of h, but each point has one of only 40 patterns in them.
So W h needs each pattern's score just once, and the gradient needs only each pattern's total slope.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from ..arrays import Floats, Ints

# With fewer points or fewer terms of categories than these, the plain product is as quick.
FEWEST_POINTS, FEWEST_TERMS = 1000, 16
_MOST_PATTERNS = 500  # Columns share a lookup while their combinations are at most so many.


class Lookup(NamedTuple):
    """h[rows] is patterns[:, which]."""

    rows: Ints
    patterns: Floats  # (rows, patterns)
    which: Ints  # (points,)


@dataclass(frozen=True, eq=False)
class LookedUp:
    """Stands in for h in the objective's two products, `W @ h` and `slopes @ h.T`."""

    plain_rows: Ints
    plain: Floats  # h[plain_rows]
    lookups: list[Lookup]

    __array_ufunc__ = None  # So that NumPy leaves `array @ self` to `__rmatmul__`.

    def __rmatmul__(self, W: Floats) -> Floats:
        scores = W[..., self.plain_rows] @ self.plain
        for rows, patterns, which in self.lookups:
            scores += (W[..., rows] @ patterns).take(which, axis=-1)
        return scores

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)


@dataclass(frozen=True, eq=False)
class _Transposed:
    h: LookedUp

    __array_ufunc__ = None

    def __rmatmul__(self, slopes: Floats) -> Floats:
        h, flat = self.h, slopes.reshape(-1, slopes.shape[-1])
        features = len(h.plain_rows) + sum(len(lookup.rows) for lookup in h.lookups)
        gradient = np.empty((len(flat), features))
        gradient[:, h.plain_rows] = flat @ h.plain.T
        for rows, patterns, which in h.lookups:
            totals = np.array([np.bincount(which, weights=each) for each in flat])
            gradient[:, rows] = totals @ patterns.T
        return gradient.reshape(*slopes.shape[:-1], features)


def looked_up(h: Floats, category_rows: Sequence[Ints]) -> Floats:
    """What to use in place of h. `category_rows` has the rows of each column of categories."""
    if h.shape[1] < FEWEST_POINTS or sum(map(len, category_rows)) < FEWEST_TERMS:
        return h
    lookups: list[Lookup] = []
    for rows in sorted(category_rows, key=len):
        # Each of these rows has two values at most, so a point's pattern is a binary number.
        # A column has fewer terms than such a number has bits: see MAX_CATEGORY_TERMS.
        bits = h[rows] != h[rows, :1]
        lookup = _lookup(h, rows, (1 << np.arange(len(rows), dtype=np.int64)) @ bits)
        count = lookup.patterns.shape[1]
        if lookups and lookups[-1].patterns.shape[1] * count <= _MOST_PATTERNS:
            last = lookups.pop()
            lookup = _lookup(h, np.append(last.rows, rows), last.which * count + lookup.which)
        lookups.append(lookup)
    plain_rows = np.setdiff1d(np.arange(len(h)), np.concatenate(category_rows))
    return cast(Floats, LookedUp(plain_rows, h[plain_rows], lookups))


def _lookup(h: Floats, rows: Ints, keys: Ints) -> Lookup:
    """Points that have the same key have the same pattern in these rows."""
    _, examples, which = np.unique(keys, return_index=True, return_inverse=True)
    return Lookup(rows, h[np.ix_(rows, examples)], which)
