"""The Lectures page, and the words of the stop being presented."""

from functools import lru_cache

from core import InputError
from core.lectures.lecture import MAX_NOTE, MAX_TITLE, Stop, ready_made
from core.lectures.steps import stepped

from ...pictures import thumbnail
from ...scenes.packing import Json
from ..lectures import MINE, earlier_lectures, lecture, lecture_slot, place
from ..prose import html
from ..work import Workspace


def presenting(work: Workspace) -> Json | None:
    """None unless the page is being presented."""
    if not work.presentation:
        return None
    name = work.presentation.lecture
    if not (name and (stops := lecture(work.records, name).stops)):
        return {"stop": None}
    index, click = place(work.records, name)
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
    name = work.last_lecture
    if work.presentation or not name or not (stops := lecture(work.records, name).stops):
        return None
    index, click = place(work.records, name)
    at_end = (index, click) == (len(stops) - 1, stops[-1].clicks)
    return None if at_end else {"lecture": name, "stop": index + 1}


def page(work: Workspace) -> Json:
    mine = lecture(work.records)
    names = [MINE, *earlier_lectures(work.records), *ready_made()]
    return {
        "cards": [_card(work, name) for name in names if lecture(work.records, name).stops],
        "title": mine.title,
        "stops": [_editable(stop) for stop in mine.stops],
        "removed": [removed.stop.title for removed in work.removed_stops],
        "most": {"title": MAX_TITLE, "note": MAX_NOTE},
    }


def has_unreadable(work: Workspace) -> bool:
    """Whether the page lists the user's lectures, and one of them cannot be read."""
    names = (MINE, *earlier_lectures(work.records)) if work.page == "lectures" else ()
    return not all(work.records.is_readable(lecture_slot(name)) for name in names)


def _editable(stop: Stop) -> Json:
    preview = {"note": html(stop.note), "answer": html(stop.answer)}
    return stop.as_dict() | _about(stop.link) | {"link": None, "preview": preview}


def _card(work: Workspace, name: str) -> Json:
    shown = lecture(work.records, name)
    links = [stop.link for stop in shown.stops if not stop.words_only]
    return {
        "name": name,
        "owner": "mine" if name == MINE else "earlier" if name.startswith(MINE) else "ready",
        "title": shown.title,
        "pictures": list(dict.fromkeys(_about(link)["picture"] for link in links))[:3],
        "stops": [stop.title for stop in shown.stops],
        "reached": place(work.records, name).stop,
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
