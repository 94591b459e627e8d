"""One user's work, with its undo history. Every host keeps one."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core import Dataset, Project, Recipe
from core.project.extent import Box

UNDO_STEPS = 100
UNDO_POINTS = 400_000


class Snapshot(NamedTuple):
    data: Dataset
    recipe: Recipe | None
    frame: Box | None


@dataclass
class Workspace:
    project: Project
    notices: list[str] = field(default_factory=list)
    # The latest drawn or uploaded data, which stays in the menu while an example is on show.
    own: Snapshot | None = None
    undo: list[Snapshot] = field(default_factory=list)
    redo: list[Snapshot] = field(default_factory=list)
    epoch: int = 0  # Rises when the step or the view is moved from outside the player.

    def change(self, section: str, **changes: Any) -> None:
        """Change some fields of the settings, or of one page's options."""
        self.project = self.project.with_options(section, **changes)
        if section == "view":
            self.epoch += 1

    def seek(self, step: int | None) -> None:
        self.project = self.project.replace(step=step)
        self.epoch += 1

    def set_data(
        self, data: Dataset, recipe: Recipe | None = None, frame: Box | None = None
    ) -> None:
        """Replace the data, in a way that can be undone."""
        if data != self.project.data:
            self.undo = [*self.undo[1 - UNDO_STEPS :], self._snapshot()]
            while len(self.undo) > 1 and sum(len(old.data) for old in self.undo) > UNDO_POINTS:
                del self.undo[0]
            self.redo = []
            self._restore(Snapshot(data, recipe, frame))

    def edit_data(self, data: Dataset) -> None:
        self.set_data(data)

    def use_example(self, recipe: Recipe) -> None:
        self.set_data(recipe.make(), recipe)

    def travel(self, forward: bool) -> None:
        """Undo, or redo."""
        source, target = (self.redo, self.undo) if forward else (self.undo, self.redo)
        if source:
            target.append(self._snapshot())
            self._restore(source.pop())

    def open(self, project: Project) -> None:
        """Take over a whole project. Undo brings the old data back."""
        self.set_data(project.data, project.recipe, project.frame)
        self.project = project
        self.epoch += 1

    def _snapshot(self) -> Snapshot:
        return Snapshot(self.project.data, self.project.recipe, self.project.frame)

    def _restore(self, snapshot: Snapshot) -> None:
        for candidate in (self._snapshot(), snapshot):
            if candidate.recipe is None and len(candidate.data):
                self.own = candidate
        self.project = self.project.replace(**snapshot._asdict())
