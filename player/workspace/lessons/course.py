"""The lessons that a host offers, and which of them is open."""

from dataclasses import replace
from typing import TYPE_CHECKING

from core import InputError
from core.lessons.start_here import is_chapter

from ..host import Host
from ..work import Workspace
from .progress import LessonProgress

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson


def runs_on(host: Host, lesson: "Lesson") -> bool:
    return lesson.project().page in host.pages


def on_offer(host: Host) -> list["Lesson"]:
    """Those whose page this host has."""
    return [lesson for lesson in host.lessons()[0] if runs_on(host, lesson)]


def named(host: Host, name: str) -> "Lesson | None":
    if not name or is_chapter(name):  # Then the lessons need not be loaded.
        return None
    return next((each for each in on_offer(host) if each.name == name), None)


def required(host: Host, name: str) -> "Lesson":
    if not (lesson := named(host, name)):
        raise InputError("That lesson is no longer on offer.")
    return lesson


def open_lesson(work: Workspace) -> "Lesson | None":
    return named(work.host, work.document.project.lesson)


def locked_settings(work: Workspace) -> tuple[str, ...]:
    """Those that the open challenge does not let the student change."""
    lesson = open_lesson(work)
    return lesson.goal.locked if lesson and lesson.goal else ()


def progress_in(work: Workspace) -> LessonProgress:
    return LessonProgress(work.records)


def with_progress(work: Workspace, progress: LessonProgress) -> Workspace:
    return replace(work, records=progress.records)
