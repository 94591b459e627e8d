"""The lessons on offer, and a student's way through them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core import InputError

from ...pictures import thumbnail
from ...scenes.packing import Json
from ..downloads import send
from ..prose import html
from ..work import Workspace
from .goals import measure, put_back
from .hand_in import answers_page, summary
from .progress import MAX_ANSWER, MAX_NAME, LessonProgress

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson


@dataclass(frozen=True)
class Course:
    work: Workspace

    @property
    def progress(self) -> LessonProgress:
        return LessonProgress(self.work.records)

    @property
    def lessons(self) -> list["Lesson"]:
        """Those whose page this host has."""
        return list(filter(self._runs_here, self.work.host.lessons()[0]))

    @property
    def open(self) -> "Lesson | None":
        return self._named(self.work.project.lesson)

    @property
    def locked(self) -> tuple[str, ...]:
        """The settings that the open challenge does not let the student change."""
        return lesson.goal.locked if (lesson := self.open) and lesson.goal else ()

    def keep_open_work(self) -> None:
        if lesson := self.open:
            project = self.work.project
            if project.page in ("lessons", "lectures"):
                project = project.replace(page=lesson.project().page)
            self.progress.keep_work(lesson, project)

    def act(self, what: str, name: str, text: str) -> None:
        work, progress, lesson = self.work, self.progress, self._named(name)
        if what in ("read", "start", "close", "hand_in"):
            self.keep_open_work()
        match what:
            case "close":
                work.take_back()
            case "student":
                progress.name_student(text)
            case "forget":
                if self.open:  # Its work would be kept again at once.
                    work.take_back()
                for each in self.lessons:
                    progress.forget(each)
            case "hand_in":
                site = work.address.rpartition("/")[0] + "/"
                page = answers_page(self.lessons, progress, site, work.host.has_paths)
                send(work, "answers.html", page)
            case _ if not lesson:
                raise InputError("That lesson is no longer on offer.")
            case "read":
                work.reading = name
                work.go_to("lessons")
                progress.go_to(lesson)
            case "answer":
                progress.give_answer(lesson, text)
            case "explain":
                progress.explain(lesson)
            case "start":
                work.reading = name
                work.open_lesson(lesson.project())
                work.effects.append({"kind": "look"})
                progress.go_to(lesson)
            case "go_on":
                work.go_to(lesson.project().page)
            case "put_back":
                put_back(lesson, work)

    def bar(self) -> Json | None:
        """The open lesson, on a page where it can be worked on."""
        on_list = self.work.project.page in ("lessons", "lectures")
        return self._describe(lesson) if not on_list and (lesson := self.open) else None

    def goal(self) -> Json | None:
        """The bar's figures, which need training. A goal that is met goes into the progress."""
        if self.work.project.page in ("lessons", "lectures") or not (lesson := self.open):
            return None
        figures, met, changed_locked = measure(lesson, self.work)
        if met and not self.progress.work(lesson).met:
            self.progress.keep_work(lesson, self.work.project, met=True)
        return {"figures": [figure._asdict() for figure in figures], "canPutBack": changed_locked}

    def page(self) -> Json | None:
        """Every lesson's card, and one's question: the named one, or where the student left off."""
        progress, here = self.progress, self.lessons
        if not here:
            return None
        self.keep_open_work()  # The student may have left it by the menu of pages.
        everywhere, faults = self.work.host.lessons()
        shown = self._named(self.work.reading) or self.open or self._named(progress.place)
        cards = [
            {
                "name": lesson.name,
                "title": self._title(lesson),
                "picture": thumbnail(lesson.project().data),
                "done": progress.is_done(lesson),
                "begun": progress.is_begun(lesson),
                "here": self._runs_here(lesson),
            }
            for lesson in everywhere
        ]
        return {
            "shown": self._describe(shown or here[0]),
            "cards": cards,
            "faults": faults,
            "summary": summary(here, progress),
            "begun": bool(self.open) or any(map(progress.is_begun, here)),
            "student": progress.student,
            "mostName": MAX_NAME,
        }

    def _describe(self, lesson: "Lesson") -> Json:
        progress, names = self.progress, [each.name for each in self.lessons]
        answer, at = progress.answer(lesson), names.index(lesson.name)
        outcome = {
            "right": progress.was_right(lesson),
            "choice": html(lesson.right_choice or "", inline=True),
            "explanation": html(lesson.explanation),
        }
        return {
            "name": lesson.name,
            "title": self._title(lesson),
            "task": html(lesson.task),
            "question": html(lesson.question),
            "choices": [(choice, html(choice, inline=True)) for choice in lesson.choices],
            "answer": answer.text,
            "mostAnswer": MAX_ANSWER,
            "outcome": outcome if answer.explained else None,
            "goal": {"met": progress.work(lesson).met} if lesson.goal else None,
            "isOpen": lesson.name == self.work.project.lesson,
            "previous": names[at - 1] if at else None,
            "next": names[at + 1] if names[at + 1 :] else None,
        }

    def _named(self, name: str) -> "Lesson | None":
        return next((each for each in self.lessons if each.name == name), None) if name else None

    def _runs_here(self, lesson: "Lesson") -> bool:
        return lesson.project().page in self.work.host.pages

    def _title(self, lesson: "Lesson") -> str:
        names = [each.name for each in self.work.host.lessons()[0]]
        return f"{names.index(lesson.name) + 1}. {html(lesson.title, inline=True)}"
