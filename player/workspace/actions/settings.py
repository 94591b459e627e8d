"""Changes to the settings, to Compare's panels, and to the options of the other pages."""

from dataclasses import fields, replace
from typing import Any

from numpy.typing import ArrayLike

from core import InputError, Settings
from core.learning.problem import Problem
from core.learning.training import most_steps
from core.project.project import usable_settings

from ..work import Workspace
from .action import Action, action


@action("settings")
class ChangeSettings(Action):
    values: dict[str, Any]

    def __post_init__(self) -> None:
        if not set(self.values) <= {field.name for field in fields(Settings)}:
            raise ValueError("There is no such setting.")

    def apply(self, work: Workspace) -> Workspace:
        return work.with_options("settings", **self.values)


@action()
class ChangeOptions(Action):
    """Some fields of one section of the project, such as "overfitting"."""

    section: str
    values: dict[str, Any]

    def apply(self, work: Workspace) -> Workspace:
        return work.with_options(self.section, **self.values)


@action()
class StartFrom(Action):
    """Weights of the user's own for step 0, which then comes on show."""

    weights: ArrayLike | None

    def apply(self, work: Workspace) -> Workspace:
        return work.with_options("settings", initial_weights=self.weights).moved_to(0)


@action("extend")
class TrainFurther(Action):
    """Twice the steps, or as many as the limits allow."""

    def apply(self, work: Workspace) -> Workspace:
        data = work.project.data
        settings, _ = usable_settings(data, work.project.settings)
        most = most_steps(Problem(data, settings))
        if most <= settings.steps:
            raise InputError("This run already has as many steps as the limits allow.")
        return work.with_options("settings", steps=min(max(2 * settings.steps, 10), most))


@action()
class ChoosePanel(Action):
    """The compared run that the controls are to edit. None is all of them."""

    panel: int | None

    def apply(self, work: Workspace) -> Workspace:
        return work.with_document(replace(work.document, panel=self.panel))


@action()
class ChangePanel(Action):
    panel: int
    values: dict[str, Any]

    def apply(self, work: Workspace) -> Workspace:
        panels = list(work.project.compare.panels)
        panels[self.panel] = panels[self.panel] | self.values
        return work.with_options("compare", panels=panels)


@action()
class ChangeAllPanels(Action):
    values: dict[str, Any]

    def apply(self, work: Workspace) -> Workspace:
        panels = [
            {name: value for name, value in panel.items() if name not in self.values}
            for panel in work.project.compare.panels
        ]
        return work.with_options("settings", **self.values).with_options("compare", panels=panels)
