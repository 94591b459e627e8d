"""Comparing the names of columns, which people and programs spell in many ways."""

import re
from collections.abc import Iterable, Sequence

from ..data.labelling import folded

_UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")


def plain(name: str) -> str:
    """Without its case and its punctuation.

    >>> plain("Bill length (mm)"), plain("bill_length_mm"), plain("p_1_11"), plain("p 11 1")
    ('billlengthmm', 'billlengthmm', 'p1 11', 'p11 1')
    """
    spaced = re.sub(r"[\s_.()\[\]]+|(?<=\w)-(?=\w)", " ", folded(name))
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced)


def without_unit(name: str) -> str:
    return plain(_UNIT.sub("", name))


def holds_names(cells: Iterable[str], names: Sequence[str]) -> bool:
    """Whether each name is among the cells, perhaps spelled another way or without its unit."""
    spellings = {spell(cell) for cell in cells for spell in (plain, without_unit)}
    return all(plain(name) in spellings or without_unit(name) in spellings for name in names)
