"""Lessons are TOML files: a question, a live set-up, and perhaps a goal. See docs/lessons.md."""

import os
import tomllib
from collections.abc import Hashable, Iterable
from math import inf
from pathlib import Path
from typing import Any, Self

import pydantic
from pydantic import PrivateAttr, ValidationError, ValidationInfo, model_validator

from ..data.catalog import Recipe
from ..data.splits import TOGETHER, Split
from ..errors import InputError
from ..project.links import from_link, from_parameters, split_link, with_split_of
from ..project.project import Project
from .attempts import digest, open_work, work_digest
from .claims import Claim, Goal, Strict
from .seeding import seeded
from .table import DataFile, LessonTable

VERSION = 2  # It differs from version 1 in how a table is read and split.
LESSON_FOLDER = Path(__file__).parents[2] / "lessons"


class Lesson(Strict):
    name: str  # The file's, without ".toml".
    assignment: str = ""  # Its folder's name. The built-in lessons have none.
    homework: bool = False  # Whether its answers have been left out. See `homework.py`.
    version: int = 1
    title: str
    part: str = ""  # The title of its part of the course.
    place: float | None = pydantic.Field(None, allow_inf_nan=False)  # Lower ones come first.
    question: str
    choices: list[str] = pydantic.Field([], min_length=2)  # With none, the question is open.
    answer: int | None = pydantic.Field(None, ge=1)  # Counted from 1.
    link: str = ""
    data: DataFile | None = None  # In place of the link's.
    seeded: bool = False  # Whether each student's data is made from their ID.
    task: str
    explanation: str
    claims: tuple[Claim, ...] = ()
    goal: Goal | None = None
    _project: Project = PrivateAttr()
    _setup: str = PrivateAttr()
    _table: LessonTable | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        has_answer = (self.choices or self.answer) and not self.homework
        if has_answer and not 1 <= (self.answer or 0) <= len(self.choices):
            raise ValueError("answer must be the number of one of the choices")
        if self.data:
            stated = from_parameters(split_link(self.link)[1])[0].settings
            split = Split(stated.validation_fraction, stated.seed, stated.split)
            self._table = self.data.read(info.context or Path(), self.version, split)
            table = self._table.data
            project = open_work(self.link, table).replace(data=table, recipe=None)
        else:
            project = from_link(self.link)
        if self.seeded and len(project.data) < 10:
            raise ValueError("seeded data needs 10 points or more")
        self._project = self._split_as(self.link, project).replace(lesson=self.name)
        self._setup = digest(work_digest(self._project), self.seeded)
        return self

    def project(self, student_id: str = "") -> Project:
        """The set-up that the lesson opens. With no ID, seeded data is as the teacher wrote it."""
        if not (self.seeded and student_id):
            return self._project
        return self._split_as(self.link, seeded(self._project, student_id))

    def solution(self, student_id: str = "") -> Project:
        """The work that its author says meets the goal."""
        if not (self.goal and self.goal.solution):
            raise InputError(f"The lesson {self.name} gives no solution.")
        solved = open_work(self.goal.solution, self._project.data).replace(lesson=self.name)
        # A link that names no data opens the default example, but here it means the table.
        names_no_data = bool(self.data) and solved.recipe == Recipe()
        on_lessons_data = self.goal.locks_data or names_no_data or solved.data == self._project.data
        if (self.data or self.seeded) and on_lessons_data:
            start = self.project(student_id)
            solved = solved.replace(data=start.data, recipe=start.recipe)
        return self._split_as(self.goal.solution, solved)

    def _split_as(self, link: str, project: Project) -> Project:
        """If the link names no split, version 1 keeps the one that its hand-ins are marked on."""
        parameters = split_link(link)[1]
        if self.version == 1 or "split" in parameters:
            return with_split_of(parameters, project)
        return project.with_options("settings", split=TOGETHER)

    @property
    def table(self) -> LessonTable | None:
        return self._table

    @property
    def setup(self) -> str:
        """A digest of the data and the settings that it opens."""
        return self._setup

    @property
    def key(self) -> str:
        """Tells it from another assignment's lesson of the same name, and holds no answer."""
        return digest(self.question.split(), sorted(self.choices), self.setup)

    @property
    def cache_key(self) -> Hashable:
        """Its fields, and the points in the file that they may name."""
        return self.model_dump_json(), self._project.data.cache_key

    @property
    def right_choice(self) -> str | None:
        return self.choices[self.answer - 1] if self.answer else None


def read_lesson(path: Path) -> Lesson:
    """The lesson in a file, or `InputError`."""
    try:
        content: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"It is not valid TOML in UTF-8: {error}") from None
    if (version := content.get("version", 1)) not in (1, VERSION):
        raise InputError(
            f"It has format version {version!r:.20}, and this release reads up to {VERSION}."
        )
    folder = path.parent.resolve()
    assignment = "" if folder == LESSON_FOLDER.resolve() else folder.name
    content |= {"name": path.stem, "assignment": assignment, "homework": False}
    try:
        return Lesson.model_validate(content, context=path.parent)
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        fault = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{where}: {fault}" if where else fault) from None


def in_course_order(lessons: Iterable[Lesson]) -> list[Lesson]:
    """By place, and then as given. Each part stays together, where its first lesson comes."""
    placed = sorted(lessons, key=lambda lesson: inf if lesson.place is None else lesson.place)
    parts = [lesson.part for lesson in placed]
    return sorted(placed, key=lambda lesson: parts.index(lesson.part))


def read_lessons(folder: Path) -> list[Lesson]:
    """All of a teacher's folder, or `InputError`."""
    lessons = []
    for path in sorted(folder.glob("[!.]*.toml")):
        try:
            lessons.append(read_lesson(path))
        except InputError as error:
            raise InputError(f"{path.name} cannot be used. {error}") from None
    if not lessons:
        raise InputError(f"{folder} has no lesson (a .toml file).")
    return in_course_order(lessons)


def load_lessons() -> tuple[list[Lesson], list[str]]:
    """The built-in lessons with those in $BOUNDARY_LAB_LESSONS; and why any file was left out."""
    folders = [LESSON_FOLDER, *map(Path, filter(None, [os.environ.get("BOUNDARY_LAB_LESSONS")]))]
    lessons: dict[str, Lesson] = {}
    faults = []
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            lesson = read_lesson(path)
        except InputError as error:
            faults.append(f"{path.name} was left out. {error}")
            continue
        if (replaced := lessons.get(lesson.name)) and not lesson.part and lesson.place is None:
            lesson = lesson.model_copy(update={"part": replaced.part, "place": replaced.place})
        lessons[lesson.name] = lesson
    return in_course_order(lessons.values()), faults
