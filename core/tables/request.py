"""A file and how it is to be read: all that a table follows from."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Request:
    """The arguments of `read_table`."""

    content: bytes = field(repr=False)
    name: str
    header: bool | None
    separator: str | None
    decimal: str | None
    sheet: str | None
    join_sheets: bool | None
    sample: int | None
    encoding: str | None
    model_columns: tuple[str, ...]

    @cached_property
    def digest(self) -> str:
        digest = hashlib.blake2b(self.content)
        digest.update(ascii(self).encode())  # That spells out every field but the content.
        return digest.hexdigest()
