"""A file on its way to being a dataset. Kept outside the widgets, it survives page switches."""

from dataclasses import dataclass, field
from typing import Any

from core import Dataset, InputError, Table, read_table
from core.tables import Selection, TooManyRows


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
        return self.selection.dataset
