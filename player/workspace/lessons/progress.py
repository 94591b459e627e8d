"""What a student has answered and achieved, as records in their browser. See docs/lessons.md.

Each fact is a record of its own and is written whole, so that two tabs cannot undo each other's.
"""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import Field, StrictBool, StrictStr

from core import Project
from core.project.links import to_link
from core.project.project import PAGES
from core.validation import Validated

from ..storage import Records

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

VERSION = 1
MAX_ANSWER, MAX_NAME = 2000, 100
MAX_KEPT_LINK = 100_000  # All records share a few megabytes.

_LINK = rf"^(({'|'.join(PAGES)})\?[A-Za-z0-9_.~%+=&,:-]*)?$"


@dataclass(frozen=True)
class Answer(Validated):
    # A choice is kept in its own words, so a teacher can reorder them.
    text: Annotated[StrictStr, Field(max_length=MAX_ANSWER)] = ""
    explained: StrictBool = False  # Once the explanation has been shown, the answer stands.


@dataclass(frozen=True)
class Work(Validated):
    """What met the goal; failing that, the set-up as the student last left it."""

    link: Annotated[StrictStr, Field(max_length=MAX_KEPT_LINK, pattern=_LINK)] = ""
    met: StrictBool = False


@dataclass(frozen=True)
class Student(Validated):
    name: Annotated[StrictStr, Field(max_length=MAX_NAME)] = ""


@dataclass(frozen=True)
class Place(Validated):
    lesson: StrictStr = ""  # The last that was on show.


Kept = TypeVar("Kept", bound=Validated)


@dataclass(frozen=True)
class LessonProgress:
    records: Records

    def answer(self, lesson: "Lesson") -> Answer:
        answer = self._get(f"answer:{lesson.name}", Answer)
        return Answer() if lesson.choices and answer.text not in lesson.choices else answer

    def give_answer(self, lesson: "Lesson", text: str) -> None:
        if not self.answer(lesson).explained:
            self._set(f"answer:{lesson.name}", Answer(text if lesson.choices else text.strip()))

    def explain(self, lesson: "Lesson") -> None:
        """The explanation waits for an answer."""
        if (answer := self.answer(lesson)).text:
            self._set(f"answer:{lesson.name}", answer.replace(explained=True))

    def was_right(self, lesson: "Lesson") -> bool | None:
        """None for an open question, and until the explanation has been shown."""
        answer = self.answer(lesson)
        return answer.text == lesson.right_choice if lesson.choices and answer.explained else None

    def work(self, lesson: "Lesson") -> Work:
        return self._get(f"work:{lesson.name}", Work)

    def keep_work(self, lesson: "Lesson", project: Project, met: bool = False) -> None:
        """Work that has met the goal gives way only to other work that does."""
        if met or not self.work(lesson).met:
            link = to_link(project)
            self._set(f"work:{lesson.name}", Work(link if len(link) <= MAX_KEPT_LINK else "", met))

    def is_begun(self, lesson: "Lesson") -> bool:
        return (self.answer(lesson), self.work(lesson)) != (Answer(), Work())

    def is_done(self, lesson: "Lesson") -> bool:
        return self.work(lesson).met if lesson.goal else self.answer(lesson).explained

    def forget(self, lesson: "Lesson") -> None:
        if self.is_begun(lesson):
            self._set(f"answer:{lesson.name}", Answer())
            self._set(f"work:{lesson.name}", Work())

    @property
    def student(self) -> str:
        return self._get("student", Student).name

    def name_student(self, name: str) -> None:
        self._set("student", Student(name.strip()))

    @property
    def place(self) -> str:
        return self._get("place", Place).lesson

    def go_to(self, lesson: "Lesson") -> None:
        self._set("place", Place(lesson.name))

    def _get(self, name: str, kind: type[Kept]) -> Kept:
        return self.records.get(f"lessons:{name}", partial(_read, kind)) or kind()

    def _set(self, name: str, value: Validated) -> None:
        content, what = {"version": VERSION, **value.as_dict()}, "answers"
        if isinstance(value, Place):
            what = "place"
        self.records.set(f"lessons:{name}", content, partial(_read, type(value)), what)


def _read(kind: type[Kept], value: Any) -> Kept:
    if value["version"] != VERSION:
        raise ValueError("The record is from a later release.")
    return kind(**{key: value[key] for key in kind().as_dict() if key in value})
