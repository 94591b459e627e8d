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


@dataclass(eq=False)
class Upload:
    raw: bytes
    name: str
    reading: dict[str, Any] = field(default_factory=dict)  # The arguments of `read_table`.
    choice: dict[str, Any] = field(default_factory=dict)  # The user's, for `Table.select`.
    table: Table | None = None
    selection: Selection | None = None
    error: str = ""
    too_long: bool = False
    origins: dict[str, Any] = field(default_factory=dict)  # Of its datasets, by their fingerprints.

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
        return len(set(numeric) - {self.columns.get("label")}) > 2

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

    @property
    def columns(self) -> dict[str, Any]:
        """The choice, with the label and the axes that were guessed filled in."""
        if not (selection := self.selection):
            return self.choice
        axes = selection.features if selection.loadings is None else ()
        return dict(zip("xy", axes, strict=False)) | self.choice | {"label": selection.label}

    def return_to(self, origin: dict[str, Any]) -> None:
        """Make an earlier selection again, if it was of this file."""
        if origin["file"] == self.fingerprint and not (self.table and origin == self.origin):
            self._select(_directly, {**origin["reading"]}, {**origin["choice"]})

    def read(self, compute: Compute = _directly, /, **overrides: Any) -> Dataset | None:
        """Read the file, and guess the columns. None if that fails: see `error`."""
        return self._select(compute, self.reading | overrides, {})

    def choose(self, compute: Compute = _directly, /, **changes: Any) -> Dataset | None:
        """Change the columns. Choosing the other axis's column swaps the two.

        Another label has the axes guessed afresh, unless the user chose them. Choosing one kind of
        blended axes puts the other aside.
        """
        choice, now = self.choice | changes, self.columns
        if self.table and "label" in changes:
            choice = self.table.with_label(choice, changes["label"])
        for one, other in ("xy", "yx"):
            if one in changes and other not in changes and now.get(other):
                choice[other] = now.get(one) if changes[one] == now[other] else now[other]
        for one, other in (("components", "fisher"), ("fisher", "components")):
            if changes.get(one):
                choice.pop(other, None)
        if not choice.get("fisher"):
            choice = {name: value for name, value in choice.items() if name not in _SPLIT}
        return self._select(compute, self.reading, choice)

    def _select(
        self, compute: Compute, reading: dict[str, Any], choice: dict[str, Any]
    ) -> Dataset | None:
        table = self.table if reading == self.reading else None
        key = self.fingerprint, self.name, frozenset(reading.items())
        try:
            table = table or compute(
                ("table", *key),
                lambda tell: read_table(self.raw, self.name, **reading, progress=tell),
                "Reading the table",
            )
            if not (choice.get("x") and choice.get("y")):  # The table remembers what this finds.
                compute(
                    ("suggestion", *key, choice.get("label")),
                    lambda tell: repr(table.suggest(choice.get("label"), progress=tell)).encode(),
                    "Looking for the best columns",
                )
            self.selection, self.error, self.too_long = table.select(**choice), "", False
        except InputError as error:
            self.selection, self.error = None, str(error)
            self.too_long = isinstance(error, TooManyRows)
        self.reading, self.table, self.choice = reading, table, choice
        if not self.selection:
            return None
        self.origins[self.selection.dataset.fingerprint] = self.origin
        return self.selection.dataset
