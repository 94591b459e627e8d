"""The one way in which a workspace changes: `apply(workspace, action)`."""

from dataclasses import replace
from typing import Any

from core import InputError

# Importing these registers their actions.
from .actions import edits, presenting, settings, storage, view  # noqa: F401
from .actions.action import Action, action
from .actions.start_here import with_chapter_checked
from .actions.tables import with_axes_refitted
from .describe.state import all_fields
from .effects import Effect
from .work import Workspace


@action("control")
class SetControl(Action):
    """A new value for one of the controls that `describe` gave. None presses a button."""

    name: str
    value: Any

    def apply(self, work: Workspace) -> Workspace:
        for field in all_fields(work):
            if field.name == self.name:
                return field.action_for(self.value).apply(work)
        raise InputError("A choice came after its control had gone, so it was left out.")


def apply(work: Workspace, action: Action) -> tuple[Workspace, tuple[Effect, ...]]:
    """The workspace after an action, and what the browser is to do about it.

    Raises `InputError` to refuse the action, or `Pending` if it must wait for long work. Any other
    exception is a bug.
    """
    return taking_effects(with_chapter_checked(with_axes_refitted(action.apply(work), work)))


def taking_effects(work: Workspace) -> tuple[Workspace, tuple[Effect, ...]]:
    if not (effects := (*work.records.writes, *work.effects)):
        return work, ()
    return replace(work, records=replace(work.records, writes=()), effects=()), effects
