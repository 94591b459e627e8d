"""A lesson, a stop, a worked example or a project file has a document of its own."""

import numpy as np
import pytest

from core import Dataset, Project, Settings, dump_project
from core.lessons.lesson import read_lesson
from core.overfitting.setup import example
from core.project.links import opening_project, pack_points, to_link
from core.project.options import Calculator
from player.workspace.actions.settings import ChangeOptions
from player.workspace.actions.visits import ShowExample
from tests.player.workspace.shell import LESSONS, SITE, TABLE, Shell

SMALL = Dataset([[0, 0]], [0], "ab")
SAVED = Project(SMALL, Settings(steps=7), 4, "step", recipe=None)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_shows_its_own_set_up_and_closing_it_brings_the_users_back(name):
    shell = Shell("/lessons?steps=5&data.size=30")
    shell.draw()
    shell.act("settings", values={"loss": "hinge", "initial_weights": np.ones((3, 3)).tolist()})
    shell.do(ChangeOptions("calculator", {"tab": "calculator", "point": (5, 6)}))
    mine = shell.project.replace(page="playground")
    shell.act("start_lesson", lesson=name)
    assert shell.project == LESSONS[name].project()
    shell.act("close_visit")
    assert (shell.project, shell.state["visit"]) == (mine, "")


def test_a_project_file_on_an_untouched_tab_is_simply_the_users_work():
    shell = Shell("/")
    shell.act("view", values={"tab": "confusion"})
    shell.open_file("work.json", dump_project(SAVED))
    assert (shell.project, shell.counts, shell.work.visits) == (SAVED, {"work.json": 1}, ())


@pytest.mark.parametrize(("choice", "steps"), [("close_visit", 5), ("keep_visit", 7)])
def test_a_project_file_opens_whole_and_the_users_work_is_offered_back(choice, steps):
    shell = Shell()
    shell.open_file("work.json", dump_project(SAVED))
    assert (shell.project, shell.counts) == (SAVED, {"work.json": 1})
    assert shell.state["visit"] == "You opened the project file “work.json”."
    shell.act(choice)
    assert (shell.work.mine.project.settings.steps, shell.state["visit"]) == (steps, "")


def test_a_project_file_waits_under_a_lesson_and_the_users_work_under_both():
    shell = Shell()
    shell.draw()
    mine = shell.project.data
    shell.open_file("work.json", dump_project(SAVED))
    shell.set("steps", "9")
    for name in ("09-learning-rate", "07-softmax"):
        shell.act("start_lesson", lesson=name)
    shell.reload()
    shell.act("close_visit")
    assert (shell.project.data, shell.project.settings.steps) == (SMALL, 9)
    shell.act("close_visit")
    assert (shell.project.data, shell.project.settings.steps) == (mine, 5)


def test_a_second_project_file_takes_the_firsts_place_and_undo_reaches_its_points():
    shell, other = Shell(), SAVED.replace(data=SMALL.with_points([[1, 1]], [1]))
    for project in (SAVED, other):
        shell.open_file("work.json", dump_project(project))
    shell.act("undo")
    assert (shell.project.data, len(shell.work.visits)) == (SMALL, 1)


def test_keeping_a_visit_leaves_the_users_points_one_undo_away():
    shell = Shell(f"/?steps=5&points={pack_points(SMALL)}")
    shell.do(ShowExample(example(shell.project), "Overfitting"))
    shell.act("keep_visit")
    assert (shell.datasets, shell.project.recipe.name) == ({"From a link": SMALL}, "rings")
    shell.act("undo")
    assert (shell.project.data, shell.state["history"]["canUndo"]) == (SMALL, False)


def test_worked_examples_in_a_row_are_one_visit():
    shell, entries = Shell(), Calculator(tab="calculator", point=(5, 6))
    shell.do(ChangeOptions("calculator", entries.as_dict()))
    for x in (1, 2):
        shell.do(ShowExample(shell.project.with_options("calculator", point=(x, 0)), f"At {x}"))
    assert shell.state["visit"] == "You opened the example “At 2”."
    shell.act("close_visit")
    assert (shell.project.calculator, shell.work.visits) == (entries, ())


def test_a_worked_example_inside_a_lesson_leaves_the_lesson_open():
    shell = Shell()
    shell.act("start_lesson", lesson="10-overfitting")
    shell.do(ShowExample(shell.project.with_options("settings", degree=4), "Winner"))
    assert (shell.state["lesson"]["name"], shell.project.settings.degree) == ("10-overfitting", 4)
    assert not shell.work.visit.borrowed


def test_drawing_on_the_users_points_during_a_visit_loses_neither_version():
    shell = Shell()
    shell.draw()
    shell.do(ShowExample(shell.project.with_options("settings", degree=2), "Winner"))
    for x in (1, 2):
        shell.draw(x)
    shell.act("close_visit")
    assert len(shell.project.data) == 31
    shell.draw(3)
    assert sorted(shell.counts.values()) == [32, 33]


def test_a_lesson_that_is_closed_in_a_new_tab_leaves_none_of_its_points():
    shell = Shell(f"/{to_link(LESSONS['08-convex'].project())}")
    shell.draw()
    shell.act("close_visit")
    assert shell.project == opening_project()


def test_a_file_stays_open_under_a_visit_with_its_columns_and_its_history():
    shell = Shell()
    shell.open_file("mine.csv", TABLE)
    shell.set("table.y", "z")
    shell.act("start_lesson", lesson="09-learning-rate")
    shell.open_file("other.csv", TABLE.replace(b"9", b"3"))
    shell.reload()
    shell.act("close_visit")
    assert (shell.state["table"]["name"], shell.fields["table.y"]["value"]) == ("mine.csv", "z")
    shell.act("undo")
    assert shell.fields["table.y"]["value"] == "y"


@pytest.fixture
def large_lesson(tmp_path, monkeypatch):
    points = np.random.default_rng(0).normal(size=(3000, 2)).round(4)
    rows = [f"{x},{y},{'pq'[int(x > 0)]}" for x, y in points]
    (tmp_path / "t.csv").write_text("\n".join(["u,v,kind", *rows]))
    texts = "".join(f'{key} = "x"\n' for key in ("title", "question", "task", "explanation"))
    table = 'link = "?steps=3"\ndata = { file = "t.csv", x = "u", y = "v", label = "kind" }'
    (tmp_path / "large.toml").write_text(texts + table)
    monkeypatch.setitem(LESSONS, "large", lesson := read_lesson(tmp_path / "large.toml"))
    return lesson


@pytest.mark.parametrize("points_are_lost", [False, True])
def test_a_bookmark_of_a_lesson_on_a_large_table_opens_on_that_table(large_lesson, points_are_lost):
    first = Shell()
    first.act("start_lesson", lesson="large")
    first.set("loss", "hinge")
    bookmark, data = first.address.removeprefix(SITE), large_lesson.project().data
    if points_are_lost:
        bookmark = bookmark.replace(data.fingerprint, "0" * 32)
    shell = Shell(bookmark, first.storage)
    assert (shell.project.data, bool(shell.notices)) == (data, points_are_lost)
    shell.act("read_lesson", lesson="large")
    shell.act("resume_lesson", lesson="large")
    assert (shell.project.data, shell.project.settings.loss) == (data, "hinge")
