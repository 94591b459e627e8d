"""The lectures on offer, and the place that the user has reached in each."""

from typing import Any, NamedTuple

from core.lectures.lecture import Lecture, ready_made

from .storage import Records, Slot

MINE = "lecture"  # The one being edited. The user's earlier ones are "lecture:ID".


class Place(NamedTuple):
    stop: int = 0
    click: int = 0


def lecture_slot(name: str) -> Slot[Lecture]:
    return Slot(name, Lecture.from_json, "lecture")


def place_slot(name: str) -> Slot[Place]:
    return Slot(f"place:{name}", _read_place, "place")


def lecture(records: Records, name: str = MINE) -> Lecture:
    """An empty one, if there is none of this name."""
    if not name.startswith(MINE):
        return ready_made().get(name, Lecture())
    return records.get(lecture_slot(name)) or Lecture()


def earlier_lectures(records: Records) -> list[str]:
    return records.names(f"{MINE}:")


def place(records: Records, name: str) -> Place:
    """The start, if the lecture has lost the stop that was reached."""
    reached, stops = records.get(place_slot(name)) or Place(), lecture(records, name).stops
    if reached.stop >= len(stops):
        return Place()
    return Place(reached.stop, min(reached.click, stops[reached.stop].clicks))


def _read_place(value: Any) -> Place:
    return Place(abs(int(value["stop"])), abs(int(value["click"])))
