"""What earlier releases stored opens whole. Each fixture was recorded from a real browser."""

import json

import pytest

from core import Dataset, Recipe
from tests.player.workspace.shell import FIXTURES, SITE

MINE = "Your data (Rings)"
LESSONS_V1 = (FIXTURES / "browser-storage-v1-lessons.json").read_text()
LESSONS_V1 = json.loads(LESSONS_V1.replace("ORIGIN/course", "ORIGIN").replace("ORIGIN", SITE))


def fixture(name):
    return json.loads((FIXTURES / f"browser-storage-{name}.json").read_text())


@pytest.fixture(params=["as stored", "stored anew"])
def reopen(request, stand_in):
    """Opens a recorded tab. It must be as whole after this release has stored it in its turn."""

    def open_tab(stored):
        address = stored.get("address")
        address = address or json.loads(stored["session"]["boundary-lab:visit"])["address"]
        stand_in.ask("store", records=stored.get("local", {}), datasets=stored["datasets"])
        more = {"history": stored.get("history", stored.get("state")), "session": stored["session"]}
        tab = stand_in.open(address.removeprefix(SITE), **more)
        assert tab.notices == []
        return tab.reload() if request.param == "stored anew" else tab

    return open_tab


def test_a_drawing_with_undo_and_redo(reopen):
    tab = reopen(fixture("v2-drawing"))
    assert (tab.points, tab.linked.settings.loss, tab.counts) == (32, "hinge", {MINE: 32})
    assert tab.act("redo").settle().undo_all() == [33, 32, 31, 30]


def test_a_drawing_under_an_open_challenge(reopen):
    tab = reopen(fixture("v2-challenge"))
    lesson = tab.state["lesson"]
    assert (lesson["name"], lesson["answer"]) == ("23-two-terms", "The two squares")
    assert (tab.linked.recipe, tab.linked.settings.degree) == (Recipe("rings", noise=0.3), 2)
    settings = tab.close_lesson().settle().linked.settings
    assert (settings.loss, settings.steps, tab.points) == ("hinge", 33, 32)
    assert (tab.state["gallery"]["name"], tab.counts) == (MINE, {MINE: 32})
    assert tab.undo_all()[-3:] == [32, 31, 30]
    assert (tab.linked.recipe, tab.notices) == (Recipe("rings", size=30), [])


def test_a_table_with_chosen_columns_and_rows_to_classify(reopen):
    tab = reopen(fixture("v2-table"))
    data, rows = tab.linked.data, tab.state["newRows"]
    assert (data.axis_names, data.class_names) == (("age", "height"), ("pear", "quince"))
    assert data.points.T.tolist() == [[9, 7, 8, 6, 3, 2, 4, 1], [1, 2, 2, 3, 6, 7, 6, 8]]
    assert (rows["name"], "Classified 3 rows" in rows["summary"]) == ("unlabelled.csv", True)
    tab.set("table.y", "mass").settle()  # The whole file is still there.
    assert tab.linked.data.points[:, 1].tolist() == [2, 1, 2, 1, 7, 6, 5, 7]
    assert (tab.counts, tab.notices) == ({"fruit.csv": 8}, [])


def test_a_drawing_under_a_stop_of_the_users_own_lecture(reopen):
    tab = reopen(fixture("v2-lecture"))
    assert tab.state["presenting"]["stop"]["title"] == "Second stop"
    assert (tab.linked.recipe.name, tab.linked.settings.loss) == ("moons", "perceptron")
    assert tab.click(-1).settle().state["presenting"]["stop"]["title"] == "First stop"
    assert tab.act("present", enlargement=0).settle().state["visit"]
    tab.bring_mine_back().settle()
    assert (tab.points, tab.linked.settings.loss) == (42, "hinge")
    assert (tab.state["gallery"]["name"], tab.counts, tab.notices) == (MINE, {MINE: 42}, [])


def test_points_that_had_no_room_beside_the_record_come_from_the_users_datasets(reopen):
    stored = fixture("v2-challenge")
    stored["session"] = {k: v for k, v in stored["session"].items() if ":attachment:" not in k}
    assert reopen(stored).close_lesson().settle().points == 32


@pytest.mark.parametrize(("name", "file"), [("app", "mine.csv"), ("site", "mine.json")])
def test_a_lesson_of_the_first_release(reopen, name, file):
    tab = reopen(LESSONS_V1[name])
    project = tab.linked
    assert (project.lesson, project.view.tab, project.step) == ("02-one-vs-all", "probe", 12)
    assert project.data.points[300:].tolist() == [[-1.61, 2.01]]  # It had not been confirmed.
    assert tab.state["lesson"]["answer"] == "Yes, exactly one"
    assert tab.close_lesson().settle().linked.settings.loss == "hinge"
    assert tab.counts == {file: 7, MINE: 301, "Your data (Separable blobs)": 301}
    assert tab.undo_all()[-5:] == [7, 6, 301, 300, 300]


def test_a_lecture_of_the_first_release_goes_on_at_its_stop(reopen):
    tab = reopen(LESSONS_V1["presenting"])
    assert tab.state["presenting"]["stop"]["title"] == "Second stop"
    assert tab.click(-1).settle().state["presenting"]["stop"]["title"] == "First stop"
    assert (tab.points, tab.linked.settings.loss) == (301, "softmax")


def test_the_oldest_tab_and_the_part_of_a_link_that_it_kept(reopen):
    stored = fixture("v1")
    visit = json.loads(stored["session"]["boundary-lab:visit"]) | {"address": f"{SITE}/?visit"}
    stored["session"]["boundary-lab:visit"] = json.dumps(visit)
    tab = reopen(stored)
    assert (tab.linked.data.counts.tolist(), tab.linked.settings.loss) == ([4, 3], "hinge")
    assert (tab.act("undo").settle().points, tab.linked.data.axis_names) == (6, ("a", "c"))
    assert tab.go_to(f"/?kept={stored['kept']}").linked.data == Dataset(
        [[0, 1], [2, 3]], [0, 1], "ab"
    )
