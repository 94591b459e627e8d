"""Building the user's lectures."""

import secrets
from dataclasses import replace
from typing import Literal

from core import InputError
from core.lectures.lecture import Lecture, Stop, dump_lecture
from core.phrases import counted, quoted

from ..effects import Download
from ..lectures import MINE, Place, earlier_lectures, lecture, lecture_slot, place
from ..work import RemovedStop, Workspace
from .action import Action, action
from .presenting import stop_of, with_place


@action("add_stop")
class AddStop(Action):
    """The page as it is now."""

    title: str
    note: str

    def apply(self, work: Workspace) -> Workspace:
        count = len(lecture(work.records).stops) + 1
        title = self.title.strip() or f"Stop {count}"
        work = _with_more_stops(work, Stop.of(work.project, title, self.note.strip()))
        words = f"My lecture now has {counted(count, 'stop')}, the last “{title}”."
        return work.with_notice(words, ("Arrange it", {"kind": "page", "page": "lectures"}))


@action("add_words")
class AddWords(Action):
    def apply(self, work: Workspace) -> Workspace:
        count = len(lecture(work.records).stops) + 1
        return _with_more_stops(work, Stop(f"Stop {count}", words_only=True))


@action("copy_lecture")
class CopyLecture(Action):
    """Adds another lecture's stops to the user's."""

    lecture: str

    def apply(self, work: Workspace) -> Workspace:
        other = lecture(work.records, self.lecture)
        if not lecture(work.records).stops:
            return _with_lecture(work, other)
        return _with_more_stops(work, *other.stops)


@action("title_lecture")
class TitleLecture(Action):
    value: str

    def apply(self, work: Workspace) -> Workspace:
        return _with_lecture(work, lecture(work.records).replace(title=self.value))


@action("edit_stop")
class EditStop(Action):
    stop: int
    field: Literal["title", "note", "answer", "steps"]
    value: str

    def apply(self, work: Workspace) -> Workspace:
        old = stop_of(work, MINE, self.stop)
        if self.field != "steps":
            new = old.replace(**{self.field: self.value})
        else:
            new, faults = old.with_steps(self.value)
            if faults:
                left_out = counted(len(faults), "step")
                work = work.with_notice(f"{faults[0]} Left out {left_out}, and kept the rest.")
        return _with_lecture(work, lecture(work.records).spliced(self.stop, self.stop + 1, new))


@action("swap_stops")
class SwapStops(Action):
    """This stop and the next."""

    stop: int

    def apply(self, work: Workspace) -> Workspace:
        first, second = stop_of(work, MINE, self.stop), stop_of(work, MINE, self.stop + 1)
        swapped = lecture(work.records).spliced(self.stop, self.stop + 2, second, first)
        return _with_lecture(work, swapped)


@action("remove_stop")
class RemoveStop(Action):
    stop: int

    def apply(self, work: Workspace) -> Workspace:
        index = self.stop
        gone = RemovedStop(index, stop_of(work, MINE, index))
        before = [each for each in work.removed_stops if each.place <= index]
        after = [_moved(each, -1) for each in work.removed_stops if each.place > index]
        work = _shifting_place(replace(work, removed_stops=(*before, gone, *after)), index + 1, -1)
        return _with_lecture(work, lecture(work.records).spliced(index, index + 1))


@action("restore_stop")
class RestoreStop(Action):
    removed: int  # Its place among the removed stops.

    def apply(self, work: Workspace) -> Workspace:
        stops, at = work.removed_stops, self.removed
        if not 0 <= at < len(stops):
            raise InputError("That stop is back in the lecture already.")
        index, stop = stops[at]
        after = [_moved(each, 1) for each in stops[at + 1 :]]
        work = _shifting_place(replace(work, removed_stops=(*stops[:at], *after)), index, 1)
        return _with_lecture(work, lecture(work.records).spliced(index, index, stop))


@action("switch_lecture")
class SwitchLecture(Action):
    """One of the user's earlier lectures becomes the one being edited."""

    lecture: str

    def apply(self, work: Workspace) -> Workspace:
        return _editing(work, lecture(work.records, self.lecture))


@action()
class OpenLecture(Action):
    lecture: Lecture

    def apply(self, work: Workspace) -> Workspace:
        return _editing(work, self.lecture).on_page("lectures")


@action("delete_lecture")
class DeleteLecture(Action):
    lecture: str

    def apply(self, work: Workspace) -> Workspace:
        if self.lecture not in earlier_lectures(work.records):
            raise InputError("That lecture is no longer among yours.")
        return _with_lecture(work, None, self.lecture)


@action("save_lecture")
class SaveLecture(Action):
    lecture: str = MINE

    def apply(self, work: Workspace) -> Workspace:
        content = dump_lecture(lecture(work.records, self.lecture))
        return work.with_effect(Download("lecture.json", content))


def _moved(removed: RemovedStop, by: int) -> RemovedStop:
    return RemovedStop(removed.place + by, removed.stop)


def _shifting_place(work: Workspace, first: int, by: int) -> Workspace:
    """The stops from `first` on are about to move, and the place for Resume goes with its stop."""
    reached = place(work.records, MINE)
    if reached == Place() or reached.stop < first:
        return work
    return with_place(work, MINE, Place(reached.stop + by, reached.click))


def _editing(work: Workspace, new: Lecture) -> Workspace:
    """The lecture that it takes the place of is kept, and each is kept only once."""
    for name in earlier_lectures(work.records):
        if lecture(work.records, name) == new:
            work = _with_lecture(work, None, name)
    if (old := lecture(work.records)).stops and old != new:
        work = _with_lecture(work, old, f"{MINE}:{secrets.token_hex(4)}")
        work = work.with_notice(
            f"Your lecture {quoted(old.title)} is kept too, among your lectures."
        )
    return _with_lecture(with_place(replace(work, removed_stops=()), MINE, Place()), new)


def _with_more_stops(work: Workspace, *stops: Stop) -> Workspace:
    mine = lecture(work.records)
    return _with_lecture(work, mine.replace(stops=(*mine.stops, *stops)))


def _with_lecture(work: Workspace, new: Lecture | None, name: str = MINE) -> Workspace:
    return work.with_record(lecture_slot(name), new.as_json() if new else None)
