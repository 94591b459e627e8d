"""What comes of an upload: its table, and its dataset or the reason why there is none."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from core import Dataset, InputError, Table, read_table
from core.data.dataset import default_axis_names
from core.progress import Progress
from core.tables import Selection, TooManyRows, sheet_names
from core.tables.matching import match_columns

from .calls import Call
from .host import Host, Unreachable
from .upload import LABEL_OPTIONS, Choice, File, Reading, Upload

_TRIED_ROWS = 2000
_NO_LABEL = "No column looks like a list of classes. Classify its rows, or choose the label."
_SPLIT = ("validation_fraction", "seed")
# The options of `Table.select` that say what the features are. One way puts the others aside.
_WAYS = (("x", "y"), ("components",), ("fisher",), ("features",))


@dataclass(frozen=True)
class _Read:
    """A refusal is a result too, so that a file which cannot be read is not tried again."""

    table: Table | None
    sheets: tuple[str, ...]
    error: str = ""
    too_long: bool = False


@dataclass(frozen=True)
class _Selected:
    selection: Selection | None = None
    feature_columns: tuple[str, ...] = ()
    error: str = ""
    too_long: bool = False


@dataclass(frozen=True, eq=False)
class Opened:
    upload: Upload  # Its choice names only columns that the table has.
    table: Table | None
    sheets: tuple[str, ...]
    selection: Selection | None
    feature_columns: tuple[str, ...]  # Those that "all" stands for.
    error: str
    too_long: bool  # Whether a sample of its rows would mend the error.

    @property
    def dataset(self) -> Dataset | None:
        return self.selection.dataset if self.selection else None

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
    def lacks_label(self) -> bool:
        """Whether no column looks like one, and the user has named none."""
        return self.error == _NO_LABEL

    @property
    def columns(self) -> dict[str, Any]:
        """The choice, with the label and the axes that were guessed filled in."""
        choice, selection = dict(self.upload.choice), self.selection
        if not selection:
            return choice
        is_pair = len(selection.features) == 2 and not selection.is_blended
        axes = dict(zip("xy", selection.features, strict=True)) if is_pair else {}
        return axes | choice | {"label": selection.label}

    def all_columns(self) -> Call[Dataset]:
        """Makes a sample of the rows in all columns, if it is ever called."""
        labelling = {name: value for name, value in self.columns.items() if name in LABEL_OPTIONS}
        return Call(_sample_in_all_columns, (self.table, Choice(labelling)))

    def choose(self, **changes: Any) -> Upload:
        """With other columns. Choosing the other axis's column swaps the two.

        Another label has the axes guessed afresh, unless the user chose them.
        """
        choice, now = {**self.upload.choice, **changes}, self.columns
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
        return replace(self.upload, choice=Choice(choice))


def open_upload(host: Host, upload: Upload) -> Opened:
    """It may raise `Pending`. Asking again costs nothing for as long as each answer asks."""
    read = host.compute(_read, upload.file, upload.reading, (), label="Reading the table")
    selected = _Selected(error=read.error, too_long=read.too_long)
    if read.table:
        upload = replace(upload, choice=_still_there(upload.choice, read.table))
        selected = host.compute(
            _select, read.table, upload.choice, label="Looking for the best columns"
        )
    return Opened(upload, read.table, read.sheets, **vars(selected))


def table_to_classify(host: Host, upload: Upload, data: Dataset) -> Table:
    """Every row of the file, for a model of this data. It may raise `InputError` or `Pending`."""
    arguments = upload.file, upload.reading, data.axis_names
    read = host.compute(_read, *arguments, label="Reading the table")
    if read.table is None:
        raise InputError(read.error)
    return read.table


def has_columns_of(table: Table | None, data: Dataset) -> bool:
    """Any two columns would do for drawn data, so there the names must be the same."""
    if not (table and len(data)):
        return False
    with suppress(InputError):
        guesses = match_columns(data, table).notes
        return not guesses or data.axis_names != default_axis_names(data.n_features)
    return False


def _read(
    file: File, reading: Reading, model_columns: tuple[str, ...], progress: Progress
) -> _Read:
    try:
        table = read_table(
            file.raw, file.name, **reading, model_columns=model_columns, progress=progress
        )
    except Unreachable:  # This is no result of the file, and the next try may succeed.
        raise
    except InputError as error:
        return _Read(None, sheet_names(file.raw), str(error), isinstance(error, TooManyRows))
    return _Read(table, table.sheets)


def _select(table: Table, choice: Choice, progress: Progress) -> _Selected:
    if not (choice.get("label") or table.has_label):
        return _Selected(error=_NO_LABEL)
    try:
        if not (choice.get("features") or (choice.get("x") and choice.get("y"))):
            # This is the slow part, and reports its progress. The table remembers what it finds.
            table.suggest(choice.get("label"), progress=progress)
        numbers = {"features": "numbers", "gaps": "drop"} if choice.get("features") == "all" else {}
        selection = table.select(**{**choice, **numbers})
    except InputError as error:
        return _Selected(error=str(error), too_long=isinstance(error, TooManyRows))
    return _Selected(selection, tuple(table.feature_columns(selection.label)))


def _still_there(choice: Choice, table: Table) -> Choice:
    """Read in another way, a file may have other columns. Those that have gone are guessed."""
    kept, names = dict(choice), set(table.columns)
    for option, goes_with_it in (("label", "na_is_class"), ("x", "by_score"), ("y", "by_score")):
        if kept.get(option) and kept[option] not in names:
            del kept[option]
            kept.pop(goes_with_it, None)
    if isinstance(kept.get("features"), tuple):
        kept["features"] = [name for name in kept["features"] if name in names]
        if len(kept["features"]) < 2:
            del kept["features"]
    return choice if choice == kept else Choice(kept)


def _sample_in_all_columns(table: Table, labelling: Mapping[str, Any]) -> Dataset:
    return table.sampled(_TRIED_ROWS).select(features="numbers", gaps="drop", **labelling).dataset
