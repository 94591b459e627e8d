"""One visitor's work. Callbacks change it, before the page runs; pages only read it."""

import secrets
import threading
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Dataset, Project, Recipe
from core.options import Box
from core.project import Page

from .upload import Upload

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
    upload: Upload | None = None
    # The latest drawn or uploaded data, which stays in the menu while an example is on show.
    own: Snapshot | None = None
    undo: list[Snapshot] = field(default_factory=list)
    redo: list[Snapshot] = field(default_factory=list)
    next_page: Page | None = None  # Where the next rerun should go.
    progress_slot: DeltaGenerator = field(init=False)  # Placed anew by every rerun.

    # For the browser: see ui/web/bridge.js.
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    epoch: int = 0
    seq: int = 0
    heard: float = 0  # When the browser sent the last report that was taken in.
    packed: tuple[str, str] = ("", "")  # A fingerprint, and that data as link text.
    # A rerun can start while the one that it replaces is still inside a callback.
    lock: threading.RLock = field(default_factory=threading.RLock)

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

    def travel(self, forward: bool) -> None:
        """Undo, or redo."""
        source, target = (self.redo, self.undo) if forward else (self.undo, self.redo)
        if source:
            target.append(self._snapshot())
            self._restore(source.pop())

    def open(self, project: Project) -> None:
        """Take over a whole project and go to its page. Undo brings the old data back."""
        self.set_data(project.data, project.recipe, project.frame)
        self.project = project
        self.epoch += 1
        self.go_to(project.page)

    def go_to(self, page: Page) -> None:
        self.next_page = page

    def _snapshot(self) -> Snapshot:
        return Snapshot(self.project.data, self.project.recipe, self.project.frame)

    def _restore(self, snapshot: Snapshot) -> None:
        for candidate in (self._snapshot(), snapshot):
            if candidate.recipe is None and len(candidate.data):
                self.own = candidate
        self.project = self.project.replace(**snapshot._asdict())


def started() -> bool:
    return "workspace" in st.session_state


def start(project: Project, notices: list[str]) -> None:
    st.session_state["workspace"] = Workspace(project, notices)


def current() -> Workspace:
    return st.session_state["workspace"]


def project() -> Project:
    return current().project
