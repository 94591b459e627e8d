"""What runs in the visitor's browser. web/hosts/site/worker.js carries its messages."""

import json
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from importlib import invalidate_caches
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from core import load_project
from core.progress import Progress
from core.project.project import Page

from ...scenes.packing import Json
from ...workspace.calls import Call
from ...workspace.host import Host, Unreachable
from ...workspace.prose import use_rendered
from ...workspace.session import Session

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

OPENING = "opening.json"  # The project file that the bare address starts with.
LESSONS = "lessons.json"
THUMBNAILS = "thumbnails.json"
PAGES: tuple[Page, ...] = ("playground", "compare")

T = TypeVar("T")


class SiteHost(Host):
    def __init__(
        self,
        lessons: Sequence[Json],
        begin: Callable[[str], None] = lambda _: None,
        thumbnails: dict[str, str] | None = None,
    ) -> None:
        """`begin` is told the name of each piece of long work."""
        super().__init__()
        self._packed, self._begin, self._thumbnails = lessons, begin, thumbnails
        self.pages = (*PAGES, "lessons") if lessons else PAGES

    def result(self, call: Call[T], label: str) -> T:
        self._begin(label)
        return super().result(call, label)

    def example_thumbnails(self) -> dict[str, str]:
        return self._thumbnails or super().example_thumbnails()

    def lessons(self) -> tuple[Sequence["Lesson"], Sequence[str]]:
        return self._lessons, ()

    @cached_property
    def _lessons(self) -> list["Lesson"]:
        from core.lessons.lesson import Lesson  # Only a visitor who takes a lesson waits for it.

        lessons = []
        for packed in self._packed:
            fields = dict(packed)
            use_rendered(fields.pop("prose"))
            lessons.append(Lesson.model_validate(fields))
        return lessons


class OnDemand:
    """An import hook for the modules that a first visit does without, such as the table reader."""

    def __init__(self, modules: Sequence[str], fetch: Callable[[str], str]) -> None:
        """`fetch` unpacks a module's archive. It returns nothing, or what went wrong."""
        self._absent, self._fetch = set(modules), fetch

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._absent:
            if fault := self._fetch(name):
                raise Unreachable(f"{fault} Check the connection, and try again.")
            self._absent.remove(name)
            invalidate_caches()


def fetch_on_demand(modules: Sequence[str], fetch: Callable[[str], str]) -> None:
    sys.meta_path.insert(0, OnDemand(modules, fetch))


def start(begin: Callable[[str], None] = lambda _: None) -> Callable[[str, Progress], bytes]:
    """A function from a request to its answer."""
    lessons, thumbnails = (json.loads(Path(name).read_bytes()) for name in (LESSONS, THUMBNAILS))
    host = SiteHost(lessons, begin, thumbnails)
    session = Session(host, load_project(Path(OPENING).read_bytes()))

    def respond(request: str, progress: Progress) -> bytes:
        host.progress = progress
        session.receive(json.loads(request))
        return session.answer()

    return respond
