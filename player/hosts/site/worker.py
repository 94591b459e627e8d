"""What runs in the visitor's browser. web/hosts/site/worker.js carries its messages."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from core import load_project
from core.progress import Progress
from core.project.project import Page

from ...scenes.packing import Json
from ...workspace.host import Host
from ...workspace.session import Session

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

OPENING = "opening.json"  # The project file that the bare address starts with.
LESSONS = "lessons.json"
PAGES: tuple[Page, ...] = ("playground", "compare")


class SiteHost(Host):
    has_pandas = False

    def __init__(self, lessons: Sequence[Json]) -> None:
        super().__init__()
        self._packed = lessons
        self.pages = (*PAGES, "lessons") if lessons else PAGES

    def lessons(self) -> tuple[Sequence["Lesson"], Sequence[str]]:
        return self._lessons, ()

    @cached_property
    def _lessons(self) -> list["Lesson"]:
        from core.lessons.lesson import Lesson  # Only a visitor who takes a lesson waits for it.

        return [Lesson.model_validate(lesson) for lesson in self._packed]


def start() -> Callable[[str, Progress], bytes]:
    """A function from a request to its answer."""
    host = SiteHost(json.loads(Path(LESSONS).read_bytes()))
    session = Session(host, load_project(Path(OPENING).read_bytes()))

    def respond(request: str, progress: Progress) -> bytes:
        host.progress = progress
        session.receive(json.loads(request))
        return session.answer()

    return respond
