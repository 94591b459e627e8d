"""The way through Start here. It is a visit, so it never touches the user's own work."""

from dataclasses import replace

from core import InputError
from core.lessons.start_here import NAME, chapter_named, chapters

from ...scenes.start_here import NUMBERS
from ..document import Document, Source
from ..effects import Signal
from ..lessons.course import progress_in, with_progress
from ..work import Visit, Workspace
from .action import Action, action
from .visits import with_visit


@action("start_here")
class StartHere(Action):
    """Opens a chapter afresh. With none, it goes on where the user left it, or else begins."""

    chapter: int | None = None

    def apply(self, work: Workspace) -> Workspace:
        progress, last = progress_in(work), len(chapters())
        left_at = progress.started.chapter
        number = self.chapter
        if number is None:
            number = left_at if 1 <= left_at < last else 1
        if not 1 <= number <= last:
            raise InputError("Start here has no such chapter.")
        chapter = chapters()[number - 1]
        document = Document(chapter.project.replace(lesson=chapter.name), Source(name="Students"))
        work = with_progress(work, progress.start_at(number, finished=chapter.is_arrival))
        return with_visit(work, Visit("lesson", chapter.name, document))


@action("start_trial")
class PlayTrial(Action):
    """One of the open chapter's runs. Where nothing may move, its end is shown."""

    trial: int

    def apply(self, work: Workspace) -> Workspace:
        chapter = chapter_named(work.document.project.lesson)
        if not (chapter and 0 <= self.trial < len(chapter.trials)):
            return work
        project = chapter.trials[self.trial].replace(lesson=chapter.name)
        document = Document(project, work.document.source)
        return work.with_document(document).moved_to(None).with_effect(Signal("play"))


@action("start_finish")
class FinishStart(Action):
    """The words go, and the students stay on show as a plain visit."""

    def apply(self, work: Workspace) -> Workspace:
        if not chapter_named(work.document.project.lesson):
            return work
        return work.with_document(work.document.with_project(lesson=NAME))


def with_chapter_checked(work: Workspace) -> Workspace:
    """Once a chapter's points or settings are changed, as on another page, it is a plain visit."""
    document = work.document
    project = document.project
    chapter = chapter_named(project.lesson)
    is_stray = not chapter.suits(project) if chapter else project.view.explore in NUMBERS
    if not is_stray:
        return work
    project = project.with_options("view", explore="", hand=None)
    project = project.replace(lesson=NAME if chapter else project.lesson)
    return work.with_document(replace(document, project=project))
