"""A lecture and its file. docs/formats.md describes it."""

import json
import re
from collections.abc import Sized
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import pydantic

from ..controls import Control
from ..errors import InputError
from ..phrases import quoted
from ..project.file import bounded_json
from ..project.links import from_link, points_fit, to_link
from ..project.migrations import Json, migrated
from ..project.project import Project
from ..typed import read_number
from ..validation import Instance, Validated
from .steps import at_step, usual_steps

FORMAT = "boundary-lab-lecture"
VERSION = 2
LECTURE_FOLDER = Path(__file__).parents[2] / "lectures"

MAX_STOPS = 60
MAX_STEPS_A_STOP = 40
MAX_TITLE, MAX_NOTE = 100, 400
MAX_BYTES = 2_000_000  # A browser keeps the lecture in its few megabytes of local storage.
MAX_POINTS_BYTES = 20_000_000  # The points of all its stops, once unpacked.

_Title = Annotated[str, pydantic.Field(max_length=MAX_TITLE), Control("The title")]


@dataclass(frozen=True)
class Stop(Validated):
    title: _Title = ""
    note: Annotated[str, pydantic.Field(max_length=MAX_NOTE), Control("The note")] = ""
    link: Annotated[str, Control("The link")] = ""
    # Where a clicker goes on to from the link's own step: see `steps.py`.
    steps: Annotated[tuple[int, ...], Control("The steps")] = ()
    # With an answer, the note is a question, and the first click reveals it.
    answer: Annotated[str, pydantic.Field(max_length=MAX_NOTE), Control("The answer")] = ""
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
    stops: tuple[Instance[Stop], ...] = ()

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
        changed = self.replace(stops=(*self.stops[:start], *stops, *self.stops[end:]))
        if len(changed.stops) > len(self.stops):  # So that its file will open again.
            changed.check_points()
        return changed

    def check_points(self) -> None:
        """Raise `InputError` if its stops would take too long to open, without opening any."""
        if not points_fit((stop.link for stop in self.stops), MAX_POINTS_BYTES):
            raise InputError(
                f"A lecture's points can take at most {MAX_POINTS_BYTES / 1e6:g} MB, once "
                "unpacked. Use a sample of the data, or split the lecture in two."
            )

    def as_json(self) -> dict[str, Any]:
        stops = [stop.as_dict() for stop in self.stops]
        return {"format": FORMAT, "version": VERSION, "title": self.title, "stops": stops}

    @classmethod
    def from_json(cls, content: Any) -> "Lecture":
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError(_NOT_A_LECTURE)
        content = migrated(content, VERSION, _MIGRATIONS, "lecture")
        stops, known = content.get("stops"), set(Stop().as_dict())
        if not isinstance(stops, list) or not all(
            isinstance(stop, dict) and known.issuperset(stop) for stop in stops
        ):
            raise InputError(
                "This lecture is damaged: each stop should have a title, note, link and steps."
            )
        listed = tuple(Stop(**stop) for stop in stops[: MAX_STOPS + 1])
        return cls(content.get("title", cls.title), listed)


def _from_version_1(content: Json) -> Json:
    """Version 2 only added to it: a stop's `answer` and `words_only`, which have defaults."""
    return content


_MIGRATIONS = {1: _from_version_1}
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
    lecture.check_points()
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
