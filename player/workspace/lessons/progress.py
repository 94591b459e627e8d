"""What a student has answered and achieved, as records in their browser. See docs/lessons.md.

Each fact is a record of its own and is written whole, so that two tabs cannot undo each other's.

Next week's site may stand at the same address and reuse a lesson's name, so a record's name holds
the key of its question. Earlier releases left the key out: see `LessonProgress.claim_unkeyed`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import pydantic
from pydantic import StrictBool, StrictInt, StrictStr

from core import InputError, Project
from core.lessons.attempts import open_work, work_digest, work_link
from core.lessons.hand_in import MAX_ANSWER, MAX_LINK, MAX_NAME, check_work_size
from core.lessons.seeding import plain_id
from core.project.project import PAGES
from core.validation import Validated

from ..storage import Records, Slot

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

VERSION = 1

_LINK = rf"^(({'|'.join(PAGES)})\?[A-Za-z0-9_.~%+=&,:-]*)?$"


@dataclass(frozen=True)
class Answer(Validated):
    # A choice is kept in its own words, so a teacher can reorder them.
    text: Annotated[StrictStr, pydantic.Field(max_length=MAX_ANSWER)] = ""
    explained: StrictBool = False  # Once the explanation has been shown, the answer stands.


@dataclass(frozen=True)
class Work(Validated):
    """The latest that met the goal, or the chosen; failing that, the set-up as it was left."""

    link: Annotated[StrictStr, pydantic.Field(max_length=MAX_LINK, pattern=_LINK)] = ""
    met: StrictBool = False
    chosen: StrictBool = False
    setup: StrictStr = ""  # `Lesson.setup`, which is all that an unkeyed record says of its lesson.
    id: StrictStr = ""  # The one that its data was made from.


@dataclass(frozen=True)
class Draft(Validated):
    digest: StrictStr = ""  # Of the student's last work, by which their own link is known.


@dataclass(frozen=True)
class Claimant(Validated):
    key: StrictStr = ""  # Of the question to which a lesson's unkeyed records belong.


@dataclass(frozen=True)
class Student(Validated):
    name: Annotated[StrictStr, pydantic.Field(max_length=MAX_NAME)] = ""
    id: Annotated[StrictStr, pydantic.Field(max_length=MAX_NAME)] = ""


@dataclass(frozen=True)
class Place(Validated):
    lesson: StrictStr = ""  # The last that was on show.


@dataclass(frozen=True)
class Started(Validated):
    chapter: StrictInt = 0  # Of Start here: the last that was opened.
    finished: StrictBool = False  # Whether its end has ever been reached.


Kept = TypeVar("Kept", bound=Validated)
_PARTS: dict[str, type[Validated]] = {"answer": Answer, "work": Work, "draft": Draft}


@dataclass(frozen=True)
class LessonProgress:
    """It never changes. A method that writes gives the progress with its new records."""

    records: Records

    def answer(self, lesson: "Lesson") -> Answer:
        answer = self._get(self._name("answer", lesson), Answer)
        if lesson.choices and answer.text not in lesson.choices:
            return Answer()
        return Answer(answer.text) if lesson.homework else answer

    def give_answer(self, lesson: "Lesson", text: str) -> "LessonProgress":
        if self.answer(lesson).explained:
            return self
        answer = Answer(text if lesson.choices else text.strip())
        return self._set(self._name("answer", lesson), answer)

    def explain(self, lesson: "Lesson") -> "LessonProgress":
        """The explanation waits for an answer."""
        if lesson.homework or not (answer := self.answer(lesson)).text:
            return self
        return self._set(self._name("answer", lesson), answer.replace(explained=True))

    def was_right(self, lesson: "Lesson") -> bool | None:
        """None for an open question, and until the explanation has been shown."""
        answer = self.answer(lesson)
        return answer.text == lesson.right_choice if lesson.choices and answer.explained else None

    def start(self, lesson: "Lesson") -> Project:
        """The lesson's set-up for this student."""
        return lesson.project(self.student.id)

    def work(self, lesson: "Lesson") -> Work:
        work = self._get(self._name("work", lesson), Work)
        return Work() if work.setup and work.setup != lesson.setup else work

    def is_met(self, lesson: "Lesson") -> bool:
        return self.work(lesson).met and not self.other_id(lesson)

    def other_id(self, lesson: "Lesson") -> str:
        """The ID with which the kept work was done, if the student has typed another since."""
        used = self.work(lesson).id
        return used if plain_id(used) != plain_id(self.student.id) else ""

    def keep_work(
        self, lesson: "Lesson", project: Project, met: bool = False, chosen: bool = False
    ) -> "LessonProgress":
        """Work that has met the goal gives way only to other work that does; chosen, to chosen."""
        old, progress = self.work(lesson), self
        if lesson.goal:
            progress = self._set(self._name("draft", lesson), Draft(work_digest(project)))
        stands = old.met and (not met or (old.chosen and self.is_met(lesson)))
        if (stands and not chosen) or not (link := self.link(lesson, project)):
            return progress
        used = self.student.id if lesson.seeded else ""
        work = Work(link, met, chosen, lesson.setup, used)
        return progress._set(self._name("work", lesson), work)

    def kept_project(self, lesson: "Lesson") -> Project:
        """The kept work, on the data of the ID that the student has now."""
        kept = self.work(lesson)
        project = open_work(kept.link, lesson.project(kept.id).data).replace(lesson=lesson.name)
        return lesson.goal.relocked(self.start(lesson), project) if lesson.goal else project

    def link(self, lesson: "Lesson", project: Project) -> str:
        """Empty for work that has too many points to keep."""
        link = work_link(project, self.start(lesson))
        try:
            check_work_size(link)
        except InputError:
            return ""
        return link

    def unchoose(self, lesson: "Lesson") -> "LessonProgress":
        return self._set(self._name("work", lesson), self.work(lesson).replace(chosen=False))

    def is_own(self, lesson: "Lesson", project: Project) -> bool:
        """Whether it is the lesson's set-up, or what this student last had or has kept."""
        known = [self.start(lesson)]
        if link := self.work(lesson).link:
            with suppress(InputError):
                known.append(open_work(link, known[0].data))
        draft = self._get(self._name("draft", lesson), Draft)
        return work_digest(project) in (draft.digest, *map(work_digest, known))

    def is_begun(self, lesson: "Lesson") -> bool:
        return (self.answer(lesson), self.work(lesson)) != (Answer(), Work())

    def is_unfinished(self, lesson: "Lesson") -> bool:
        """Whether work on this student's data was left before it met any goal."""
        work = self.work(lesson)
        return bool(work.link) and not (work.met or self.other_id(lesson))

    def is_done(self, lesson: "Lesson") -> bool:
        answer = self.answer(lesson)
        if lesson.homework:
            return bool(answer.text) and (not lesson.goal or self.is_met(lesson))
        return self.is_met(lesson) if lesson.goal else answer.explained

    def forget(self, lessons: Sequence["Lesson"]) -> "LessonProgress":
        """Earlier weeks and the student go too, since the next to sit here is someone else."""
        progress = self._set("student", Student())
        if self.started != Started():
            progress = progress._set("start-here", Started())
        for lesson in lessons:
            for part, kind in _PARTS.items():
                unkeyed = f"{part}:{lesson.name}"
                keyed = self.records.names(f"lessons:{unkeyed}:")
                names = [unkeyed, self._name(part, lesson)]
                names += [name.removeprefix("lessons:") for name in keyed]
                for name in names:
                    if self._get(name, kind) != kind():
                        progress = progress._set(name, kind())
        return progress

    def is_readable(self, lessons: Sequence["Lesson"]) -> bool:
        """Whether all that the browser holds for these lessons and their student can be read."""
        kinds: dict[str, type[Validated]] = {"student": Student, "place": Place}
        for lesson in lessons:
            for part, kind in _PARTS.items():
                kinds |= dict.fromkeys([f"{part}:{lesson.name}", self._name(part, lesson)], kind)
        return all(self.records.is_readable(_slot(name, kind)) for name, kind in kinds.items())

    @property
    def has_unkeyed(self) -> bool:
        """Whether an earlier release left an answer or work that no question has claimed yet."""
        names = self.records.names("lessons:answer:") + self.records.names("lessons:work:")
        lessons = {name.split(":", 2)[2] for name in names}
        return any(":" not in name and not self._claimant(name) for name in lessons)

    def claim_unkeyed(self, lessons: Sequence["Lesson"]) -> tuple["LessonProgress", list["Lesson"]]:
        """Give the records of earlier releases to these lessons, for good, where they may fit.

        Such a record does not name its question, but a choice and a set-up can show that it was
        made for another. Once one does, the teacher has changed the lessons, and only a matching
        set-up is enough. The built-in lessons' questions were the same in those releases.

        Also returns the lessons that took any.
        """
        found = []
        for lesson in lessons:
            if not (self._claimant(lesson.name) or self.is_begun(lesson)):
                answer = self._get(f"answer:{lesson.name}", Answer)
                work = self._get(f"work:{lesson.name}", Work)
                if (answer, work) != (Answer(), Work()):
                    found.append((lesson, work, _is_for_another(lesson, answer, work)))
        lessons_changed = any(other for lesson, _, other in found if lesson.assignment)
        progress, claimed = self, []
        for lesson, work, other in found:
            fits = not other and (work.setup == lesson.setup or not lessons_changed)
            if fits or not lesson.assignment:
                progress = progress._set(f"claimant:{lesson.name}", Claimant(lesson.key))
                claimed.append(lesson)
        return progress, claimed

    @property
    def student(self) -> Student:
        return self._get("student", Student)

    def name_student(self, **name_or_id: str) -> "LessonProgress":
        changes = {field: text.strip() for field, text in name_or_id.items()}
        return self._set("student", self.student.replace(**changes))

    @property
    def place(self) -> str:
        return self._get("place", Place).lesson

    def go_to(self, lesson: "Lesson") -> "LessonProgress":
        return self._set("place", Place(lesson.name))

    @property
    def started(self) -> Started:
        return self._get("start-here", Started)

    def start_at(self, chapter: int, finished: bool) -> "LessonProgress":
        return self._set("start-here", Started(chapter, finished or self.started.finished))

    def _name(self, part: str, lesson: "Lesson") -> str:
        if self._claimant(lesson.name) == lesson.key:
            return f"{part}:{lesson.name}"
        return f"{part}:{lesson.name}:{lesson.key}"

    def _claimant(self, name: str) -> str:
        return self._get(f"claimant:{name}", Claimant).key

    def _get(self, name: str, kind: type[Kept]) -> Kept:
        return self.records.get(_slot(name, kind)) or kind()

    def _set(self, name: str, value: Validated) -> "LessonProgress":
        content = {"version": VERSION, **value.as_dict()}
        return LessonProgress(self.records.written(_slot(name, type(value)), content))


def _slot(name: str, kind: type[Kept]) -> Slot[Kept]:
    # Nobody need be told if these are lost.
    what = "place" if kind in (Place, Draft, Claimant, Started) else "answers"
    return Slot(f"lessons:{name}", partial(_read, kind), what)


def _is_for_another(lesson: "Lesson", answer: Answer, work: Work) -> bool:
    other_choice = bool(lesson.choices) and answer.text not in ("", *lesson.choices)
    return other_choice or work.setup not in ("", lesson.setup)


def _read(kind: type[Kept], value: Any) -> Kept:
    if value["version"] != VERSION:
        raise ValueError("The record is from a later release.")
    return kind(**{key: value[key] for key in kind().as_dict() if key in value})
