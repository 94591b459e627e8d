"""A file on its way to being a dataset."""

import base64
import hashlib
import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from core import Dataset, InputError, Table, read_table
from core.progress import Progress, no_progress
from core.tables import Selection, TooManyRows, sheet_names

# The browser keeps a file up to these sizes, so that its columns can still be changed later.
_MOST_KEPT_BYTES = 16 << 20
_MOST_KEPT_TEXT = 5 << 20
_SPLIT = ("validation_fraction", "seed")

# Runs long work, as `Host.compute` does. It may be cut short, so nothing is changed until it ends.
Compute = Callable[[Hashable, Callable[[Progress], Any], str], Any]


def _directly(_key: Hashable, work: Callable[[Progress], Any], _label: str) -> Any:
    return work(no_progress)


@dataclass(frozen=True)
class _Suggested:
    choice: dict[str, str]
    nbytes: int = 0


@dataclass(eq=False)
class Upload:
    raw: bytes
    name: str
    reading: dict[str, Any] = field(default_factory=dict)  # The arguments of `read_table`.
    choice: dict[str, Any] = field(default_factory=dict)  # The arguments of `Table.select`.
    table: Table | None = None
    selection: Selection | None = None
    error: str = ""
    too_long: bool = False
    selected: set[str] = field(default_factory=set)  # The fingerprints of its datasets so far.

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.blake2b(self.raw, digest_size=16).hexdigest()

    @cached_property
    def attachment(self) -> str | None:
        """The file as text for the browser to keep, unless it is too large."""
        if len(self.raw) > _MOST_KEPT_BYTES:
            return None
        text = base64.b64encode(zlib.compress(self.raw, 1)).decode()
        return text if len(text) <= _MOST_KEPT_TEXT else None

    @cached_property
    def sheets(self) -> tuple[str, ...]:
        return self.table.sheets if self.table else sheet_names(self.raw)

    @property
    def is_wide(self) -> bool:
        """Whether it has more columns of numbers than the stage has axes."""
        numeric = self.table.numeric_columns if self.table else ()
        return len(set(numeric) - {self.choice.get("label")}) > 2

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
        if origin["choice"]:
            self.choice = {**origin["choice"]}
            self._select()

    def read(self, compute: Compute = _directly, /, **overrides: Any) -> Dataset | None:
        """Read the file, and take the suggested columns. None if that fails: see `error`."""
        reading, table = self.reading | overrides, None
        try:
            table = compute(
                ("table", *self._identity(reading)),
                lambda tell: read_table(self.raw, self.name, **reading, progress=tell),
                "Reading the table",
            )
            choice = self._suggest(compute, table, reading)
        except InputError as error:
            self.reading, self.table, self.choice = reading, table, {}
            self._fail(error)
            return None
        self.reading, self.table, self.choice = reading, table, {**choice}
        return self._select()

    def choose(self, compute: Compute = _directly, /, **changes: Any) -> Dataset | None:
        """Change the columns. Choosing the other axis's column swaps the two.

        Choosing one kind of blended axes puts the other aside.
        """
        if self.table is None:
            return None
        choice = self.choice | changes
        for one, other in ("xy", "yx"):
            if one in changes and other not in changes and choice[one] == choice.get(other):
                choice[other] = self.choice.get(one)
        for one, other in (("components", "fisher"), ("fisher", "components")):
            if changes.get(one):
                choice.pop(other, None)
        if not choice.get("fisher"):
            choice = {name: value for name, value in choice.items() if name not in _SPLIT}
        axes = choice.get("x"), choice.get("y")
        if "label" in changes and (None in axes or choice["label"] in axes):
            try:
                choice |= self._suggest(compute, self.table, self.reading, choice["label"])
            except InputError as error:
                self.choice = choice
                self._fail(error)
                return None
        self.choice = choice
        return self._select()

    def _identity(self, reading: dict[str, Any]) -> tuple[Hashable, ...]:
        return self.fingerprint, self.name, frozenset(reading.items())

    def _suggest(
        self, compute: Compute, table: Table, reading: dict[str, Any], label: str | None = None
    ) -> dict[str, str]:
        return compute(
            ("suggestion", *self._identity(reading), label),
            lambda tell: _Suggested(table.suggest(label, progress=tell)._asdict()),
            "Looking for the best columns",
        ).choice

    def _select(self) -> Dataset | None:
        if self.table is None:
            return None
        try:
            self.selection, self.error = self.table.select(**self.choice), ""
        except InputError as error:
            self._fail(error)
            return None
        self.selected.add(self.selection.dataset.fingerprint)
        return self.selection.dataset

    def _fail(self, error: InputError) -> None:
        self.selection, self.error = None, str(error)
        self.too_long = isinstance(error, TooManyRows)
