"""A file on its way to being a dataset. Kept outside the widgets, it survives page switches."""

import base64
import hashlib
import secrets
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from core import Dataset, InputError, Table, read_table
from core.tables import Selection, TooManyRows

# The browser keeps a file up to these sizes, so that its columns can still be changed later.
_MOST_KEPT_BYTES = 16 << 20
_MOST_KEPT_TEXT = 5 << 20


@dataclass
class Upload:
    raw: bytes | str
    name: str
    reading: dict[str, Any] = field(default_factory=dict)  # The arguments of `read_table`.
    choice: dict[str, Any] = field(default_factory=dict)  # The arguments of `Table.select`.
    table: Table | None = None
    selection: Selection | None = None
    error: str = ""
    too_long: bool = False
    selected: set[str] = field(
        default_factory=set
    )  # The fingerprints of the datasets it has given.
    key: str = field(default_factory=lambda: secrets.token_hex(4))  # For its widgets.

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.blake2b(self._bytes, digest_size=16).hexdigest()

    @cached_property
    def attachment(self) -> str | None:
        """The file as text for the browser to keep, unless it is too large."""
        if len(self.raw) > _MOST_KEPT_BYTES:
            return None
        text = base64.b64encode(zlib.compress(self._bytes, 1)).decode()
        return text if len(text) <= _MOST_KEPT_TEXT else None

    @classmethod
    def restored(cls, attachment: str, name: str, origin: dict[str, Any]) -> "Upload":
        raw = zlib.decompressobj().decompress(base64.b64decode(attachment), _MOST_KEPT_BYTES)
        upload = cls(raw, name)
        upload.return_to(origin)
        return upload

    @property
    def origin(self) -> dict[str, Any]:
        """How the present selection was made."""
        return {"file": self.fingerprint, "reading": {**self.reading}, "choice": {**self.choice}}

    def return_to(self, origin: dict[str, Any]) -> None:
        """Make an earlier selection again, if it was of this file."""
        if origin["file"] != self.fingerprint or (self.table and origin == self.origin):
            return
        if not self.table or origin["reading"] != self.reading:
            self.reading = {}
            self.read(**origin["reading"])
        self.choice = {}
        self.choose(**origin["choice"])

    @property
    def _bytes(self) -> bytes:
        raw = self.raw
        return raw.encode("utf-8-sig", errors="replace") if isinstance(raw, str) else raw

    def read(self, **overrides: Any) -> Dataset | None:
        """Read the file, and take the suggested columns. None if that fails: see `error`."""
        self.reading |= overrides
        self.table, self.selection, self.choice = None, None, {}
        try:
            self.table = read_table(self.raw, self.name, **self.reading)
            suggestion = self.table.suggest()
        except InputError as error:
            self.error, self.too_long = str(error), isinstance(error, TooManyRows)
            return None
        return self.choose(x=suggestion.x, y=suggestion.y, label=suggestion.label)

    def choose(self, **changes: Any) -> Dataset | None:
        """Change the columns. Choosing the other axis's column swaps the two."""
        for one, other in ("xy", "yx"):
            if list(changes) == [one] and changes[one] == self.choice.get(other):
                changes[other] = self.choice.get(one)
        self.choice |= changes
        self.selection, self.error = None, ""
        if self.table is None:
            return None
        try:
            axes = (self.choice.get("x"), self.choice.get("y"))
            if "label" in changes and (None in axes or changes["label"] in axes):
                suggestion = self.table.suggest(changes["label"])
                self.choice |= {"x": suggestion.x, "y": suggestion.y}
            self.selection = self.table.select(**self.choice)
        except InputError as error:
            self.error = str(error)
            return None
        self.selected.add(self.selection.dataset.fingerprint)
        return self.selection.dataset
