"""Putting the open lesson's work, and whether it meets the goal, into the student's progress."""

from typing import TYPE_CHECKING

from core import Project
from core.lessons.attempts import digest, short_link

from ..work import Workspace
from .course import open_lesson, progress_in, with_progress
from .goals import measure

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson


def with_progress_kept(work: Workspace) -> Workspace:
    """Judging needs the run, so this may raise `Pending`.

    Only what has changed in this tab is written: another may have later work, or have started
    afresh.
    """
    visit, lesson, progress = work.visit, open_lesson(work), progress_in(work)
    if not (visit and lesson and work.records.loaded):
        return work
    project = lesson_work(work, lesson)
    if visit.borrowed and not progress.is_own(lesson, project):
        return work
    noted = f"{lesson.key}:{digest(short_link(project.replace(step=None)))}"
    if noted == visit.noted and not visit.borrowed:
        return work
    work = work.with_visit(borrowed=False, noted=noted)
    met = bool(lesson.goal) and measure(lesson, work).met
    return with_progress(work, progress.keep_work(lesson, project, met))


def lesson_work(work: Workspace, lesson: "Lesson") -> Project:
    """The project on show. While the student is on a page of lists, it has the lesson's page."""
    on_list = work.page in ("lessons", "lectures")
    return work.project.replace(page=lesson.project().page) if on_list else work.project
