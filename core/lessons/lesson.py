"""Lessons are TOML files: a question, a live set-up, and perhaps a goal. See docs/lessons.md."""

import os
import tomllib
from pathlib import Path
from typing import Any, Self

from pydantic import Field, PrivateAttr, ValidationError, ValidationInfo, model_validator

from ..errors import InputError
from ..project.links import from_link
from ..project.project import Project
from .claims import DATA, Claim, Goal, Strict
from .table import DataFile

VERSION = 1
LESSON_FOLDER = Path(__file__).parents[2] / "lessons"


class Lesson(Strict):
    name: str  # The file's, without ".toml".
    title: str
    question: str
    choices: list[str] = Field([], min_length=2)  # With none, the question is open.
    answer: int | None = Field(None, ge=1)  # Counted from 1.
    link: str = ""
    data: DataFile | None = None  # In place of the link's.
    task: str
    explanation: str
    claims: tuple[Claim, ...] = ()
    goal: Goal | None = None
    _project: Project = PrivateAttr()

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        if (self.choices or self.answer) and not 1 <= (self.answer or 0) <= len(self.choices):
            raise ValueError("answer must be the number of one of the choices")
        project = from_link(self.link).replace(lesson=self.name)
        if self.data:
            project = project.replace(data=self.data.read(info.context or Path()), recipe=None)
        self._project = project
        return self

    def project(self) -> Project:
        """The set-up that the lesson opens."""
        return self._project

    def solution(self) -> Project:
        """The work that its author says meets the goal."""
        if not (self.goal and self.goal.solution):
            raise InputError(f"The lesson {self.name} gives no solution.")
        solved = from_link(self.goal.solution).replace(lesson=self.name)
        if self.data and DATA not in self.goal.unlocked:
            return solved.replace(data=self._project.data, recipe=None)
        return solved

    @property
    def right_choice(self) -> str | None:
        return self.choices[self.answer - 1] if self.answer else None


def read_lesson(path: Path) -> Lesson:
    """The lesson in a file, or `InputError`."""
    try:
        content: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"It is not valid TOML in UTF-8: {error}") from None
    if (version := content.pop("version", VERSION)) != VERSION:
        raise InputError(
            f"It has format version {version!r:.20}, and this release reads version {VERSION}."
        )
    try:
        return Lesson.model_validate({**content, "name": path.stem}, context=path.parent)
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        fault = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{where}: {fault}" if where else fault) from None


def load_lessons() -> tuple[list[Lesson], list[str]]:
    """The built-in lessons, then those in $BOUNDARY_LAB_LESSONS; and why any file was left out."""
    folders = [LESSON_FOLDER, *map(Path, filter(None, [os.environ.get("BOUNDARY_LAB_LESSONS")]))]
    lessons, faults = {}, []
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            lessons[path.stem] = read_lesson(path)
        except InputError as error:
            faults.append(f"{path.name} was left out. {error}")
    return list(lessons.values()), faults
