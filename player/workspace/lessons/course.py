"""The lessons on offer, and a student's way through them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core import InputError, Project
from core.lessons.attempts import digest, open_work, short_link, work_digest
from core.lessons.hand_in import MAX_ANSWER, MAX_NAME, assignment_of
from core.phrases import numbered, quoted

from ...pictures import thumbnail
from ...scenes.packing import Json
from ..address import home_of
from ..downloads import send
from ..prose import html
from ..work import UNNAMED, Workspace
from .goals import Figure, measure, put_back
from .hand_in import answers_page, file_name, id_warning, next_step, summary
from .progress import LessonProgress

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

_SPOILER = "It gives away the solution of this challenge, which you have not met yet."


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

    def check_stored(self) -> None:
        """What the browser has just reported may be from before the teacher changed the lessons."""
        work = self.work
        noted_key = work.noted.rpartition(":")[0]
        if noted_key and (lesson := self.open) and noted_key != lesson.key:
            work.borrowed = True  # The tab's work was done for another question.
        if not self.progress.has_unkeyed:  # Then the lessons need not be loaded yet.
            return
        lessons = self.lessons
        claimed = self.progress.claim_unkeyed(lessons)
        if numbers := [lessons.index(each) + 1 for each in claimed if each.homework]:
            work.notify(
                f"Check your answers in {numbered('lesson', numbers)} before you hand in. An "
                "earlier version of this site saved them, and did not record which questions "
                "they were for."
            )

    def keep_open_work(self) -> None:
        """Before it closes or is handed in, since its last change may be yet to be judged."""
        if (lesson := self.open) and lesson.goal and self.work.noted != self._digest(lesson):
            self.goal()
        self._keep_unjudged()

    def act(self, what: str, name: str, text: str) -> None:
        work, progress, lesson = self.work, self.progress, self._named(name)
        if what in ("read", "start", "go_on", "reopen"):
            self._keep_unjudged()
        match what:
            case "close":
                self.keep_open_work()
                work.take_back()
            case "student":
                progress.name_student(name=text)
            case "student_id":
                progress.name_student(id=text)
            case "forget":
                self._start_afresh()
            case "hand_in":
                self._hand_in()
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
                self._start(lesson, progress.start(lesson))
            case "go_on" if lesson == self.open:
                work.go_to(lesson.project().page)
            case "go_on" | "reopen":
                self._start(lesson, self._kept_work(lesson))
            case "put_back":
                put_back(lesson, work)
            case "choose" if lesson == self.open and measure(lesson, work).met:
                progress.keep_work(lesson, work.project, met=True, chosen=True)
            case "unchoose":
                progress.unchoose(lesson)
                work.noted = ""

    def bar(self) -> Json | None:
        """The open lesson, on a page where it can be worked on."""
        on_list = self.work.project.page in ("lessons", "lectures")
        return self._describe(lesson) if not on_list and (lesson := self.open) else None

    def goal(self) -> Json | None:
        """The bar's figures, which need training. A challenge's work goes into the progress."""
        work, progress, lesson = self.work, self.progress, self.open
        on_list = work.project.page in ("lessons", "lectures")
        if not lesson or (on_list and not lesson.goal):
            return None
        if work.borrowed and progress.is_own(lesson, work.project):
            work.borrowed = False
        if on_list and (work.borrowed or work.noted == self._digest(lesson)):
            return None  # Otherwise the student left before their last change had been judged.
        figures, met, changed_locked = measure(lesson, work)
        if lesson.goal:
            self._keep(lesson, met)
        if on_list:
            return None
        kept = progress.work(lesson)
        chosen = kept.chosen and progress.is_met(lesson) and not work.borrowed
        is_kept = chosen and work_digest(self._kept_work(lesson)) == work_digest(work.project)
        if chosen:
            which = "this work, which you chose" if is_kept else "the work that you chose earlier"
            figures.append(Figure("plain", f"You hand in {which}"))
        return {
            "figures": [figure._asdict() for figure in figures],
            "canPutBack": changed_locked,
            "canChoose": met and not is_kept,
            "canUnchoose": met and chosen,
        }

    def page(self) -> Json | None:
        """Every lesson's card, and one's question: the named one, or where the student left off."""
        progress, here = self.progress, self.lessons
        if not here:
            return None
        self._keep_unjudged()  # The student may have left it by the menu of pages.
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
            "assignment": assignment_of(here) if any(each.homework for each in here) else "",
            "student": progress.student.name,
            "studentId": progress.student.id,
            "asksFirst": any(each.homework or each.seeded for each in here),
            "idWarning": id_warning(here, progress),
            "mostName": MAX_NAME,
        }

    def _describe(self, lesson: "Lesson") -> Json:
        progress, names = self.progress, [each.name for each in self.lessons]
        answer, at, table = progress.answer(lesson), names.index(lesson.name), lesson.table
        outcome = {
            "right": progress.was_right(lesson),
            "choice": html(lesson.right_choice or "", inline=True),
            "explanation": html(lesson.explanation),
        }
        return {
            "name": lesson.name,
            "title": self._title(lesson),
            "task": html(lesson.task),
            "warnings": table.leaks if table and table.data == self.work.project.data else (),
            "question": html(lesson.question),
            "choices": [(choice, html(choice, inline=True)) for choice in lesson.choices],
            "answer": answer.text,
            "mostAnswer": MAX_ANSWER,
            "outcome": outcome if answer.explained else None,
            "homework": lesson.homework,
            "spoiler": _SPOILER if lesson.goal and not progress.is_met(lesson) else "",
            "goal": self._describe_goal(lesson) if lesson.goal else None,
            "canGoOn": lesson == self.open or progress.is_unfinished(lesson),
            "previous": names[at - 1] if at else None,
            "next": names[at + 1] if names[at + 1 :] else None,
        }

    def _describe_goal(self, lesson: "Lesson") -> Json:
        kept, met, words = self.progress.work(lesson), self.progress.is_met(lesson), ""
        if met:
            which = "the work that you chose" if kept.chosen else "your latest work that meets it"
            words = f"You have met this goal. You hand in {which}."
        elif kept.met:
            words = f"You met this goal with the ID {quoted(kept.id)}, on other data."
        # Work on another ID's points cannot be moved to this one's.
        movable = met or bool(lesson.goal and lesson.goal.locks_data)
        return {"met": met, "words": words, "canReopen": kept.met and movable and bool(kept.link)}

    def _start(self, lesson: "Lesson", project: Project) -> None:
        work = self.work
        if lesson.seeded and not self.progress.student.id:
            self.act("read", lesson.name, "")
            raise InputError("Type your student ID first. This lesson's data is made from it.")
        borrowed = work.project.data if work.borrowed and work.project.lesson else None
        work.reading = lesson.name
        work.open_lesson(project)
        # Undo must not bring someone else's drawing back as the student's own.
        work.undo = [each for each in work.undo if each.data != borrowed]
        work.borrowed, work.noted = False, ""
        work.effects.append({"kind": "look"})
        self.progress.go_to(lesson)

    def _start_afresh(self) -> None:
        """Unnamed drawings that were made for a goal go too, or the next student could use them."""
        work, progress = self.work, self.progress
        drawing = [each for each in self.lessons if each.goal and not each.goal.locks_data]
        drawn = [work.project.data] if self.open in drawing else []
        if self.open:  # Its work would be kept again at the next change.
            work.take_back()
        for lesson in drawing:
            if progress.work(lesson).link:
                with suppress(InputError):
                    drawn.append(self._kept_work(lesson).data)
        for data in drawn:
            key = work.datasets.find(data)
            if (
                key
                and key != work.snapshot.own
                and work.datasets.by_id[key].name.startswith(UNNAMED)
            ):
                work.datasets.remove(key)
        work.undo, work.redo = [], []
        progress.forget(self.lessons)

    def _kept_work(self, lesson: "Lesson") -> Project:
        """On the data of the ID that the student has now."""
        kept, start = self.progress.work(lesson), self.progress.start(lesson)
        project = open_work(kept.link, lesson.project(kept.id).data).replace(lesson=lesson.name)
        return lesson.goal.relocked(start, project) if lesson.goal else project

    def _keep_unjudged(self) -> None:
        """The work of a lesson with no goal. A challenge's is kept whenever it is judged."""
        if (lesson := self.open) and not lesson.goal:
            self._keep(lesson)

    def _keep(self, lesson: "Lesson", met: bool = False) -> None:
        """Only what has changed in this tab: another may have later work, or start afresh."""
        work, now = self.work, self._digest(lesson)
        if work.records.loaded and not work.borrowed and work.noted != now:
            work.noted = now
            self.progress.keep_work(lesson, self._off_the_list(lesson), met)

    def _digest(self, lesson: "Lesson") -> str:
        link = short_link(self._off_the_list(lesson).replace(step=None))
        return f"{lesson.key}:{digest(link)}"

    def _off_the_list(self, lesson: "Lesson") -> Project:
        project = self.work.project
        on_list = project.page in ("lessons", "lectures")
        return project.replace(page=lesson.project().page) if on_list else project

    def _hand_in(self) -> None:
        work, progress, lessons = self.work, self.progress, self.lessons
        self.keep_open_work()
        student, homework = progress.student, any(each.homework for each in lessons)
        if homework and not (student.name and student.id):
            if not (student.name or student.id):
                raise InputError("Type your name and your student ID first, on the Lessons page.")
            missing = "student ID" if student.name else "name"
            work.notify(f"The file has no {missing}. Type it, and download your answers again.")
        if warning := id_warning(lessons, progress):
            work.notify(warning)
        page = answers_page(lessons, progress, home_of(work.address))
        send(work, file_name(lessons, progress), page)
        if homework:
            work.notify(next_step(lessons, progress))

    def _named(self, name: str) -> "Lesson | None":
        return next((each for each in self.lessons if each.name == name), None) if name else None

    def _runs_here(self, lesson: "Lesson") -> bool:
        return lesson.project().page in self.work.host.pages

    def _title(self, lesson: "Lesson") -> str:
        names = [each.name for each in self.work.host.lessons()[0]]
        return f"{names.index(lesson.name) + 1}. {html(lesson.title, inline=True)}"
