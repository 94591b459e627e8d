"""Python's copy of the lasting things that the browser keeps. See docs/formats.md.

The browser reports what it has. These values never change: a write gives a new one, and goes back
to the browser as an effect.
"""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from core import Dataset

from ..scenes.packing import Json

T = TypeVar("T")

VERSION = 1
MAX_NAME = 80
# What reading stored JSON raises when it does not have the shape that it should.
MALFORMED = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    OverflowError,
    RecursionError,
    zlib.error,
)


@dataclass(frozen=True)
class Slot(Generic[T]):
    """The place of one record, such as a lecture or an answer."""

    name: str
    read: Callable[[Any], T]  # It raises one of `MALFORMED` for a value that it cannot read.
    what: str  # What to say was not saved, if a write fails.


class StoreRecord(NamedTuple):
    """The effect of a write."""

    key: str
    text: str
    what: str

    def as_json(self) -> Json:
        return {"kind": "store", "name": self.key, "text": self.text, "what": self.what}


@dataclass(frozen=True)
class Records:
    """Named JSON values. Each is read on its own.

    A record that is damaged, or from a later release, is never written to. The value then lives
    beside it, as NAME~2.
    """

    texts: Mapping[str, str] = field(default_factory=dict)
    loaded: bool = True  # Until the browser has said what it has, nothing may be written over it.
    writes: tuple[StoreRecord, ...] = ()  # They gather during an action, as effects do.

    def get(self, slot: Slot[T]) -> T | None:
        return self._find(slot)[1]

    def is_readable(self, slot: Slot[Any]) -> bool:
        return self._find(slot)[0] == slot.name

    def written(self, slot: Slot[Any], value: Json | None) -> "Records":
        key, text = self._find(slot)[0], json.dumps({"version": VERSION, "value": value})
        if not self.loaded or self.texts.get(key) == text:
            return self
        writes = (*self.writes, StoreRecord(key, text, slot.what))
        return replace(self, texts={**self.texts, key: text}, writes=writes)

    def names(self, prefix: str = "") -> list[str]:
        return sorted({key.partition("~")[0] for key in self.texts if key.startswith(prefix)})

    def reported(self, texts: Mapping[str, str | None]) -> "Records":
        """With what the browser says that it has. None stands for a record that was removed."""
        every = {**self.texts, **texts}
        kept = {key: text for key, text in every.items() if text is not None}
        return replace(self, texts=kept, loaded=True)

    def _find(self, slot: Slot[T]) -> tuple[str, T | None]:
        key, copies = slot.name, count(2)
        while key in self.texts:
            try:
                record = json.loads(self.texts[key])
                if record["version"] == VERSION:
                    return key, None if record["value"] is None else slot.read(record["value"])
            except MALFORMED:
                pass
            key = f"{slot.name}~{next(copies)}"
        return key, None


class SavedDataset(NamedTuple):
    name: str
    fingerprint: str
    # The table that it was read from, if any. Editing or renaming the dataset clears this.
    source: str = ""


@dataclass(frozen=True)
class SavedDatasets:
    """The list of the user's own datasets. Their points stay in the browser until one is opened."""

    by_id: Mapping[str, SavedDataset] = field(default_factory=dict)

    def holding(self, data: Dataset, likely: str | None = None) -> str | None:
        """The id of a dataset with exactly these points: `likely`, if that is one of them."""
        same = [key for key, saved in self.by_id.items() if saved.fingerprint == data.fingerprint]
        return likely if likely in same else next(iter(same), None)

    def read_from(self, table: str) -> str | None:
        return next((key for key, saved in self.by_id.items() if saved.source == table), None)

    def unused_name(self, name: str) -> str:
        name, taken = name[:MAX_NAME], {saved.name for saved in self.by_id.values()}
        candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(candidate for candidate in candidates if candidate not in taken)

    def updated(self, datasets: Mapping[str, SavedDataset | None]) -> "SavedDatasets":
        """None stands for a dataset that has been deleted."""
        every = {**self.by_id, **datasets}
        return SavedDatasets({key: saved for key, saved in every.items() if saved})
