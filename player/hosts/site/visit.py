"""What runs in the visitor's browser: the playground, and the work that their tab keeps.

web/hosts/site/keeper.js describes what this adds to the report and the message.
"""

import json
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from core import Dataset, InputError, Project, Run, Settings, dump_project, load_project, train
from core.phrases import listed
from core.progress import Progress
from core.project import links
from core.project.file import is_project_file
from core.project.project import usable_settings

from ...scenes.packing import Json
from ...workspace import OWN_SECTIONS, Workspace
from .. import reports
from ..address import open_link
from ..playground import Playground

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

    from .course import Course

OPENING = "opening.json"  # The project file that the bare address starts with.
LESSONS = "lessons.json"  # Each as `course.pack` gives it.


class Visit(Playground):
    def __init__(self, opening: Project, lessons: Sequence[Json] = ()) -> None:
        super().__init__(Workspace(opening))
        self._packed_lessons = lessons
        self._train_other = lru_cache(8)(train)  # A lesson's claim may be about other settings.
        self.reading: str | None = None  # The lesson whose question is on show; "" for any.
        self.held: set[str] = set()  # The attachments that the browser has.
        self.download: Json | None = None  # A file for the next message to take along.

    def receive(self, report: Json) -> None:
        if kept := report.get("kept"):
            self._begin(kept)
        self.held = set(report["held"])
        self.reading = report["reading"]
        reports.take_stores(self.work, report)
        if "edits" in report:  # With a link, nothing is on show until the first answer.
            super().receive(report)

    def apply(self, edit: dict[str, Any]) -> None:
        match edit["kind"]:
            case "file":
                self._open_file(edit["file"], edit["text"])
            case "save":
                text = dump_project(self.work.project).decode()
                self.download = {"name": "boundary_lab_project.json", "text": text}
            case "lesson":
                self._course.act(edit["act"], edit["lesson"], edit["text"])
            case "answers":
                text = self._course.answers(self.address.rpartition("/")[0] + "/")
                self.download = {"name": "boundary_lab_answers.html", "text": text}
            case "take_back":
                self.work.take_back()
            case "keep_these":
                self.work.aside.clear()
            case _:
                super().apply(edit)
        self.work.go_to("playground")

    def message(self) -> Json:
        work, download, self.download = self.work, self.download, None
        bar = self._course.bar(self._train) if work.project.lesson else None
        return super().message() | {
            "lesson": bar,
            "reader": None if self.reading is None else self._course.reader(self.reading),
            "aside": "" if bar else listed([OWN_SECTIONS[section] for section in work.aside]),
            "download": download,
            **reports.to_store(work, self.held),
        }

    @property
    def locked(self) -> tuple[str, ...]:
        return self._course.locked if self.work.project.lesson else ()

    @cached_property
    def _lessons(self) -> list["Lesson"]:
        from .course import unpack  # A visitor who takes no lesson does not wait for them to load.

        return [unpack(lesson) for lesson in self._packed_lessons]

    @property
    def _course(self) -> "Course":
        from .course import Course

        return Course(self._lessons, self.work)

    def _train(self, data: Dataset, settings: Settings) -> Run:
        project, run = self.work.project, self.outcome().run
        if run and (data, settings) == (project.data, usable_settings(data, project.settings)[0]):
            return run
        return self._train_other(data, settings)

    def _begin(self, kept: Json) -> None:
        """From the tab's record if it can be read, and otherwise from the address."""
        self.address, _, query = kept["address"].partition("?")
        attachments, opening = kept["attachments"], self.work.project
        try:
            reports.restore(self.work, kept["record"], attachments)
        except reports.UNREADABLE:
            parameters = dict(parse_qsl(query))
            bare = links.is_bare(parameters)
            self.work = Workspace(*(opening, []) if bare else open_link(parameters, attachments))
        self.work.seq, self.work.moves = kept["seq"], kept["moves"]

    def _open_file(self, name: str, text: str) -> None:
        raw = text.encode(errors="replace")
        if not is_project_file(raw):
            raise InputError(
                f"{name} is not a project file, and reading a table needs the full app. Upload it "
                "there, save a project file under “Share and export”, and open that here."
            )
        project = load_project(raw)
        self.work.open(project.replace(page="playground"), name)
        if project.page != "playground":
            raise InputError(
                "This project was saved on a page that needs the full app. "
                "Here are its data and settings in the Playground."
            )


def start() -> Callable[[str, Progress], tuple[str, bytes | None]]:
    """For the worker: a function from a report to the message, and the scene if it is new."""
    opening = load_project(Path(OPENING).read_bytes())
    visit, last = Visit(opening, json.loads(Path(LESSONS).read_bytes())), b""

    def respond(report: str, progress: Progress) -> tuple[str, bytes | None]:
        nonlocal last
        visit.receive(json.loads(report))
        message, scene = visit.answer(progress)
        new, last = scene is not last, scene
        return json.dumps(message), scene if new else None

    return respond
