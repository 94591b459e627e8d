"""What the server holds for its visitors is bounded, and is let go when they leave."""

import pytest

from core import InputError, Project
from player.workspace.document import Document
from player.workspace.upload import File, Upload
from tests.player.workspace.shell import TABLE
from tests.ui.app import App
from ui.compat import runtime
from ui.server import cleanup, jobs, sessions, uploads

MB = 1 << 20


@pytest.fixture
def small_quota(monkeypatch):
    monkeypatch.setattr(uploads, "QUOTA", 10 * MB)
    monkeypatch.setattr(uploads, "_sizes", [])


def admitted(name, megabytes, replacing=None):
    uploads.admit(file := File(name, b""), name, megabytes * MB, replacing)
    return file


def test_a_file_is_refused_while_others_fill_the_quota_and_fits_once_they_go(small_quota):
    first = admitted("first.csv", 7)
    with pytest.raises(InputError, match=r"room for 3 MB just now, and “second.csv” has 4\.0 MB"):
        admitted("second.csv", 4)
    admitted("own.csv", 9, replacing=first)
    del first
    admitted("second.csv", 10)


def test_two_visitors_copies_of_one_file_both_count(small_quota):
    copies = admitted("same.csv", 4), admitted("same.csv", 4)
    with pytest.raises(InputError, match="room for 2 MB"):
        admitted("same.csv", 4)
    del copies


def test_with_the_quota_used_a_small_file_opens_and_a_large_one_leaves_it_in_place(small_quota):
    others, page = admitted("theirs.csv", 10), App()
    page.open_file("small.csv", TABLE)
    page.open_file("large.csv", TABLE * 50_000)
    assert "Upload fewer of its rows" in page.notices[0]
    assert (page.document.source.upload.name, len(page.project.data)) == ("small.csv", 4)
    del others


def test_a_visitor_holds_no_more_results_after_many_changes_than_after_one():
    page = App()
    for x in range(5):
        page.draw(x)
    assert sorted(key[0].__name__ for key in page.app.session_state["results"]) == [
        "packed",
        "train",
    ]


def test_a_session_is_closed_before_streamlit_would_lose_it_and_the_last_empties_the_cache(
    monkeypatch,
):
    here, closed, cleared = {"stays"}, [], []
    visitors = {name: sessions.AppSession(sessions.AppHost()) for name in ("stays", "left")}
    for name, session in visitors.items():
        session.work = session.work.with_document(
            Document(Project(), unusable=Upload(File(name, TABLE)))
        )
    monkeypatch.setattr(sessions, "_sessions", visitors)
    monkeypatch.setattr(runtime, "is_connected", here.__contains__)
    monkeypatch.setattr(cleanup, "_closers", {n: lambda n=n: closed.append(n) for n in visitors})
    monkeypatch.setattr(cleanup, "_last_seen", dict.fromkeys(visitors, 0))
    monkeypatch.setattr(jobs, "clear", lambda: cleared.append(True))
    assert not cleanup.sweep(100)
    assert cleanup.sweep(115)
    assert (closed, cleared) == (["left"], [])
    assert [bool(session.work.mine.unusable) for session in visitors.values()] == [True, False]
    here.clear()
    assert not cleanup.sweep(215)
    assert cleanup.sweep(230)
    assert (closed, cleared) == (["left", "stays"], [True])
