"""A student's way through the lessons: reading, answering, trying, and handing in."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from core import InputError, Project
from core.phrases import numbered

from ..address import home_of
from ..document import Document, Snapshot
from ..effects import Download
from ..lessons import course
from ..lessons.course import progress_in, with_progress
from ..lessons.goals import measure
from ..lessons.hand_in import answers_page, file_name, id_warning, next_step
from ..lessons.judging import lesson_work, with_progress_kept
from ..work import Visit, Workspace
from .action import Action, action
from .data import UNNAMED, with_other_data
from .visits import with_set_up, with_visit, without_visit

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson


@action("read_lesson")
class ReadLesson(Action):
    """On the Lessons page. Any lesson that is open stays open."""

    lesson: str

    def apply(self, work: Workspace) -> Workspace:
        lesson = course.required(work.host, self.lesson)
        return _at_lesson(work, lesson).on_page("lessons")


@action("answer")
class Answer(Action):
    lesson: str
    text: str

    def apply(self, work: Workspace) -> Workspace:
        lesson = course.required(work.host, self.lesson)
        return with_progress(work, progress_in(work).give_answer(lesson, self.text))


@action("explain")
class Explain(Action):
    lesson: str

    def apply(self, work: Workspace) -> Workspace:
        lesson = course.required(work.host, self.lesson)
        return with_progress(work, progress_in(work).explain(lesson))


@action("start_lesson")
class StartLesson(Action):
    """Opens its set-up afresh."""

    lesson: str

    def apply(self, work: Workspace) -> Workspace:
        lesson = course.required(work.host, self.lesson)
        return _trying(work, lesson, progress_in(work).start(lesson))


@action("resume_lesson")
class ResumeLesson(Action):
    """Goes on where the student left it: in this tab, or else in their progress."""

    lesson: str

    def apply(self, work: Workspace) -> Workspace:
        lesson = course.required(work.host, self.lesson)
        work = with_progress_kept(work)
        if _is_working_on(work, lesson):
            return work.on_page(lesson.project().page)
        return ReopenLesson(self.lesson).apply(work)


@action("reopen_lesson")
class ReopenLesson(Action):
    """Opens the work that is kept in the student's progress."""

    lesson: str

    def apply(self, work: Workspace) -> Workspace:
        lesson = course.required(work.host, self.lesson)
        progress = progress_in(work)
        is_kept = bool(progress.work(lesson).link)
        project = progress.kept_project(lesson) if is_kept else progress.start(lesson)
        return _trying(work, lesson, project)


@action("relock")
class PutBackLocked(Action):
    """What the open challenge locks returns to how the lesson set it."""

    def apply(self, work: Workspace) -> Workspace:
        if not ((lesson := course.open_lesson(work)) and lesson.goal):
            return work
        locked = lesson.goal.relocked(progress_in(work).start(lesson), work.project)
        if locked.data != work.project.data:
            work = with_other_data(work, Snapshot(locked.data, locked.recipe, locked.frame))
        document = work.document.with_project(settings=locked.settings, compare=locked.compare)
        return work.with_document(document)


@action("choose_work")
class ChooseWork(Action):
    """The work on show is to be handed in, whatever meets the goal later."""

    def apply(self, work: Workspace) -> Workspace:
        work = with_progress_kept(work)
        if not ((lesson := course.open_lesson(work)) and measure(lesson, work).met):
            return work
        project = lesson_work(work, lesson)
        return with_progress(work, progress_in(work).keep_work(lesson, project, True, chosen=True))


@action("unchoose_work")
class UnchooseWork(Action):
    """The latest work that meets the goal is to be handed in, which may be that on show."""

    def apply(self, work: Workspace) -> Workspace:
        if not (lesson := course.open_lesson(work)):
            return work
        return with_progress(work, progress_in(work).unchoose(lesson)).with_visit(noted="")


