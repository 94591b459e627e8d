"""Walking through a lecture with a clicker. Each stop is a visit."""

from dataclasses import replace
from typing import Literal

from core import InputError
from core.lectures.lecture import Stop
from core.lectures.steps import at_step, stepped

from ..document import Document
from ..lectures import MINE, Place, lecture, place, place_slot
from ..work import Presentation, Visit, Workspace
from .action import Action, action
from .visits import with_visit


@action("start_lecture")
class StartLecture(Action):
    lecture: str = MINE
    stop: int | None = None  # Without one, it goes on where it was left.

    def apply(self, work: Workspace) -> Workspace:
        start = place(work.records, self.lecture) if self.stop is None else Place(self.stop)
        presentation = Presentation(work.enlargement or 1, self.lecture)
        work = replace(work, presentation=presentation, last_lecture=self.lecture)
        work = _visiting(work, stop_of(work, self.lecture, start.stop), start.click)
        return with_place(work, self.lecture, start)


@action("click")
class Click(Action):
    way: Literal[1, -1]

    def apply(self, work: Workspace) -> Workspace:
        name = work.presentation.lecture if work.presentation else ""
        if not (stops := lecture(work.records, name).stops):
            return work
        index, click = place(work.records, name)
        stop, next_click = stops[index], click + self.way
        if 0 <= next_click <= stop.clicks:
            only_words_change = stop.answer and {click, next_click} == {0, 1}
            work = work if only_words_change else _stepping(work, stop, next_click)
            return with_place(work, name, Place(index, next_click))
        if 0 <= (index := index + self.way) < len(stops):
            click = 0 if self.way > 0 else stops[index].clicks
            return with_place(_visiting(work, stops[index], click), name, Place(index, click))
        return work


@action("show_stop")
class ShowStop(Action):
    """From the editor, to look at it. The place for Resume stays where it is."""

    stop: int

    def apply(self, work: Workspace) -> Workspace:
        return _visiting(work, stop_of(work, MINE, self.stop), 0)


def stop_of(work: Workspace, name: str, index: int) -> Stop:
    stops = lecture(work.records, name).stops
    if not 0 <= index < len(stops):
        raise InputError("That stop is no longer in the lecture.")
    return stops[index]


def with_place(work: Workspace, name: str, reached: Place) -> Workspace:
    return work.with_record(place_slot(name), reached._asdict())


def _visiting(work: Workspace, stop: Stop, click: int) -> Workspace:
    """The stop afresh, as it is after so many clicks. A stop of words leaves the picture alone."""
    if stop.words_only:
        return work
    project, step = stop.project().replace(lesson=""), _step_after(stop, click)
    document = Document(project if step is None else at_step(project, step))
    return with_visit(work, Visit("stop", stop.title, document))


def _stepping(work: Workspace, stop: Stop, click: int) -> Workspace:
    """Another step of the stop on show. What the lecturer has changed there stays."""
    if stop.words_only:
        return work
    saved, now = stop.project(), work.project
    what = stepped(saved)
    # A stop's steps mean nothing to another document, page or view.
    at_stop = work.visit and work.visit.kind == "stop"
    if not at_stop or (saved.page, what) != (now.page, stepped(now)):
        return _visiting(work, stop, click)
    if what is None:
        return work
    step = _step_after(stop, click)
    if step is None:
        step = getattr(getattr(saved, what.section) if what.section else saved, what.field)
    project = at_step(work.document.project.replace(page=now.page), step)
    return work.with_document(replace(work.document, project=project)).moved_to(project.step)


def _step_after(stop: Stop, click: int) -> int | None:
    """None while the stop is still at the step that it was saved with."""
    taken = stop.steps[: max(click - bool(stop.answer), 0)]
    return taken[-1] if taken else None
