"""Work outlasts reloads and restarts at any size, and says so for as long as it is not stored."""

import json

import numpy as np

from core import Dataset, Project, Settings, dump_project
from player.workspace import pieces
from tests.player.workspace.shell import SITE

NOT_SAVED = "not saved, because this browser's storage is full"


def said(tab):
    """What the warning and the Data menu's sentence say."""
    warned = [words.partition(" were ")[0] for words in tab.notices if NOT_SAVED in words]
    return warned, tab.shown["where_kept"].startswith("kept")


def test_points_that_are_not_stored_say_so_through_reloads_and_are_stored_when_they_can_be(
    stand_in, tab
):
    (name,) = tab.draw().settle().counts
    stand_in.limit(databases_full=True)
    tab.draw(1).settle().draw(2).settle().set("data", "rings").settle()
    for go_on in (tab.settle, tab.reload, lambda: tab.go_to("/?data=moons&steps=5")):
        assert said(go_on()) == (["Your points"], False)
        assert (tab.counts, tab.stored_counts) == ({name: 33}, {name: 31})
    assert tab.open_dataset(name).settle().points == 33
    stand_in.limit(databases_full=False)
    tab.wait(11)
    assert (said(tab), tab.stored_counts) == (([], True), {name: 33})
    assert not [key for key in tab.stored["session"] if ":unsaved:" in key]


def test_records_that_are_not_stored_are_on_the_same_list(stand_in, tab):
    tab.act("page", page="lessons").name_student("Before").settle()
    stand_in.limit(local=0)
    tab.name_student("After").settle().reload()
    assert (said(tab), tab.state["lessons"]["student"]) == ((["Your answers"], False), "After")
    stand_in.limit(local=10_000)
    tab.do("focus")
    assert said(tab) == ([], True)
    assert stand_in.open("/lessons").state["lessons"]["student"] == "After"


def test_deleting_a_dataset_makes_room_at_once(stand_in, tab):
    (first,) = tab.draw().settle().counts
    stand_in.limit(databases_full=True)
    tab.set("data", "rings").draw().settle()
    stand_in.limit(databases_full=False)
    tab.delete_dataset(first).settle()
    assert (said(tab), tab.stored_counts) == (([], True), {"Your data (Rings)": 301})


def test_a_write_that_a_reload_cuts_short_is_made_afterwards(tab):
    tab.receive(tab.carry(tab.draw().outbox.pop()), reload=True)
    tab.restart()
    assert (list(tab.settle().stored_counts.values()), tab.notices) == ([31], [])


def test_points_that_not_even_the_tab_had_room_for_are_said_to_be_lost(stand_in, tab):
    stand_in.limit(databases_full=True, session=1500)
    tab.draw().settle().reload()
    assert any("The latest changes are lost" in words for words in tab.notices)
    assert tab.points == 31  # The link still has the ones on show.


def test_with_storage_blocked_work_outlasts_a_restart_and_a_reload_keeps_its_link(stand_in):
    stand_in.limit(blocked=True)
    tab = stand_in.open()
    assert (tab.notices, said(tab)[1]) == ([], False)
    (notice,) = tab.draw().settle().notices
    assert "does not let the page store anything" in notice
    tab.restart()
    (name,) = tab.set("data", "moons").settle().counts
    assert tab.open_dataset(name).settle().reload().points == 31
    assert "points" not in tab.shown["address"]


def test_two_tabs_lose_nothing_to_each_other(stand_in, tab):
    (name,) = tab.draw().settle().counts
    other = stand_in.open("/lessons?steps=5")
    other.open_dataset(name).draw(1).draw(2).settle()
    tab.draw(3).settle().name_student("Student A").settle()
    assert tab.counts == tab.stored_counts == {name: 32, f"{name} (other tab)": 33}
    other.do("focus")
    assert (other.settle().state["lessons"]["student"], other.counts) == ("Student A", tab.counts)


def test_damaged_records_stay_untouched_and_new_work_goes_beside_them(stand_in):
    student = "boundary-lab:record:%2F:lessons:student"
    stand_in.ask("store", records={student: '{"version": 1, "val'}, datasets=[{"id": "a"}])
    work = {"version": 2, "record": {"version": 99}, "actions": None, "large": 7}
    session = {"boundary-lab:work:%2F::a": json.dumps(work), "boundary-lab:unsaved:%2F::b": "{"}
    tab = stand_in.open("/lessons", history={"visit": "a"}, session=session)
    assert "What this tab had saved could not be read" in tab.notices[0]
    assert "progress in the lessons that cannot be read" in tab.notices[1]
    stored = tab.name_student("Student A").settle().stored
    assert set(session.values()) <= set(stored["session"].values())
    assert (stored["local"][student], stored["datasets"]) == ('{"version": 1, "val', [{"id": "a"}])
    assert "Student A" in stored["local"][f"{student}~2"]


