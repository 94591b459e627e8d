"""The controls for training on two columns or on many, and for the plane in which many are seen."""

from collections.abc import Iterator
from functools import partial

from core.controls import Menu
from core.phrases import counted

from ...scenes.packing import Json
from ..actions.tables import ChoosePlane, UseColumns
from ..columns import every_column, pair_on_stage
from ..work import Workspace
from .cells import group_field
from .fields import Field, Option, Pills, button, caption, described

_PLANES = {
    "scores": Option("the plane of the scores", "Where the final model's classes differ most."),
    "components": Option("principal components", "Where the rows differ most."),
    "columns": Option("two columns", "The others are held at their means."),
}


def describe(work: Workspace) -> Json | None:
    """Nothing for two columns that are all there is, as on the first screen."""
    if not (shown := list(fields(work))):
        return None
    data, (picker, *rest) = work.project.data, described(shown)
    named = work.document.source.upload and not data.is_wide  # The sentence before it has the two.
    summary = "More columns" if named else counted(data.n_features, "column")
    upload = work.document.source.upload
    # The file's details have this control too, so the shell's changes to it are already heard.
    group = described(group_field(work.opened(upload))) if upload else []
    return {"summary": summary, "picker": picker, "group": group, "fields": rest}


def fields(work: Workspace) -> Iterator[Field]:
    if work.page not in ("playground", "compare", "data"):
        return
    data, every, upload = work.project.data, every_column(work), work.document.source.upload
    offered = (upload and work.opened(upload).possible_features) or every
    if not data.is_wide and (len(offered) <= data.n_features or work.project.lesson):
        return

    def use(on: list[str]) -> UseColumns:
        return UseColumns(tuple(name for name in offered if name in on))

    words = "The model learns from those that are on. With two, the stage shows it exactly."
    pills = Pills("Columns to train on", words, choices={name: name for name in offered})
    yield Field("columns", pills, [name for name in data.axis_names if name in offered], use)
    if not set(every) <= set(data.axis_names):
        words = "Trains on every column that can be used, and shows the model on a plane."
        yield button("columns.all", f"Use all {len(every):,} columns", UseColumns("all"), words)
    if not data.is_wide:
        return
    if work.page != "data":
        yield from _plane_fields(work)
    yield button("columns.two", "Use two columns", UseColumns("two"), "Undo brings the rest back.")
    if work.page == "playground" and not upload:  # A file's line has enough to say already.
        words = f"Drawing is off: a click gives two values, not {data.n_features:,}."
        yield caption("no_drawing", words)


def _plane_fields(work: Workspace) -> Iterator[Field]:
    names, plane, pair = work.project.data.axis_names, work.project.view.plane, pair_on_stage(work)
    kind = "columns" if pair else plane if isinstance(plane, str) else "scores"
    yield caption("seen_in", "seen in")
    yield Field("plane", Menu("Plane", entries=_PLANES), kind, ChoosePlane)
    if pair:
        entries = {name: Option(name) for name in names}
        for axis, label in enumerate(("Across", "Up")):
            choose = partial(_choose_axis, names, pair, axis)
            yield Field(f"plane.{axis}", Menu(label, entries=entries), names[pair[axis]], choose)


def _choose_axis(
    names: tuple[str, ...], pair: tuple[int, int], axis: int, name: str
) -> ChoosePlane:
    """Choosing the other axis's column swaps the two."""
    across, up = pair
    column = names.index(name)
    if column == pair[1 - axis]:
        return ChoosePlane((up, across))
    return ChoosePlane((across, column) if axis else (column, up))
