"""A lecture and its file. docs/formats.md describes it."""

import json
import re
from collections.abc import Sized
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from ..controls import Control
from ..errors import InputError
from ..phrases import quoted
from ..project.file import bounded_json
from ..project.links import from_link, to_link
from ..project.project import Project
from ..typed import read_number
from ..validation import Validated
from .steps import at_step, usual_steps

FORMAT = "boundary-lab-lecture"
VERSION = 2  # A lecture that version 1 can hold is written as that.
LECTURE_FOLDER = Path(__file__).parents[2] / "lectures"

MAX_STOPS = 60
MAX_STEPS_A_STOP = 40
MAX_TITLE, MAX_NOTE = 100, 400
MAX_BYTES = 2_000_000  # A browser keeps the lecture in its few megabytes of local storage.

_NEWER = ("answer", "words_only")  # The fields of a stop that version 1 lacks.
_Title = Annotated[str, Field(max_length=MAX_TITLE), Control("The title")]


@dataclass(frozen=True)
class Stop(Validated):
    title: _Title = ""
    note: Annotated[str, Field(max_length=MAX_NOTE), Control("The note")] = ""
    link: Annotated[str, Control("The link")] = ""
    # Where a clicker goes on to from the link's own step: see `steps.py`.
    steps: Annotated[tuple[int, ...], Control("The steps")] = ()
    # Since version 2. With an answer, the note is a question, and the first click reveals it.
    answer: Annotated[str, Field(max_length=MAX_NOTE), Control("The answer")] = ""
    words_only: Annotated[bool, Control("Words only")] = False

    @property
    def clicks(self) -> int:
        """How many a clicker takes before it goes on to the next stop."""
        return bool(self.answer) + (0 if self.words_only else len(self.steps))

    @classmethod
    def of(cls, project: Project, title: str, note: str) -> "Stop":
        return cls(title, note, to_link(project.replace(lesson="")), usual_steps(project))

    def project(self) -> Project:
        """What it opens, or `InputError` if that or any of its steps is bad."""
        _check_count(self.steps)
        project = from_link(self.link)
        for step in self.steps:
            at_step(project, step)
        return project

    def with_steps(self, typed: str) -> tuple["Stop", list[str]]:
        """And why any were left out: a typo costs its own step, and not the whole list."""
        parts, project, steps, faults = re.findall(r"[^\s,;]+", typed), from_link(self.link), [], []
        _check_count(parts)
        for part in parts:
            try:
                at_step(project, step := int(read_number(part, "A step", whole=True)))
                steps.append(step)
            except InputError as error:
                faults.append(str(error))
        if faults and not steps:
            raise InputError(faults[0])
        return self.replace(steps=steps), faults


def _check_count(steps: Sized) -> None:
    if len(steps) > MAX_STEPS_A_STOP:
        raise InputError(f"A stop can go through at most {MAX_STEPS_A_STOP} steps.")


@dataclass(frozen=True)
class Lecture(Validated):
    title: _Title = "My lecture"
    stops: tuple[InstanceOf[Stop], ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.stops) > MAX_STOPS:
            raise InputError(f"A lecture can have at most {MAX_STOPS} stops. Split it in two.")
        if sum(len(stop.link) for stop in self.stops) > MAX_BYTES:
            raise InputError(
                f"A lecture can hold at most {MAX_BYTES / 1e6:g} MB of points. "
                "Use a sample of the data, or split the lecture in two."
            )

    def spliced(self, start: int, end: int, *stops: Stop) -> "Lecture":
        """With these stops in place of those from `start` up to `end`."""
        return self.replace(stops=(*self.stops[:start], *stops, *self.stops[end:]))

    def as_json(self) -> dict[str, Any]:
        stops = [
            {name: value for name, value in stop.as_dict().items() if value or name not in _NEWER}
            for stop in self.stops
        ]
        version = VERSION if any(name in stop for stop in stops for name in _NEWER) else 1
        return {"format": FORMAT, "version": version, "title": self.title, "stops": stops}

    @classmethod
    def from_json(cls, content: Any) -> "Lecture":
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError(_NOT_A_LECTURE)
        if content.get("version") not in (1, VERSION):
            raise InputError(
                f"This lecture has format version {content.get('version')!r:.20}, and this "
                f"release reads up to version {VERSION}. Update Boundary Lab to open it."
            )
        stops, known = content.get("stops"), set(Stop().as_dict())
        if not isinstance(stops, list) or not all(
            isinstance(stop, dict) and known.issuperset(stop) for stop in stops
        ):
            raise InputError(
                "This lecture is damaged: each stop should have a title, note, link and steps."
            )
        listed = tuple(Stop(**stop) for stop in stops[: MAX_STOPS + 1])
        return cls(content.get("title", cls.title), listed)


_NOT_A_LECTURE = "This is not a lecture file, or it is cut short. Choose one that was saved here."


def dump_lecture(lecture: Lecture) -> bytes:
    return json.dumps(lecture.as_json(), indent=1).encode() + b"\n"


def is_lecture_file(raw: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in raw[:200]


def load_lecture(raw: bytes) -> Lecture:
    """Open a lecture file whole, or raise `InputError`."""
    if len(raw) > 2 * MAX_BYTES:
        raise InputError(
            f"This file is too large for a lecture, which holds {MAX_BYTES / 1e6:g} MB."
        )
    lecture = Lecture.from_json(bounded_json(raw, _NOT_A_LECTURE))
    for number, stop in enumerate(lecture.stops, start=1):
        try:
            stop.project()
        except InputError as error:
            raise InputError(f"Stop {number}, {quoted(stop.title)}, is damaged. {error}") from None
    return lecture


@cache
def ready_made() -> dict[str, Lecture]:
    """The lectures that come with the app, by their files' names."""
    paths = sorted(LECTURE_FOLDER.glob("[!.]*.json"))
    return {path.stem: Lecture.from_json(json.loads(path.read_bytes())) for path in paths}