@action("name_student")
class NameStudent(Action):
    field: Literal["name", "id"]
    text: str

    def apply(self, work: Workspace) -> Workspace:
        return with_progress(work, progress_in(work).name_student(**{self.field: self.text}))


@action("hand_in")
class HandIn(Action):
    def apply(self, work: Workspace) -> Workspace:
        work = with_progress_kept(work)
        progress, lessons = progress_in(work), course.on_offer(work.host)
        student, homework = progress.student, any(each.homework for each in lessons)
        if homework and not (student.name or student.id):
            raise InputError("Type your name and your student ID first, on the Lessons page.")
        if homework and not (student.name and student.id):
            missing = "student ID" if student.name else "name"
            words = f"The file has no {missing}. Type it, and download your answers again."
            work = work.with_notice(words)
        if warning := id_warning(lessons, progress):
            work = work.with_notice(warning)
        page = answers_page(lessons, progress, home_of(work.address))
        work = work.with_effect(Download(file_name(lessons, progress), page))
        return work.with_notice(next_step(lessons, progress)) if homework else work


@action("start_afresh")
class StartAfresh(Action):
    """Unnamed drawings that were made for a goal go too, or the next student could use them."""

    def apply(self, work: Workspace) -> Workspace:
        lessons, lesson = course.on_offer(work.host), course.open_lesson(work)
        for_drawing = [each for each in lessons if each.goal and not each.goal.locks_data]
        drawings = [work.project.data] if lesson in for_drawing else []
        if lesson:
            work = without_visit(work)
        progress = progress_in(work)
        for each in for_drawing:
            if progress.work(each).link:
                with suppress(InputError):
                    drawings.append(progress.kept_project(each).data)
        for data in drawings:
            key = work.datasets.holding(data)
            is_unnamed = key and work.datasets.by_id[key].name.startswith(UNNAMED)
            if key and is_unnamed and key != work.own_dataset:
                work = work.without_dataset(key)
        return with_progress(work, progress.forget(lessons))


@action()
class KeepProgress(Action):
    """A session applies this before each answer, so that the work is judged once it is trained."""

    def apply(self, work: Workspace) -> Workspace:
        return with_progress_kept(work)


def checked_against_the_lessons(work: Workspace) -> Workspace:
    """What the browser has kept may be from before the teacher changed the lessons."""
    visit, progress = work.visit, progress_in(work)
    noted_key = visit.noted.rpartition(":")[0] if visit else ""
    if noted_key and (lesson := course.open_lesson(work)) and noted_key != lesson.key:
        work = work.with_visit(borrowed=True)  # The tab's work was done for another question.
    if not progress.has_unkeyed:  # Then the lessons need not be loaded yet.
        return work
    lessons = course.on_offer(work.host)
    progress, claimed = progress.claim_unkeyed(lessons)
    if numbers := [lessons.index(each) + 1 for each in claimed if each.homework]:
        work = work.with_notice(
            f"Check your answers in {numbered('lesson', numbers)} before you hand in. An earlier "
            "version of this site saved them, and did not record which questions they were for."
        )
    return with_progress(work, progress)


def _is_working_on(work: Workspace, lesson: "Lesson") -> bool:
    """Whether it is open, with the student's own work."""
    return bool(work.visit and not work.visit.borrowed and course.open_lesson(work) == lesson)


def _at_lesson(work: Workspace, lesson: "Lesson") -> Workspace:
    return with_progress(replace(work, reading=lesson.name), progress_in(work).go_to(lesson))


def _trying(work: Workspace, lesson: "Lesson", project: Project) -> Workspace:
    work = _at_lesson(with_progress_kept(work), lesson)
    if lesson.seeded and not progress_in(work).student.id:
        words = "Type your student ID first. This lesson's data is made from it."
        return work.on_page("lessons").with_notice(words)
    if _is_working_on(work, lesson):  # Starting again can be undone.
        return with_set_up(work, project).with_visit(noted="")
    return with_visit(work, Visit("lesson", lesson.name, Document(project)))
