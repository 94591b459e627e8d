"""What the server holds for its visitors is bounded, and is let go when they leave."""

from types import SimpleNamespace
from weakref import WeakValueDictionary

import pytest
from streamlit.runtime.state import SafeSessionState, SessionState

from core import InputError, Project
from tests.ui.panels.test_panels import TABLE, Page
from ui.visit import departures, jobs, room
from ui.visit.state import Visit
from ui.visit.upload import Upload

MB = 1 << 20


@pytest.fixture
def small_room(monkeypatch):
    monkeypatch.setattr(room, "ROOM", 10 * MB)
    monkeypatch.setattr(room, "_held", WeakValueDictionary())


def test_a_file_is_refused_while_others_fill_the_room_and_fits_once_they_go(small_room):
    first = room.admit(Upload(bytes(7 * MB), "first.csv"))
    with pytest.raises(InputError, match=r"room for 3 MB just now, and “second.csv” has 4\.0 MB"):
        room.admit(Upload(bytes(4 * MB), "second.csv"))
    assert room.admit(Upload(bytes(9 * MB), "own.csv"), replacing=first)
    del first
    assert room.admit(Upload(bytes(10 * MB), "second.csv"))


def test_in_a_full_room_a_small_file_opens_and_a_large_one_leaves_it_in_place(small_room):
    others = room.admit(Upload(bytes(10 * MB), "theirs.csv"))
    page = Page(Project(page="data"))
    page.upload("small.csv", TABLE)
    page.upload("large.csv", TABLE * 50_000)
    assert "Upload fewer of its rows" in page.work.notices[0]
    assert (page.work.upload.name, len(page.work.project.data)) == ("small.csv", 4)
    del others


def test_a_visit_is_closed_before_streamlit_would_lose_it_and_the_last_empties_the_cache(
    monkeypatch,
):
    here, closed, cleared = {"stays"}, [], []
    runtime = SimpleNamespace(is_active_session=here.__contains__, close_session=closed.append)
    states = {name: SafeSessionState(SessionState(), lambda: None) for name in ("stays", "left")}
    uploads = [Upload(TABLE, name) for name in states]
    for upload in uploads:
        states[upload.name]["workspace"] = Visit(Project(), upload=upload)
    sessions = {name: departures._Session(held, seen=0) for name, held in states.items()}
    monkeypatch.setattr(departures, "_sessions", sessions)
    monkeypatch.setattr(jobs, "clear", lambda: cleared.append(True))
    assert not departures.sweep(runtime, 100)
    assert departures.sweep(runtime, 115)
    assert (closed, cleared) == (["left"], [])
    assert ["workspace" in held for held in states.values()] == [True, False]
    assert [upload.raw for upload in uploads] == [TABLE, b""]
    here.clear()
    assert not departures.sweep(runtime, 215)
    assert departures.sweep(runtime, 230)
    assert (closed, cleared) == (["left", "stays"], [True])
