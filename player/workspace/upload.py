"""A file, and what the user said about making a dataset of it. opened.py has what comes of that."""

import base64
import hashlib
import zlib
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import UnionType
from typing import Any, ClassVar, Self

# The browser keeps a file up to these sizes, so that its columns can still be changed later.
_MOST_KEPT_BYTES = 16 << 20
_MOST_KEPT_TEXT = 5 << 20
# The options of a choice that say how cells are read, whichever columns are the features.
CELL_OPTIONS = ("label", "merge_labels", "na_is_class", "kinds", "odd_cells", "group")


@dataclass(frozen=True, eq=False)
class File:
    name: str
    raw: bytes = field(repr=False)

    @classmethod
    def from_attachment(cls, name: str, attachment: str) -> Self:
        packed = base64.b64decode(attachment)
        return cls(name, zlib.decompressobj().decompress(packed, _MOST_KEPT_BYTES))

    @cached_property
    def attachment(self) -> str | None:
        """The file as text for the browser to keep, unless it is too large."""
        if len(self.raw) > _MOST_KEPT_BYTES:
            return None
        text = base64.b64encode(zlib.compress(self.raw, 1)).decode()
        return text if len(text) <= _MOST_KEPT_TEXT else None

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.blake2b(self.raw, digest_size=16).hexdigest()

    @property
    def cache_key(self) -> Hashable:
        return self.name, self.fingerprint

    def __eq__(self, other: object) -> bool:
        return isinstance(other, File) and self.cache_key == other.cache_key

    def __hash__(self) -> int:
        return hash(self.cache_key)


class _Keywords(Mapping[str, Any]):
    """Some of a function's keyword arguments, as a mapping that cannot be changed.

    They may come from the browser's storage, so one of the wrong name or type raises `TypeError`.
    """

    TYPES: ClassVar[dict[str, type | UnionType]]

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self._values = {name: _frozen(value) for name, value in (values or {}).items()}
        for name, value in self._values.items():
            parts = value if isinstance(value, tuple) else ()
            if not (self._allows(name, value) and all(isinstance(part, str) for part in parts)):
                raise TypeError(f"{type(self).__name__} cannot have {name}={value!r}.")

    def _allows(self, name: str, value: Any) -> bool:
        return name in self.TYPES and isinstance(value, self.TYPES[name])

    def as_json(self) -> dict[str, Any]:
        return {name: _thawed(value) for name, value in self.items()}

    @cached_property
    def cache_key(self) -> Hashable:
        return frozenset(self._values.items())

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(self.cache_key)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._values!r})"


class _ByColumn(_Keywords):
    """A word for each of some columns."""

    def _allows(self, name: str, value: Any) -> bool:
        return isinstance(value, str)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return _ByColumn(value)
    return tuple(value) if isinstance(value, list) else value


def _thawed(value: Any) -> Any:
    if isinstance(value, _ByColumn):
        return dict(value)
    return list(value) if isinstance(value, tuple) else value


class Reading(_Keywords):
    """How a file is read: the options of `read_table`."""

    TYPES: ClassVar = {
        **dict.fromkeys(("header", "join_sheets"), bool | None),
        **dict.fromkeys(("separator", "decimal", "sheet", "encoding"), str | None),
        "sample": int | None,
    }


class Choice(_Keywords):
    """Which columns become the dataset: the options of `Table.select`.

    One that an earlier release stored has `version` 1, and is migrated when its table is opened.
    """

    TYPES: ClassVar = {
        **dict.fromkeys(("x", "y", "label"), str | None),
        **dict.fromkeys(("by_score", "components", "fisher"), bool),
        **dict.fromkeys(("kinds", "odd_cells"), _ByColumn),
        **dict.fromkeys(("merge_labels", "group"), bool | str),
        **dict.fromkeys(("gaps", "split"), str),
        "version": int,
        "features": str | tuple | None,
        "na_is_class": bool | None,
        "validation_fraction": float | int,
        "seed": int,
    }


def uses_the_labels(choice: Mapping[str, Any]) -> bool:
    """Whether the labels decide its axes: Fisher's, or a pair that is left to be suggested."""
    is_given = choice.get("features") or choice.get("components") or "version" in choice
    return bool(choice.get("fisher") or not (is_given or (choice.get("x") and choice.get("y"))))


@dataclass(frozen=True)
class Upload:
    """It holds only what the user gave. Whatever they left out is guessed when it is opened."""

    file: File
    reading: Reading = field(default_factory=Reading)
    choice: Choice = field(default_factory=Choice)

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def origin(self) -> dict[str, Any]:
        """As JSON, with the file named by its fingerprint."""
        reading, choice = self.reading.as_json(), self.choice.as_json()
        return {"file": self.file.fingerprint, "reading": reading, "choice": choice}

    def with_origin(self, origin: Mapping[str, Any]) -> Self:
        """As it was for an earlier dataset, if that was made of this file."""
        if origin["file"] != self.file.fingerprint:
            return self
        return replace(self, reading=Reading(origin["reading"]), choice=Choice(origin["choice"]))

    def read(self, **overrides: Any) -> Self:
        """Read in another way. The chosen columns stay chosen, wherever the table has them."""
        return replace(self, reading=Reading({**self.reading, **overrides}))
