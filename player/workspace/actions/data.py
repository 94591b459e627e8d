"""Putting other data on the stage, and going back: examples, the user's datasets, Undo and Redo."""

from dataclasses import replace

from core import Dataset, Recipe
from core.data import editing
from core.data.generators import GENERATORS
from core.data.sampling import stratified_sample
from core.project.extent import Extent
from core.project.links import unpack_points

from .. import new_rows
from ..address import can_be_kept
from ..document import Snapshot, Source
from ..work import Workspace
from .action import Action, action

UNNAMED = "Your data"
SAMPLE_ROWS = 5000


@action()
class UseExample(Action):
    recipe: Recipe
    plays: bool = False

    def apply(self, work: Workspace) -> Workspace:
        work = with_other_data(work, Snapshot(self.recipe.make(), self.recipe))
        return work.playing() if self.plays else work


@action()
class ReshapeExample(Action):
    """Another size, noise or seed. However far a slider is dragged, it is one step to undo."""

    recipe: Recipe

    def apply(self, work: Workspace) -> Workspace:
        document, new = work.document, Snapshot(self.recipe.make(), self.recipe)
        before = document.undo[-1].recipe if document.undo else None
        if before and before.name == self.recipe.name and before.name in GENERATORS:
            return work.with_document(replace(document.showing(new), redo=()))
        return work.with_document(document.edited(new))


@action()
class DrawYourOwn(Action):
    def apply(self, work: Workspace) -> Workspace:
        return with_other_data(work, Snapshot(editing.blank()))


@action()
class KeepSample(Action):
    def apply(self, work: Workspace) -> Workspace:
        data = work.project.data
        sample = data.subset(stratified_sample(data.labels, SAMPLE_ROWS))
        return with_saved_data(work, Snapshot(sample), f"{work.data_name}, sampled")


@action("open")
class OpenDataset(Action):
    """One of the user's own. The browser has its points, and sends them."""

    id: str
    points: str
    extent: Extent | None

    def apply(self, work: Workspace) -> Workspace:
        data, saved = unpack_points(self.points), work.datasets.by_id.get(self.id)
        # Its columns can be changed again only if the history still holds its file.
        earlier = (step.source for step in work.document.history() if step.data == data)
        source = next((each for each in earlier if each.upload), Source())
        if saved and saved.source and not source.upload:
            words = f"To choose other columns of “{saved.name}”, open its file again."
            work = work.with_notice(words)
        source = replace(source, own=self.id, name=saved.name if saved else "", unsaved=False)
        return with_other_data(work, Snapshot(data, None, self.extent, source))


@action("undo")
class Undo(Action):
    def apply(self, work: Workspace) -> Workspace:
        document = work.document
        if not document.undo:
            return work
        if document.undo[-1].choices is not None:
            return _going_to_other_data(work, work.with_document(document.undone()))
        return _unsaving_the_edit(work).with_document(document.undone())


@action("redo")
class Redo(Action):
    def apply(self, work: Workspace) -> Workspace:
        document = work.document
        if not document.redo:
            return work
        step, redone = document.redo[-1], document.redone()
        if step.choices is not None:
            return _going_to_other_data(work, work.with_document(redone))
        if step.source.made_by == "opening":  # Another shape of an example.
            return work.with_document(redone)
        work, source = _saving_the_edit(work, step.data, step.extent)
        return work.with_document(replace(redone, source=source))


def with_other_data(work: Workspace, new: Snapshot) -> Workspace:
    """Other data takes the stage, as a step that can be undone."""
    work = saving_the_unsaved(work)
    return _tidied(work, work.with_document(work.document.with_other_data(new)))


def with_saved_data(work: Workspace, new: Snapshot, name: str, table: str = "") -> Workspace:
    """Other data takes the stage, and joins the user's datasets under this name.

    `table` says what it was read from. It replaces a dataset that was read from the same.
    """
    work, source = saving(work, new, name, table)
    return with_other_data(work, replace(new, source=source))


def with_edit(work: Workspace, data: Dataset, extent: Extent | None = None) -> Workspace:
    """A change by hand, as a step that can be undone."""
    if data == work.project.data:
        return work
    work, source = _saving_the_edit(work, data, extent)
    return work.with_document(work.document.edited(Snapshot(data, None, extent, source)))


def saving(work: Workspace, new: Snapshot, name: str, table: str = "") -> tuple[Workspace, Source]:
    """With this data among the user's datasets, once; and its source, which says where."""
    source = replace(new.source, name=name, unsaved=False)
    if new.recipe or not len(new.data):
        return work, source
    if not can_be_kept(new.data):
        words = "This table is too large for the browser to keep. A reload will close it."
        return work.with_notice(words), source
    if key := work.datasets.holding(new.data):
        return work, replace(source, own=key)
    if table and (key := work.datasets.read_from(table)):
        return work.with_dataset(key, new.data, new.extent, table), replace(source, own=key)
    work, key = work.with_new_dataset(name, new.data, new.extent, table)
    return work, replace(source, own=key)


def saving_the_unsaved(work: Workspace) -> Workspace:
    """At the latest, such points are saved just before they leave the stage."""
    document = work.document
    if not document.source.unsaved:
        return work
    work, source = saving(work, document.snapshot, document.source.name)
    return work.with_document(replace(document, source=source))


def _saving_the_edit(
    work: Workspace, data: Dataset, extent: Extent | None
) -> tuple[Workspace, Source]:
    """An edit goes to the dataset that holds the points on show, or else starts a new one."""
    before, upload = work.document, work.document.source.upload
    if not len(data):  # Clearing leaves the user's dataset as it was.
        return work, Source("edit", upload=upload)
    if key := work.own_dataset:
        source = Source("edit", key, work.data_name, upload=upload)
        return work.with_dataset(key, data, extent), source
    has_name = before.project.recipe or (before.source.name and len(before.project.data))
    name = work.data_name if has_name else UNNAMED
    if not name.startswith(UNNAMED):
        name = f"{UNNAMED} ({name})"
    work, key = work.with_new_dataset(name, data, extent)
    return work, Source("first_edit", key, work.datasets.by_id[key].name, upload=upload)


def _unsaving_the_edit(work: Workspace) -> Workspace:
    """The user's dataset follows Undo. One that a first edit started goes, unless it was named."""
    source, before, key = work.document.source, work.document.undo[-1], work.own_dataset
    if key is None or key != source.own:
        return work
    if source.made_by == "edit":
        return work.with_dataset(key, before.data, before.extent)
    if source.made_by == "first_edit" and work.datasets.by_id[key].name == source.name:
        return work.without_dataset(key)
    return work


def _going_to_other_data(before: Workspace, after: Workspace) -> Workspace:
    """Undo or Redo has crossed from one dataset to another.

    If both are columns of one table, the user has one dataset for them, and it follows.
    """
    key, now = before.own_dataset, after.document.snapshot
    table = before.datasets.by_id[key].source if key else ""
    if key and table and key == now.source.own and not after.own_dataset:
        after = after.with_dataset(key, now.data, now.extent, table)
    return _tidied(before, after)


def _tidied(before: Workspace, after: Workspace) -> Workspace:
    """Other data is on show. The pen, and rows to classify that it cannot take, are put away.

    A step was chosen in the old data's run, and would show the new one's before it has learned.
    """
    if after.project.data != before.project.data:
        after = after.at_usual_step()
    rows = before.document.new_rows
    if rows and not new_rows.still_suit(before, after.project.data):
        after = after.with_document(replace(after.document, new_rows=None))
        after = after.with_notice(f"{rows.name} was closed, since this data lacks its columns.")
    return after.with_look_tool()
