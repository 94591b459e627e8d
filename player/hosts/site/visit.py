"""What runs in the visitor's browser: the playground, and the work that their tab keeps.

web/hosts/site/keeper.js describes what this adds to the report and the message.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from core import InputError, Project, dump_project, load_project
from core.progress import Progress
from core.project import links
from core.project.file import is_project_file

from ...scenes.packing import Json
from ...workspace import Workspace
from .. import reports
from ..address import open_link
from ..playground import Playground

OPENING = "opening.json"  # The project file that the bare address starts with.


class Visit(Playground):
    def __init__(self, opening: Project) -> None:
        super().__init__(Workspace(opening))
        self.held: set[str] = set()  # The attachments that the browser has.
        self.download: Json | None = None  # A file for the next message to take along.

    def receive(self, report: Json) -> None:
        if kept := report.get("kept"):
            self._begin(kept)
        self.held = set(report["held"])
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
            case _:
                super().apply(edit)
        self.work.go_to("playground")

    def message(self) -> Json:
        download, self.download = self.download, None
        return super().message() | reports.to_store(self.work, self.held) | {"download": download}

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
        self.work.open(project, name)
        if project.page != "playground":
            raise InputError(
                "This project was saved on a page that needs the full app. "
                "Here are its data and settings in the Playground."
            )


def start() -> Callable[[str, Progress], tuple[str, bytes | None]]:
    """For the worker: a function from a report to the message, and the scene if it is new."""
    visit, last = Visit(load_project(Path(OPENING).read_bytes())), b""

    def respond(report: str, progress: Progress) -> tuple[str, bytes | None]:
        nonlocal last
        visit.receive(json.loads(report))
        message, scene = visit.answer(progress)
        new, last = scene is not last, scene
        return json.dumps(message), scene if new else None

    return respond
