"""What comes of an upload: its table, and its dataset or the reason why there is none."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from core import Dataset, InputError, Table, read_table
from core.data.dataset import default_axis_names
from core.data.splits import Split
from core.learning.encoding import most_terms
from core.limits import MAX_CELLS, MAX_TERMS
from core.progress import Progress
from core.tables import Selection, TooManyRows, sheet_names
from core.tables.matching import find_truth, match_columns
from core.tables.version_1 import migrated

from .calls import Call
from .host import Host, Unreachable
from .upload import CELL_OPTIONS, Choice, File, Reading, Upload, uses_the_labels

_TRIED_ROWS = 2000
_NO_LABEL = "No column looks like a list of classes. Classify its rows, or choose the label."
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
    possible_features: tuple[str, ...] = ()
    possible_labels: tuple[tuple[str, tuple[str, ...]], ...] = ()
    error: str = ""
    too_long: bool = False


@dataclass(frozen=True, eq=False)
class Opened:
    upload: Upload  # Its choice names only columns that the table has.
    table: Table | None
    sheets: tuple[str, ...]
    selection: Selection | None
    feature_columns: tuple[str, ...]  # Those that "all" stands for.
    possible_features: tuple[str, ...]
    # While the label is only a guess: each column that could be it, with its classes.
    possible_labels: tuple[tuple[str, tuple[str, ...]], ...]
    error: str
    too_long: bool  # Whether a sample of its rows would mend the error.

    @property
    def dataset(self) -> Dataset | None:
        return self.selection.dataset if self.selection else None

    @property
    def is_wide(self) -> bool:
        """Whether it has more features than the stage has axes."""
        return len(self.feature_columns) > 2

    @property
    def numeric_features(self) -> list[str]:
        """Those of `feature_columns` that are read as numbers."""
        return [name for name in self.feature_columns if self.kind(name) == "number"]

    def kind(self, column: str) -> str:
        assert self.table is not None
        return self.upload.choice.get("kinds", {}).get(column) or self.table.kinds(column)[0]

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
        are_axes = len(selection.features) <= 2 and not selection.is_blended
        axes = dict(zip("xy", selection.features, strict=False)) if are_axes else {}
        return axes | choice | {"label": selection.label}

    def all_columns(self) -> Call[Dataset]:
        """Makes a sample of the rows in all columns, if it is ever called."""
        labelling = {name: value for name, value in self.columns.items() if name in CELL_OPTIONS}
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
                if changes[one] != now[other]:
                    choice.pop("by_score", None)
        for way in _WAYS:
            if any(map(changes.get, way)):
                # A blend takes no notice of x and y, which are then still there to go back to.
                ways = _WAYS if "features" in way else _WAYS[1:]
                aside = {name for other in ways if other != way for name in other}
                choice = {name: value for name, value in choice.items() if name not in aside}
        if not uses_the_labels(choice):
            choice = {name: value for name, value in choice.items() if name not in Split._fields}
        choice = {name: value for name, value in choice.items() if value is not None}
        return replace(self.upload, choice=Choice(choice))


def open_upload(host: Host, upload: Upload) -> Opened:
    """It may raise `Pending`. Asking again costs nothing for as long as each answer asks."""
    read = host.compute(_read, upload.file, upload.reading, (), label="Reading the table")
    selected = _Selected(error=read.error, too_long=read.too_long)
    if read.table:
        upload = replace(upload, choice=_still_there(upload.choice, read.table))
        if upload.choice.get("version") == 1:
            choice = host.compute(_migrated, read.table, upload.choice, label="Reading the table")
            upload = replace(upload, choice=choice)
        selected = host.compute(
            _select, read.table, upload.choice, label="Looking for the best columns"
        )
    return Opened(upload, read.table, read.sheets, **vars(selected))


def as_first_shown(host: Host, file: File) -> Upload:
    """A table of numbers starts on its best two, which the stage shows exactly.

    Two columns of numbers would leave out all of a table's words, so one with categories starts
    whole, unless it is too large to train that way.
    """
    table = host.compute(_read, file, Reading(), (), label="Reading the table").table
    if table and host.compute(_has_categories, table, label="Reading the table"):
        whole = Upload(file, choice=Choice({"features": "all"}))
        if (data := open_upload(host, whole).dataset) and data.is_wide:
            terms = sum(most_terms(data))
            if terms <= MAX_TERMS and terms * len(data) <= MAX_CELLS:
                return whole
    return Upload(file)


def is_for_classifying(opened: Opened, data: Dataset, label: str | None) -> bool:
    """Whether the table has all of the columns of this data, and not its label."""
    table = opened.table
    if table is None or not has_columns_of(table, data):
        return False
    if opened.lacks_label:
        return True
    # Columns called x and y, or not named at all, are as likely to be another problem's.
    if (
        not (label and table.header)
        or label.startswith("column ")
        or data.axis_names == default_axis_names(data.n_features)
    ):
        return False
    columns = match_columns(data, table, label).columns
    return not find_truth(data, table, columns, label)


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


def _has_categories(table: Table) -> bool:
    with suppress(InputError):
        return any(table.kinds(name)[0] == "category" for name in table.feature_columns())
    return False


def _migrated(table: Table, choice: Choice) -> Choice:
    return Choice(migrated(table, {name: choice[name] for name in choice if name != "version"}))


def _select(table: Table, choice: Choice, progress: Progress) -> _Selected:
    if not (choice.get("label") or table.has_label):
        return _Selected(error=_NO_LABEL)
    kinds, group = choice.get("kinds"), choice.get("group")
    try:
        selection = table.select(**choice, progress=progress)
        features = table.feature_columns(selection.label, kinds=kinds, group=group)
    except InputError as error:
        return _Selected(error=str(error), too_long=isinstance(error, TooManyRows))
    if selection.dataset.choose_again:  # That would keep the table in the history of Undo.
        selection = replace(selection, dataset=selection.dataset.chosen_with(None))
    return _Selected(
        selection,
        tuple(features),
        tuple(table.possible_features(selection.label, kinds=kinds)),
        tuple((name, tuple(table.class_sizes(name))) for name in selection.label_candidates),
    )


def _still_there(choice: Choice, table: Table) -> Choice:
    """Read in another way, a file may have other columns. Those that have gone are guessed."""
    kept, names = dict(choice), set(table.columns)
    for option in ("label", "x", "y", "group"):
        if kept.get(option) and kept[option] not in names:
            del kept[option]
            kept.pop("na_is_class" if option == "label" else "by_score", None)
    if isinstance(kept.get("features"), tuple):
        kept["features"] = [name for name in kept["features"] if name in names]
        if not kept["features"]:
            del kept["features"]
    for option in kept.keys() & {"kinds", "odd_cells"}:
        kept[option] = {name: word for name, word in kept[option].items() if name in names}
    return Choice(kept)


def _sample_in_all_columns(table: Table, labelling: Mapping[str, Any]) -> Dataset:
    return table.sampled(_TRIED_ROWS).select(features="all", **labelling).dataset
