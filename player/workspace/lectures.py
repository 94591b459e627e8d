"""Building the user's lectures, and walking through any lecture with a clicker."""

import secrets
from functools import lru_cache
from typing import Any

from core import InputError
from core.lectures.lecture import (
    MAX_NOTE,
    MAX_TITLE,
    Lecture,
    Stop,
    dump_lecture,
    load_lecture,
    ready_made,
)
from core.lectures.steps import at_step, stepped
from core.phrases import counted, quoted

from ..pictures import thumbnail
from ..scenes.packing import Json
from .downloads import send
from .prose import html
from .work import Workspace

MINE = "lecture"  # The one being edited. The user's earlier ones are "lecture:ID".


def lecture(work: Workspace, name: str = MINE) -> Lecture:
    if not name.startswith(MINE):
        return ready_made().get(name, Lecture())
    return work.records.get(name, Lecture.from_json) or Lecture()


def act(work: Workspace, what: str, name: str, action: Json) -> None:
    """`name` is the lecture that is acted on, and the action has the rest."""
    mine, index = lecture(work), action.get("stop", 0)
    end = len(mine.stops)
    if what in ("edit", "swap", "remove") and not 0 <= index < end - (what == "swap"):
        raise InputError("That stop is no longer in the lecture.")
    match what:
        case "start":
            stop, click = (index, 0) if "stop" in action else _place(work, name)
            go_to(work, name, stop, click)
            work.lecture, work.in_lecture = name, True
        case "click" if work.in_lecture and lecture(work, work.lecture).stops:
            _click(work, action["way"])
        case "show":
            go_to(work, name, index)
        case "add":
            title = action["title"].strip() or f"Stop {end + 1}"
            stop = Stop.of(work.project, title, action["note"].strip())
            _keep(work, mine.spliced(end, end, stop))
            words = f"My lecture now has {counted(end + 1, 'stop')}, the last “{title}”."
            work.notify(words, ("Arrange it", {"kind": "page", "page": "lectures"}))
        case "add_words":
            _keep(work, mine.spliced(end, end, Stop(f"Stop {end + 1}", words_only=True)))
        case "title":
            _keep(work, mine.replace(title=action["value"]))
        case "edit":
            edited = _edited(work, mine.stops[index], action["field"], action["value"])
            _keep(work, mine.spliced(index, index + 1, edited))
        case "swap":
            _keep(work, mine.spliced(index, index + 2, *mine.stops[index : index + 2][::-1]))
        case "remove":
            work.removed_stop = index, mine.stops[index]
            _keep(work, mine.spliced(index, index + 1))
        case "put_back" if work.removed_stop:
            (index, stop), work.removed_stop = work.removed_stop, None
            _keep(work, mine.spliced(index, index, stop))
        case "copy":
            other = lecture(work, name)
            _keep(work, mine.spliced(end, end, *other.stops) if end else other)
        case "switch":
            _make_mine(work, lecture(work, name))
        case "delete":
            _keep(work, None, name)
        case "save":
            send(work, "lecture.json", dump_lecture(lecture(work, name)))


def open_file(work: Workspace, raw: bytes) -> None:
    _make_mine(work, load_lecture(raw))
    work.go_to("lectures")


def go_to(work: Workspace, name: str, index: int, click: int = 0, fresh: bool = True) -> None:
    """Show a stop as it is after so many clicks. Unless `fresh`, changes made on it stay."""
    stops = lecture(work, name).stops
    if not 0 <= index < len(stops):
        raise InputError("That stop is no longer in the lecture.")
    stop = stops[index]
    keep_place(work, name, index, click)
    if stop.words_only:
        return
    saved, steps = stop.project(), stop.steps[: max(click - bool(stop.answer), 0)]
    now = work.project
    # A stop's steps mean nothing to another page or view.
    if fresh or (saved.page, stepped(saved)) != (now.page, stepped(now)):
        work.open(at_step(saved, steps[-1]) if steps else saved)
        work.effects.append({"kind": "look"})
    elif what := stepped(saved):
        first = getattr(getattr(saved, what.section) if what.section else saved, what.field)
        work.project = at_step(now, steps[-1] if steps else first)
        work.seek(work.project.step)


def keep_place(work: Workspace, name: str, stop: int, click: int) -> None:
    place = {"stop": stop, "click": click}
    work.records.set(f"place:{name}", place, _read_place, "place")


