"""Changes by hand to the points and the classes.

A class is named by its style, the number of its colour and marker. Unlike its place in the list or
its name, that stays the same whatever other edits, or an Undo, are still on their way to Python.
"""

import numpy as np

from core import Dataset, InputError
from core.data import editing
from core.project.options import View
from core.project.scale import grown_to_hold, has_one_scale

from ..work import Workspace
from .action import Action, action
from .data import with_edit

Place = tuple[float, float]


class Edit(Action):
    """The stage holds still while the user draws on it."""

    def edited(self, data: Dataset) -> Dataset:
        raise NotImplementedError

    @property
    def places(self) -> tuple[Place, ...]:
        """Where it puts points."""
        return ()

    def apply(self, work: Workspace) -> Workspace:
        project = work.project
        data, extent = self.edited(project.data), project.extent
        if has_one_scale(data, extent) and project.view.zoom == View().zoom:
            # This stage shows more than the extent, and one of another shape might not.
            extent = grown_to_hold(extent, np.reshape(self.places, (-1, 2)))
        return with_edit(work, data, extent)


@action("add")
class AddPoints(Edit):
    points: tuple[Place, ...]
    style: int

    @property
    def places(self) -> tuple[Place, ...]:
        return self.points

    def edited(self, data: Dataset) -> Dataset:
        return editing.add_points(data, self.points, _label(data, self.style))


@action("erase")
class Erase(Edit):
    path: tuple[Place, ...]
    radii: Place

    def edited(self, data: Dataset) -> Dataset:
        return editing.erase(data, self.path, self.radii)


@action("move")
class MovePoint(Edit):
    start: Place
    end: Place

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.end,)

    def edited(self, data: Dataset) -> Dataset:
        return editing.move_point(data, self.start, self.end)


@action("clear")
class Clear(Edit):
    def edited(self, data: Dataset) -> Dataset:
        return editing.clear(data)


@action("add_class")
class AddClass(Edit):
    """One of the scene's spare classes."""

    style: int
    name: str

    def edited(self, data: Dataset) -> Dataset:
        return editing.add_class(data, (self.name, self.style))


@action("rename")
class RenameClass(Edit):
    style: int
    name: str

    def edited(self, data: Dataset) -> Dataset:
        return editing.rename_class(data, _label(data, self.style), self.name)


@action("delete_class")
class DeleteClass(Edit):
    style: int

    def edited(self, data: Dataset) -> Dataset:
        return editing.delete_class(data, _label(data, self.style))


@action("merge_class")
class MergeClass(Edit):
    style: int
    into: int

    def edited(self, data: Dataset) -> Dataset:
        return editing.merge_class(data, _label(data, self.style), _label(data, self.into))


@action()
class SetPoints(Action):
    """From the Data page's grid or form. The stage then fits itself to them."""

    data: Dataset

    def apply(self, work: Workspace) -> Workspace:
        return with_edit(work, self.data)


def _label(data: Dataset, style: int) -> int:
    if style not in data.styles:
        raise InputError("That class is no longer there, so nothing was changed.")
    return data.styles.index(style)
