"""Where the user looks: the page, the step, the choices inside the player, and Present."""

from dataclasses import fields, replace
from typing import Any

from core import InputError
from core.project.options import View
from core.project.project import Page
from core.typed import read_number

from ..cross_validation import subject
from ..work import Presentation, Workspace
from .action import Action, action

_MOST_ENLARGEMENT = 3


@action("page")
class GoToPage(Action):
    page: Page

    def apply(self, work: Workspace) -> Workspace:
        arriving = self.page == "step" and work.page != "step"
        work = work.on_page(self.page)
        if arriving and work.page == "step" and work.project.step is None:
            return work.at_usual_step()
        return work


@action()
class ShowTrained(Action):
    """The Playground at the end of its run, wherever the player was left."""

    def apply(self, work: Workspace) -> Workspace:
        return work.on_page("playground").moved_to(None)


@action("seek")
class Seek(Action):
    """The player has moved. None is the last step."""

    step: int | None

    def apply(self, work: Workspace) -> Workspace:
        return work.with_step(self.step)


@action("view")
class ChangeView(Action):
    values: dict[str, Any]

    def __post_init__(self) -> None:
        if not set(self.values) <= {field.name for field in fields(View)}:
            raise ValueError("The view has no such choice.")

    def apply(self, work: Workspace) -> Workspace:
        return work.with_options("view", **self.values)


@action("fit")
class FitStage(Action):
    def apply(self, work: Workspace) -> Workspace:
        return work.with_document(work.document.with_project(frame=None))


@action("probe")
class TypeProbe(Action):
    x: str
    y: str

    def apply(self, work: Workspace) -> Workspace:
        place = read_number(self.x, "The probe's x"), read_number(self.y, "The probe's y")
        return work.with_options("view", probe=place)


@action("pick")
class PickPoint(Action):
    number: str  # As it was typed, counted from 1.

    def apply(self, work: Workspace) -> Workspace:
        count = len(work.project.data)
        number = read_number(self.number, "The point's number", whole=True)
        if not 1 <= number <= count:
            raise InputError(f"The points are numbered from 1 to {count:,}.")
        return work.with_options("view", point=int(number) - 1, probe=None)


@action("segment")
class TypeSegment(Action):
    ends: tuple[tuple[str, str], ...]  # For each coordinate, its name and what was typed.

    def apply(self, work: Workspace) -> Workspace:
        segment = [read_number(text, name) for name, text in self.ends]
        return work.with_options("view", segment=segment)


@action("present")
class Present(Action):
    enlargement: float  # The screen's size against a laptop's. 0 leaves Present.

    def apply(self, work: Workspace) -> Workspace:
        if not self.enlargement > 0:
            return replace(work, presentation=None)
        lecture = work.presentation.lecture if work.presentation else ""
        enlargement = min(self.enlargement, _MOST_ENLARGEMENT)
        return replace(work, presentation=Presentation(enlargement, lecture))


@action()
class CrossValidate(Action):
    """The work is left to the description, so that a later change need not wait for it."""

    def apply(self, work: Workspace) -> Workspace:
        return replace(work, cross_validating=subject(work))
