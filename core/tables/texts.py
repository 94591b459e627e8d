"""Many texts in little memory. A Python string takes some 50 bytes more than its characters."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints

Texts = NDArray[Any]  # Of `StringDType`.

_BATCH = 10_000


def packed(texts: list[str]) -> Texts:
    return np.array(texts, dtype=np.dtypes.StringDType())


def picked(texts: Texts, places: Ints) -> Texts:
    """Early releases of NumPy 2 lose long texts when indexed with narrow integers."""
    return texts.take(places.astype(np.intp, copy=False))


def batches(texts: Texts) -> Iterator[list[str]]:
    """As Python's strings, a few at a time."""
    return (texts[start : start + _BATCH].tolist() for start in range(0, len(texts), _BATCH))


def each(texts: Texts) -> Iterator[str]:
    return chain.from_iterable(batches(texts))


def without_repeats(texts: Texts, hashes: Ints) -> tuple[Texts, Ints]:
    """The distinct texts in order of appearance, and the place of each text among those.

    Sorting their hashes is far quicker than sorting them. Texts that share a hash are told apart.

    >>> distinct, places = without_repeats(packed(list("babca")), np.array([7, 3, 7, 7, 3]))
    >>> distinct.tolist(), places.tolist()
    (['b', 'a', 'c'], [0, 1, 0, 2, 1])
    """
    _, firsts, groups = np.unique(hashes, return_index=True, return_inverse=True)
    first, indices = firsts[groups], np.arange(len(texts))
    later = np.flatnonzero(first != indices)
    seen: dict[str, int] = {}
    for at in later[picked(texts, later) != picked(texts, first[later])].tolist():
        first[at] = seen.setdefault(texts[at], at)
    is_first = first == indices
    return picked(texts, indices[is_first]), (np.cumsum(is_first) - 1)[first]
