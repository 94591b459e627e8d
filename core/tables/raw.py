"""What every kind of file is first read into."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: list[str]


class Role(Enum):
    """What a file declares a column to be, or what the reader made it."""

    UNKNOWN = auto()
    NUMBER = auto()
    CATEGORY = auto()
    CLASS = auto()
    OTHER = auto()


@dataclass(frozen=True)
class RawTable:
    """Rows of text, read lazily, and whatever the kind of file settles about them.

    `advice` is a likely cause of any later trouble, so it is both a note and part of each refusal.
    `is_prose` marks text that reads like sentences, which is the cause if no table is found in it.
    """

    rows: Iterator[Row]
    n_lines: int
    separator: str | None = None
    decimal: str | None = None
    names: tuple[str, ...] = ()
    roles: tuple[Role, ...] = ()
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    advice: str = ""
    is_prose: bool = False
