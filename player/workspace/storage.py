"""Python's copy of the lasting things that the browser keeps. See docs/formats.md.

The browser reports what it has, and each change goes back to it as an effect.
"""

import json
import secrets
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, TypeVar

from core import Dataset
from core.project.extent import Box

from ..pictures import thumbnail
from ..scenes.packing import Json
from .address import packed

T = TypeVar("T")

VERSION = 1
MAX_NAME = 80
# What reading a browser's JSON raises when it does not have the shape that it should.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError, zlib.error)


@dataclass
class Records:
    """Named JSON values, such as a lecture or an answer. Each is read on its own.

    A record that is damaged, or from a later release, is never written to. The value then lives
    beside it, as NAME~2.
    """

    texts: dict[str, str] = field(default_factory=dict)
    unreadable: set[str] = field(default_factory=set)  # The names of those met so far.
    loaded: bool = True  # Until the browser has said what it has, nothing may be written over it.
    _unsaved: dict[str, str] = field(default_factory=dict)  # What each is, in words, by its key.

    def get(self, name: str, parse: Callable[[Any], T]) -> T | None:
        """`parse` raises `ValueError` for a value that it cannot read."""
        return self._find(name, parse)[1]

    def set(self, name: str, value: Json | None, parse: Callable[[Any], Any], what: str) -> None:
        key, text = self._find(name, parse)[0], json.dumps({"version": VERSION, "value": value})
        if self.loaded and self.texts.get(key) != text:
            self.texts[key], self._unsaved[key] = text, what

    def names(self, prefix: str) -> list[str]:
        return sorted({key.partition("~")[0] for key in self.texts if key.startswith(prefix)})

    def update(self, texts: Mapping[str, str | None]) -> None:
        """None stands for a record that has been removed."""
        self.loaded = True
        self.texts = {
            key: text for key, text in {**self.texts, **texts}.items() if text is not None
        }

    def take_effects(self) -> list[Json]:
        unsaved, self._unsaved = self._unsaved, {}
        return [
            {"kind": "store", "name": key, "text": self.texts[key], "what": what}
            for key, what in unsaved.items()
            if key in self.texts
        ]

    def _find(self, name: str, parse: Callable[[Any], T]) -> tuple[str, T | None]:
        key, copies = name, count(2)
        while key in self.texts:
            try:
                record = json.loads(self.texts[key])
                if record["version"] == VERSION:
                    return key, None if record["value"] is None else parse(record["value"])
            except (*MALFORMED, RecursionError):
                pass
            self.unreadable.add(name)
            key = f"{name}~{next(copies)}"
        return key, None


class SavedDataset(NamedTuple):
    name: str
    fingerprint: str
    # Where it can be had again, such as a file's sheet. Editing or renaming it clears this.
    source: str = ""


@dataclass
class SavedDatasets:
    """The user's own datasets. Their points stay in the browser until one is opened."""

    by_id: dict[str, SavedDataset] = field(default_factory=dict)
    # By id: the fingerprint that this tab started from, and the new version or None to delete it.
    _unsaved: dict[str, tuple[str, Dataset | None, Box | None]] = field(default_factory=dict)

    def find(self, data: Dataset) -> str | None:
        same = (key for key, saved in self.by_id.items() if saved.fingerprint == data.fingerprint)
        return next(same, None)

    def add(self, name: str, data: Dataset, frame: Box | None, source: str = "") -> str:
        """The id of one that holds this data, or another reading of its source, or of a new one."""
        if key := self.find(data):
            return key
        for key, saved in self.by_id.items():
            if source and saved.source == source:
                self._write(key, saved._replace(fingerprint=data.fingerprint), data, frame)
                return key
        key = secrets.token_hex(8)
        self._write(key, SavedDataset(self._unused(name), data.fingerprint, source), data, frame)
        return key

    def put(
        self, key: str, name: str, old: Dataset, data: Dataset, frame: Box | None, source: str = ""
    ) -> None:
        """A new version after `old`. `name` is for one that has been deleted meanwhile."""
        name = self.by_id[key].name if key in self.by_id else self._unused(name)
        self._write(key, SavedDataset(name, data.fingerprint, source), data, frame, old.fingerprint)

    def remove(self, key: str) -> None:
        self._unsaved[key] = self.by_id.pop(key).fingerprint, None, None

    def update(self, datasets: Mapping[str, list[str] | None]) -> None:
        """None stands for a dataset that has been deleted."""
        for key, saved in datasets.items():
            if key in self._unsaved:
                continue
            self.by_id.pop(key, None)
            if saved:
                self.by_id[key] = SavedDataset(*saved)

    def take_effects(self) -> list[Json]:
        unsaved, self._unsaved = self._unsaved, {}
        return [
            {"kind": "dataset", "id": key, "base": base, "dataset": self._stored(key, data, frame)}
            for key, (base, data, frame) in unsaved.items()
        ]

    def _stored(self, key: str, data: Dataset | None, frame: Box | None) -> Json | None:
        if data is None:
            return None
        content = {"count": len(data), "frame": frame, "points": packed(data)}
        return {"id": key, **self.by_id[key]._asdict(), **content, "picture": thumbnail(data)}

    def _write(
        self, key: str, saved: SavedDataset, data: Dataset, frame: Box | None, base: str = ""
    ) -> None:
        base = base or self.by_id.get(key, saved).fingerprint
        self.by_id[key] = saved
        self._unsaved[key] = self._unsaved.get(key, (base,))[0], data, frame

    def _unused(self, name: str) -> str:
        name, taken = name[:MAX_NAME], {saved.name for saved in self.by_id.values()}
        candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(candidate for candidate in candidates if candidate not in taken)
