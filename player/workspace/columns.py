"""Training on two columns or on many, and the plane in which many are seen."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core import Dataset, InputError, Recipe
from core.analysis.planes import usable_choice
from core.columns.pairs import promising_pairs
from core.controls import Menu
from core.data.catalog import columns_of
from core.data.sampling import stratified_sample

from ..scenes.packing import Json
from . import importing
from .calls import Call
from .fields import Field, Option, Pills, button, caption, described
from .snapshot import Snapshot
from .work import Workspace

_PLANES = {
    "scores": Option("the plane of the scores", "Where the final model's classes differ most."),
    "components": Option("principal components", "Where the rows differ most."),
    "columns": Option("two columns", "The others are held at their means."),
}
_JUDGED_ROWS = 2000


def use(work: Workspace, columns: str | Sequence[str]) -> None:
    """`columns` is "all", "two", or their names."""
    project, upload = work.project, work.upload_in_use
    data, recipe = project.data, project.recipe
    if columns == "two" and (pair := _pair(work)):
        columns = [data.axis_names[i] for i in pair]
    if not isinstance(columns, str) and len(columns) < 2:
        raise InputError("Keep at least two columns.")
    if upload:
        two = dict(zip("xy", columns, strict=True)) if _is_pair(columns) else {}
        importing.choose(work, upload, features=None if two or columns == "two" else columns, **two)
    elif recipe and columns_of(recipe.name):
        work.replace_data(Snapshot(recipe.make(None if columns == "two" else columns), recipe))
    elif columns != "all":
        indices = _best_pair(data) if columns == "two" else map(data.axis_names.index, columns)
        new = data.with_columns(list(indices))
        work.replace_data(Snapshot(new), f"{work.data_name} ({new.n_features} columns)")
    if work.project.data.is_wide and not data.is_wide:
        work.change("view", tab="weights")
        work.play()


def all_columns(work: Workspace) -> Call[Dataset] | None:
    """For advice to try, if there are more than the two in use."""
    data, recipe = work.project.data, work.project.recipe
    if data.is_wide or len(_all(work)) <= 2:
        return None
    if upload := work.upload_in_use:
        return work.opened(upload).all_columns()
    return Call(Recipe.make, (recipe, "all")) if recipe else None


def describe(work: Workspace) -> Json | None:
    """Nothing for two columns that are all there is, as on the first screen."""
    if not (shown := list(fields(work))):
        return None
    data, (picker, *rest) = work.project.data, described(shown)
    named = work.upload_in_use and not data.is_wide  # The sentence before it has the two.
    summary = "More columns" if named else f"{data.n_features:,} columns"
    return {"summary": summary, "picker": picker, "fields": rest}


def fields(work: Workspace) -> Iterator[Field]:
    project, every = work.project, _all(work)
    data, names = project.data, project.data.axis_names
    if project.page not in ("playground", "compare", "data"):
        return
    if not data.is_wide and (len(every) <= 2 or project.lesson):
        return
    upload = work.upload_in_use
    offered = work.opened(upload).numeric_columns if upload else every
    words = "The model learns from those that are on. With two, the stage shows it exactly."
    pills = Pills("Columns to train on", words, choices={name: name for name in offered})
    chosen = [name for name in names if name in offered]
    in_order = lambda on: use(work, [name for name in offered if name in on])  # noqa: E731
    yield Field("columns", pills, chosen, in_order)
    if not set(every) <= set(names):
        words = "Trains on every column of numbers, and shows the model on a plane."
        yield button(f"Use all {len(every):,} columns", partial(use, work, "all"), words)
    if data.is_wide:
        yield from _plane_fields(work) if project.page != "data" else ()
        yield button("Use two columns", partial(use, work, "two"), "Undo brings the rest back.")
        if project.page == "playground":
            words = f"Drawing is off: a click gives two values, not {data.n_features:,}."
            yield caption("no_drawing", words)


def _plane_fields(work: Workspace) -> Iterator[Field]:
    data, plane, pair = work.project.data, work.project.view.plane, _pair(work)

    def choose(name: str) -> None:
        work.change("view", plane=_best_pair(data) if name == "columns" else name)

    def choose_axis(axis: int, name: str) -> None:
        new: list[Any] = list(pair or ())
        new[axis] = data.axis_names.index(name)
        work.change("view", plane=(pair or ())[::-1] if new[0] == new[1] else new)

    kind = "columns" if pair else plane if isinstance(plane, str) else "scores"
    yield caption("seen_in", "seen in")
    yield Field("plane", Menu("Plane", entries=_PLANES), kind, choose)
    entries = {name: Option(name) for name in data.axis_names}
    for axis, column in enumerate(pair or ()):
        menu = Menu(("Across", "Up")[axis], entries=entries)
        yield Field(f"plane.{axis}", menu, data.axis_names[column], partial(choose_axis, axis))


def _all(work: Workspace) -> Sequence[str]:
    """The names of those that "all" stands for."""
    recipe, upload = work.project.recipe, work.upload_in_use
    if upload:
        return work.opened(upload).feature_columns
    return (recipe and columns_of(recipe.name)) or work.project.data.axis_names


def _pair(work: Workspace) -> tuple[int, int] | None:
    """The two of many columns that the stage shows, if it shows two."""
    data = work.project.data
    plane = usable_choice(data, work.project.view.plane)
    return None if isinstance(plane, str) or not data.is_wide else plane


def _is_pair(columns: str | Sequence[str]) -> bool:
    return not isinstance(columns, str) and len(columns) == 2


def _best_pair(data: Dataset) -> tuple[int, int]:
    sample = data.subset(stratified_sample(data.labels, _JUDGED_ROWS))
    return promising_pairs(sample.points, sample.labels, 1)[0]
