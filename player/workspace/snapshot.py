"""The data and where it came from: what undo brings back."""

from typing import Any, NamedTuple

from core import Dataset, Recipe
from core.project.extent import Box


class Snapshot(NamedTuple):
    data: Dataset
    recipe: Recipe | None = None
    frame: Box | None = None
    own: str | None = None  # Its id among the user's datasets.
    origin: dict[str, Any] | None = None  # How it was read from a file.
    # Data that is not among the user's datasets joins them under this name when it leaves the
    # stage. A lesson's or a lecture's has none.
    name: str = ""
    first_edit: bool = False  # Whether undoing it leaves nothing of the user's dataset.
    left_for_set_up: bool = False  # Whether a lesson or a stop took its place.
