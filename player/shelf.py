"""The user's own datasets. The browser stores them: this is what is known of its list."""

import secrets
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from core import Dataset
from core.project.extent import Box

UNNAMED = "Your data"


class Entry(NamedTuple):
    name: str
    fingerprint: str


@dataclass
class Shelf:
    entries: dict[str, Entry] = field(default_factory=dict)  # By id, the latest last.
    # Versions that the browser has yet to store, each with the stage's extent.
    unsaved: dict[str, tuple[Dataset, Box | None]] = field(default_factory=dict)
    fault: str = ""  # Why the browser cannot keep them, if it cannot.
    wanted: str | None = None  # The entry whose points have been asked for.

    def add(self, name: str, data: Dataset, frame: Box | None) -> str:
        """The id of a new entry, or of one that already holds exactly this data."""
        for entry_id, entry in self.entries.items():
            if entry.fingerprint == data.fingerprint:
                return entry_id
        entry_id = secrets.token_hex(8)
        self.put(entry_id, data, frame, name)
        return entry_id

    def put(self, entry_id: str, data: Dataset, frame: Box | None, name: str = UNNAMED) -> None:
        """Store a new version. `name` is for an entry that is new, or was deleted meanwhile."""
        old = self.entries.get(entry_id)
        if not old or old.fingerprint != data.fingerprint:
            name = old.name if old else _unique(name[:80], set(self.names().values()))
            self.entries[entry_id] = Entry(name, data.fingerprint)
            self.unsaved[entry_id] = data, frame

    def update(self, entries: dict[str, Entry], stored: dict[str, str]) -> None:
        """Take the browser's list, and the fingerprint that it last stored for each id."""
        self.unsaved = {
            entry_id: version
            for entry_id, version in self.unsaved.items()
            if stored.get(entry_id) != version[0].fingerprint
        }
        self.entries = entries | {entry_id: self.entries[entry_id] for entry_id in self.unsaved}

    def names(self, reserved: Container[str] = ()) -> dict[str, str]:
        """By id, and all different, though two tabs may have given out one name."""
        names: dict[str, str] = {}
        for entry_id, (name, _) in self.entries.items():
            own = f"{name} (yours)" if name in reserved else name
            names[entry_id] = _unique(own, names.values())
        return names


def _unique(name: str, taken: Container[str]) -> str:
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in numbered if candidate not in taken)
