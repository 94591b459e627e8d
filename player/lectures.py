"""The user's own lecture, and going to a stop of any lecture."""

from core import InputError
from core.lectures.lecture import Lecture, ready_made
from core.lectures.steps import at_step

from .workspace import Workspace

MINE = "lecture"  # Its name among the lectures, and among the notes.


def lecture(work: Workspace, name: str = MINE) -> Lecture:
    if name != MINE:
        return ready_made().get(name, Lecture())
    try:
        return Lecture.from_json(work.notes.get(MINE))
    except InputError:  # There is none yet.
        return Lecture()


def keep(work: Workspace, mine: Lecture) -> None:
    work.notes.set(MINE, mine.as_json())


def go_to(work: Workspace, name: str, index: int, click: int = 0, fresh: bool = True) -> None:
    """Show a stop as it is after so many clicks. Unless `fresh`, changes made on it stay."""
    stops = lecture(work, name).stops
    if not 0 <= index < len(stops):
        raise InputError("That stop is no longer in the lecture.")
    stop = stops[index]
    saved = stop.project()
    fresh = fresh or not click or saved.page != work.project.page
    project = saved if fresh else work.project
    for step in stop.steps[:click][-1:]:
        project = at_step(project, step)
    if fresh:
        work.open(project)
    else:
        work.project = project
        work.seek(project.step)