def test_junk_among_the_saved_actions_is_left_out_and_the_rest_is_kept(stand_in, tab):
    tab.draw().settle().draw(1)
    session = tab.stored["session"]
    (key,) = (key for key in session if ":attachment:" not in key)
    work = json.loads(session[key])
    work["actions"][:0] = [None, 7, {"kind": "add"}, {"kind": "view", "values": {"layers": 7}}]
    session[key] = json.dumps(work)
    again = stand_in.open(history=tab.shown["history"], session=session)
    assert (again.points, again.state["history"]["canUndo"]) == (32, True)


def large_project(size, columns):
    """With 15,000 points of 20 columns, it is more than one request holds."""
    points = np.random.default_rng(size).normal(size=(size, columns))
    data = Dataset(points, np.arange(size) % 2, ["α", "😀"])
    return dump_project(Project(data, Settings(steps=1), recipe=None))


def set_aside(tab, size, columns):
    """Two datasets under a lesson. Only the tab's record has them, since the user deletes them."""
    for each in (size, size + 1):
        tab.open_file(f"{each}.json", large_project(each, columns)).settle().keep_these().settle()
    tab.start_lesson("09-learning-rate").settle()
    for name in tab.counts:
        tab.delete_dataset(name).settle()


def assert_whole(tab, size):
    assert tab.close_lesson().settle().points == size + 1
    assert (tab.undo_all()[-2:], tab.notices) == ([size, 30], [])


def test_what_session_storage_cannot_hold_outlasts_reloads_and_a_duplicate_tab(stand_in, tab):
    stand_in.limit(session=15_000)
    set_aside(tab, 1500, 2)
    tab.reload().duplicate().go_to("/?data=moons&steps=5")
    assert_whole(tab.reload(), 1500)
    assert tab.stored["attachments"] == 2
    assert tab.go_to("/?data=moons&steps=5").stored["attachments"] == 0


def test_what_a_closed_tab_kept_is_deleted_after_a_week(stand_in, tab):
    stand_in.limit(session=15_000)
    set_aside(tab, 1500, 2)
    tab.close()
    later = stand_in.open()
    assert later.stored["attachments"] == 2
    later.wait(8 * 24 * 3600)
    assert later.reload().stored["attachments"] == 0


def test_work_that_a_reload_would_lose_says_so_until_it_is_stored(stand_in, tab):
    stand_in.limit(databases_full=True, session=15_000)
    tab.open_file("large.json", large_project(1500, 2)).settle()
    assert any(words.startswith(f"This work was {NOT_SAVED}") for words in tab.notices)
    stand_in.limit(databases_full=False)
    tab.wait(11)
    assert (tab.notices, tab.stored["attachments"]) == ([], 1)


def test_large_work_reaches_a_new_session_in_small_requests_whatever_befalls_them(tab):
    set_aside(tab, 15_000, 20)
    tab.restart()
    tab.set("loss", "hinge").exchange()
    assert tab.outbox[0]["piece"]["count"] > 2
    tab.exchange()
    tab.restart()  # With the first piece.
    tab.exchange()
    for _ in range(2):
        tab.carry(tab.outbox.pop())  # Its answer is lost.
        tab.wait(90)
        tab.exchange()
    assert_whole(tab.settle(), 15_000)
    assert max(tab.sizes) < 3_100_000


def test_a_large_dataset_is_opened_in_small_requests(tab):
    tab.open_file("large.json", large_project(15_000, 20)).settle().set("data", "rings").settle()
    assert tab.open_dataset("large.json").settle().points == 15_000
    assert tab.shown["link"] is None  # So neither Share nor the full app is offered one.
    assert max(tab.sizes) < 3_100_000


def test_pieces_that_would_pass_the_limit_are_not_held(monkeypatch):
    monkeypatch.setattr(pieces, "MOST_CHARACTERS", 5)
    held, texts = pieces.Pieces(), ['{"a"', ": 1}"]
    wholes = [held.add("tab", {"index": i, "count": 2, "text": t}) for i, t in enumerate(texts)]
    assert wholes == [{}, {}]


def test_back_from_a_link_finds_the_open_lesson_and_the_work_under_it(tab):
    shown = tab.draw().start_lesson("09-learning-rate").settle().shown
    assert tab.go_to("/?data=moons&steps=5").state["lesson"] is None
    tab.go_to(shown["address"].removeprefix(SITE), shown["history"])
    assert tab.state["lesson"]["name"] == "09-learning-rate"
    assert tab.close_lesson().settle().points == 31
