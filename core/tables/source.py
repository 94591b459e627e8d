"""What every kind of file is first read into."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Source:
    """Rows of text, read lazily, and whatever the kind of file settles about them."""

    rows: Iterator[Row]
    separator: str | None = None
    decimal: str | None = None
    names: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
