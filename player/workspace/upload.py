"""A file on its way to being a dataset."""

import base64
import hashlib
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from core import Dataset, InputError, Table, read_table
from core.data.dataset import default_axis_names
from core.progress import Progress, no_progress
from core.tables import Selection, TooManyRows, sheet_names
from core.tables.matching import match_columns

# The browser keeps a file up to these sizes, so that its columns can still be changed later.
_MOST_KEPT_BYTES = 16 << 20
_MOST_KEPT_TEXT = 5 << 20
_TRIED_ROWS = 2000
_NO_LABEL = "No column looks like a list of classes. Classify its rows, or choose the label."
_SPLIT = ("validation_fraction", "seed")
LABEL_OPTIONS = ("label", "merge_labels", "na_is_class")
# The options of `Table.select` that say what the features are. One way puts the others aside.
_WAYS = (("x", "y"), ("components",), ("fisher",), ("features",))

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
    _features: dict[str, list[str]] = field(default_factory=dict)  # For each label so far.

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
        return len(self.numeric_columns) > 2

    @property
    def numeric_columns(self) -> list[str]:
        """Besides the label."""
        numeric, label = self.table.numeric_columns if self.table else (), self.columns.get("label")
        return [name for name in numeric if name != label]

    @property
    def feature_columns(self) -> list[str]:
        """Those of them that "all" stands for."""
        if not (self.table and self.selection):
            return []
        if (label := self.selection.label) not in self._features:
            self._features[label] = self.table.feature_columns(label)
        return self._features[label]

    @property
    def lacks_label(self) -> bool:
        """Whether no column looks like one, and the user has named none."""
        return self.error == _NO_LABEL

    def has_columns_of(self, data: Dataset) -> bool:
        """Any two columns would do for drawn data, so there the names must be the same."""
        if not (self.table and len(data)):
            return False
        with suppress(InputError):
            guesses = match_columns(data, self.table).notes
            return not guesses or data.axis_names != default_axis_names(data.n_features)
        return False

    def all_columns(self) -> Callable[[], Dataset]:
        """Makes a sample of the rows in all columns. Later choices do not change what it makes."""
        assert self.table is not None
        table = self.table.sampled(_TRIED_ROWS)
        labelling = {name: value for name, value in self.columns.items() if name in LABEL_OPTIONS}
        return lambda: table.select(features="all", **labelling).dataset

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
        axes = selection.features if len(selection.features) == 2 else ()
        axes = axes if selection.loadings is None else ()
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

        Another label has the axes guessed afresh, unless the user chose them.
        """
        choice, now = self.choice | changes, self.columns
        if self.table and "label" in changes:
            choice = self.table.with_label(choice, changes["label"])
        for one, other in ("xy", "yx"):
            if one in changes and other not in changes and now.get(other):
                choice[other] = now.get(one) if changes[one] == now[other] else now[other]
                choice.pop("by_score", None)
        for way in _WAYS:
            if any(map(changes.get, way)):
                # A blend takes no notice of x and y, which are then still there to go back to.
                ways = _WAYS if "features" in way else _WAYS[1:]
                aside = {name for other in ways if other != way for name in other}
                choice = {name: value for name, value in choice.items() if name not in aside}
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
            if not (choice.get("label") or table.has_label):
                raise InputError(_NO_LABEL)
            if not (choice.get("features") or (choice.get("x") and choice.get("y"))):
                # The table remembers what this finds.
                compute(
                    ("suggestion", *key, choice.get("label")),
                    lambda tell: repr(table.suggest(choice.get("label"), progress=tell)).encode(),
                    "Looking for the best columns",
                )
            self.selection, self.error, self.too_long = table.select(**choice), "", False
        except InputError as error:
            self.selection, self.error = None, str(error)
            self.too_long = isinstance(error, TooManyRows)
        if table is not self.table:
            self._features = {}
        self.reading, self.table, self.choice = reading, table, choice
        if not self.selection:
            return None
        self.origins[self.selection.dataset.fingerprint] = self.origin
        return self.selection.dataset
