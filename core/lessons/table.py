"""The data of a lesson that names a file beside it."""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from ..data.dataset import Dataset
from ..data.splits import Split
from ..errors import InputError
from ..limits import MAX_FILE_BYTES
from ..phrases import quoted
from .claims import Strict


class LessonTable(NamedTuple):
    data: Dataset
    notes: tuple[str, ...]  # How it was read, for its author to check.
    leaks: tuple[str, ...]  # Those of the notes that whoever trains on it must see.


class DataFile(Strict):
    """Columns that are left out are chosen as for an upload."""

    file: str
    x: str | None = None
    y: str | None = None
    features: Literal["all", "numbers"] | tuple[str, ...] | None = None  # In place of x and y.
    label: str | None = None
    gaps: Literal["fill", "drop"] | None = None
    kinds: dict[str, Literal["number", "category"]] | None = None
    odd_cells: dict[str, Literal["keep", "gap"]] | None = None
    group: str | Literal[False] | None = None

    def read(self, folder: Path, version: int, split: Split) -> LessonTable:
        """A pair that is left to be suggested is chosen without the rows that `split` holds out."""
        is_newer = self.gaps or self.kinds or self.odd_cells or self.group is not None
        if version == 1 and (is_newer or self.features == "numbers"):
            raise InputError(
                'Add version = 2 to use gaps, kinds, odd_cells, group or features = "numbers".'
            )
        path = folder / self.file
        if path.name != self.file or not os.path.isfile(path):  # noqa: PTH113  It never raises.
            raise InputError(f"There is no file {quoted(self.file)} in the lesson's own folder.")
        status = path.stat()
        if status.st_size > MAX_FILE_BYTES:
            raise InputError(f"{quoted(self.file)} is over the limit of {MAX_FILE_BYTES >> 20} MB.")
        options = self.model_dump_json(exclude={"file"}, exclude_none=True)
        return _dataset(options, version, split, path, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=32)
def _dataset(
    options_as_json: str, version: int, split: Split, path: Path, _edition: object
) -> LessonTable:
    """Lessons are loaded again and again, but a table only when it has changed."""
    from ..tables import read_table  # Other lessons do without the reader.
    from ..tables.version_1 import migrated

    try:
        table = read_table(path.read_bytes(), path.name)
        options = json.loads(options_as_json)
        options = migrated(table, options) if version == 1 else options | split._asdict()
        chosen = table.select(**options)
    except (InputError, OSError) as error:
        raise InputError(f"{quoted(path.name)} cannot be used. {error}") from None
    notes = (f"{chosen.summary}.", *table.notes, *chosen.notes)
    return LessonTable(chosen.dataset, notes, chosen.leaks)
