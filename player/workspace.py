"""One user's work: the project, its undo history and their own datasets. Every host keeps one."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core import Dataset, Project, Recipe
from core.data.catalog import DATASETS
from core.project.extent import Box
from core.project.links import opening_project
from core.project.options import View
from core.project.project import Page
from core.validation import Validated

from .notes import Notes
from .shelf import UNNAMED, Shelf

UNDO_STEPS = 100
UNDO_POINTS = 400_000

# The sections of a project that hold what a user has typed or tuned, and what to call them.
OWN_SECTIONS = {
    "settings": "settings",
    "calculator": "Calculator entries",
    "compare": "compared panels",
}
# The choices in the player that refer to places on the stage, and to classes.
_OF_PLACES = ("zoom", "probe", "point", "segment")
_OF_CLASSES = ("classifier", "boundary", "hand", "scale")


class Snapshot(NamedTuple):
    """The data and where it came from: what undo brings back."""

    data: Dataset
    recipe: Recipe | None = None
    frame: Box | None = None
    own: str | None = None  # Its id on the shelf.
    origin: dict[str, Any] | None = None  # A host's note of how it was read from a file.


@dataclass
class Workspace:
    project: Project
    notices: list[str] = field(default_factory=list)
    undo: list[Snapshot] = field(default_factory=list)
    redo: list[Snapshot] = field(default_factory=list)
    shelf: Shelf = field(default_factory=Shelf)
    notes: Notes = field(default_factory=Notes)
    own: str | None = None
    origin: dict[str, Any] | None = None
    # The user's own sections, while a lesson or a demonstration stands in their place.
    aside: dict[str, Validated] = field(default_factory=dict)
    # How often each has been set from outside the player, which must then follow.
    moves: dict[str, int] = field(default_factory=lambda: {"step": 0, "view": 0})
    seq: int = 0  # The last of the browser's numbered edits that has been applied.
    _opened: Project = field(default_factory=Project)  # What was last shown to the user.

    @property
    def snapshot(self) -> Snapshot:
        project = self.project
        return Snapshot(project.data, project.recipe, project.frame, self.own, self.origin)

    def change(self, section: str, **changes: Any) -> None:
        """Change some fields of the settings, or of one page's options."""
        self.project = self.project.with_options(section, **changes)
        if section == "view":
            self.moves["view"] += 1

    def seek(self, step: int | None) -> None:
        self.project = self.project.replace(step=step)
        self.moves["step"] += 1

    def go_to(self, page: Page) -> None:
        self.project = self.project.replace(page=page)

    def edit_data(self, data: Dataset, frame: Box | None = None) -> None:
        """A change by hand. The first to an example starts a new dataset on the shelf."""
        if data == self.project.data:
            return
        # Cleared data leaves the shelf as it was, and whatever is drawn next is something new.
        own, recipe = self.own if len(data) else None, self.project.recipe
        if len(data) and not own:
            name = f"{UNNAMED} ({DATASETS[recipe.name].label})" if recipe else UNNAMED
            own = self.shelf.add(name, data, frame)
        self._advance(Snapshot(data, None, frame, own, self.origin))

    def replace_data(self, new: Snapshot, name: str = "") -> None:
        """Other data takes the stage. With a name, it is the user's and goes on the shelf."""
        old = self.snapshot
        if len(old.data) and not (old.own or old.recipe or self.project.lesson):
            self.own = self.shelf.add("From a link", old.data, old.frame)
        if name and len(new.data) and not (new.own or new.recipe):
            new = new._replace(own=self.shelf.add(name, new.data, new.frame))
        self._advance(new)

    def use_example(self, recipe: Recipe) -> None:
        self.replace_data(Snapshot(recipe.make(), recipe))

    def travel(self, forward: bool) -> None:
        """Undo, or redo."""
        source, target = (self.redo, self.undo) if forward else (self.undo, self.redo)
        if source:
            target.append(self.snapshot)
            self._show(source.pop())

    def open(self, project: Project, name: str = "") -> None:
        """Take over a lesson, a demonstration, or a saved project, whose data `name` shelves.

        Whatever of the user's own it replaces is set aside, until `take_back`.
        """
        not_theirs = (project, self._opened, Project(), opening_project())
        for section in OWN_SECTIONS:
            mine = _content(self.project, section)
            if all(mine != _content(other, section) for other in not_theirs):
                self.aside.setdefault(section, getattr(self.project, section))
        if project.data != self.project.data:
            self.replace_data(Snapshot(project.data, project.recipe, project.frame), name)
        changed = [s for s in OWN_SECTIONS if _content(project, s) != _content(self.project, s)]
        self._opened = self._opened.replace(**{s: getattr(project, s) for s in changed})
        self.project = project
        self.moves = {part: count + 1 for part, count in self.moves.items()}

    def open_lesson(self, lesson: Project) -> None:
        """A lesson leaves alone the options of the pages that it does not use."""
        mine, usual = self.project.sections(), Project().sections()
        used = {"settings", "view", "calculator" if lesson.page == "step" else lesson.page}
        kept = {s: mine[s] for s in set(mine) - used if getattr(lesson, s) == usual[s]}
        if lesson.calculator.tab != "calculator":
            kept["calculator"] = mine["calculator"].replace(tab=lesson.calculator.tab)
        self.open(lesson.replace(**kept))

    def take_back(self) -> None:
        """Bring back what was set aside. Any lesson closes, and its settings go with it."""
        tab = self.project.calculator.tab
        usual = {"settings": opening_project().settings} if self.project.lesson else {}
        self.project = self.project.replace(lesson="", **usual | self.aside)
        self.change("calculator", tab=tab)
        self.aside = {}

    def _advance(self, new: Snapshot) -> None:
        if new.data != self.project.data:
            self.undo, self.redo = [*self.undo[1 - UNDO_STEPS :], self.snapshot], []
            while len(self.undo) > 1 and sum(len(old.data) for old in self.undo) > UNDO_POINTS:
                del self.undo[0]
        self._show(new)

    def _show(self, new: Snapshot) -> None:
        before = self.project
        self.project = before.replace(data=new.data, recipe=new.recipe, frame=new.frame)
        self.own, self.origin = new.own, new.origin
        if new.own:
            self.shelf.put(new.own, new.data, new.frame)
        # Places, rows and classifiers that were picked on other data mean nothing on this.
        if self.project.extent != before.extent:
            self.change("view", **_unset(*_OF_PLACES, *_OF_CLASSES))
        elif new.data.n_classes != before.data.n_classes:
            self.change("view", **_unset(*_OF_CLASSES))


def _unset(*choices: str) -> dict[str, Any]:
    return {name: getattr(View, name) for name in choices}


def _content(project: Project, section: str) -> dict[str, Any]:
    """A section, apart from which tab and which update its page is showing."""
    return getattr(project, section).as_dict() | {"tab": None, "step": None}