def presenting(work: Workspace) -> Json | None:
    """None unless the page is being presented."""
    if not work.enlargement:
        return None
    if not (work.in_lecture and (stops := lecture(work, work.lecture).stops)):
        return {"stop": None}
    index, click = _place(work, work.lecture)
    stop = stops[index]
    clicks = f" · {click + 1} of {stop.clicks + 1}" if stop.clicks else ""
    words = {
        "title": stop.title,
        "note": html(stop.note),
        "answer": html(stop.answer) if click else "",
        "wordsOnly": stop.words_only,
        "place": f"Stop {index + 1} / {len(stops)}{clicks}",
        "first": (index, click) == (0, 0),
        "last": (index, click) == (len(stops) - 1, stop.clicks),
    }
    return {"stop": words}


def resumable(work: Workspace) -> Json | None:
    """The lecture that this tab has left part of the way through."""
    if work.enlargement or not work.lecture or not (stops := lecture(work, work.lecture).stops):
        return None
    index, click = _place(work, work.lecture)
    at_end = (index, click) == (len(stops) - 1, stops[-1].clicks)
    return None if at_end else {"lecture": work.lecture, "stop": index + 1}


def page(work: Workspace) -> Json:
    mine = lecture(work)
    names = [MINE, *work.records.names(f"{MINE}:"), *ready_made()]
    return {
        "cards": [_card(work, name) for name in names if lecture(work, name).stops],
        "title": mine.title,
        "stops": [_editable(stop) for stop in mine.stops],
        "removed": work.removed_stop and work.removed_stop[1].title,
        "most": {"title": MAX_TITLE, "note": MAX_NOTE},
    }


def _editable(stop: Stop) -> Json:
    preview = {"note": html(stop.note), "answer": html(stop.answer)}
    return stop.as_dict() | _about(stop.link) | {"link": None, "preview": preview}


def _card(work: Workspace, name: str) -> Json:
    shown = lecture(work, name)
    links = [stop.link for stop in shown.stops if not stop.words_only]
    return {
        "name": name,
        "owner": "mine" if name == MINE else "earlier" if name.startswith(MINE) else "ready",
        "title": shown.title,
        "pictures": list(dict.fromkeys(_about(link)["picture"] for link in links))[:3],
        "stops": [stop.title for stop in shown.stops],
        "reached": _place(work, name)[0],
    }


@lru_cache(maxsize=200)
def _about(link: str) -> Json:
    """A stop's picture, and what its steps are."""
    try:
        project = Stop(link=link).project()
    except InputError:  # Showing the stop says why.
        return {"picture": "", "stepped": ""}
    what = stepped(project)
    return {"picture": thumbnail(project.data), "stepped": what.noun if what else ""}


def _edited(work: Workspace, stop: Stop, name: str, value: Any) -> Stop:
    if name != "steps":
        changed = stop.replace(**{name: value})
        changed.project()
        return changed
    changed, faults = stop.with_steps(value)
    if faults:
        work.notify(f"{faults[0]} Left out {counted(len(faults), 'step')}, and kept the rest.")
    return changed


def _click(work: Workspace, way: int) -> None:
    stops, (index, click) = lecture(work, work.lecture).stops, _place(work, work.lecture)
    if stops[index].answer and {click, click + way} == {0, 1}:  # Only the words change.
        keep_place(work, work.lecture, index, click + way)
    elif 0 <= click + way <= stops[index].clicks:
        go_to(work, work.lecture, index, click + way, fresh=False)
    elif 0 <= index + way < len(stops):
        go_to(work, work.lecture, index + way, 0 if way > 0 else stops[index + way].clicks)


def _place(work: Workspace, name: str) -> tuple[int, int]:
    index, click = work.records.get(f"place:{name}", _read_place) or (0, 0)
    stops = lecture(work, name).stops
    return (index, min(click, stops[index].clicks)) if index < len(stops) else (0, 0)


def _read_place(value: Any) -> tuple[int, int]:
    return abs(int(value["stop"])), abs(int(value["click"]))


def _make_mine(work: Workspace, new: Lecture) -> None:
    """The lecture that it takes the place of is kept, and each is kept only once."""
    for name in work.records.names(f"{MINE}:"):
        if lecture(work, name) == new:
            _keep(work, None, name)
    if (old := lecture(work)).stops and old != new:
        _keep(work, old, f"{MINE}:{secrets.token_hex(4)}")
        work.notify(f"Your lecture {quoted(old.title)} is kept too, among your lectures.")
    work.removed_stop = None
    keep_place(work, MINE, 0, 0)
    _keep(work, new)


def _keep(work: Workspace, new: Lecture | None, name: str = MINE) -> None:
    work.records.set(name, new.as_json() if new else None, Lecture.from_json, "lecture")
