"""Undo, the user's own datasets, and what is set aside."""

import numpy as np
import pytest

from core import Dataset, Project, Recipe, Settings, dump_project
from core.project.links import opening_project, pack_points
from core.project.options import Calculator, View
from player.workspace.work import UNDO_STEPS, Workspace
from tests.player.workspace.shell import LESSONS, TABLE, FullHost, Shell

MINE = Settings(loss="hinge", initial_weights=np.ones((3, 3)))
ENTRIES = Calculator(tab="calculator", point=(5, 6))
SMALL = Dataset([[0, 0]], [0], "ab")


def test_a_stray_click_on_an_example_and_clearing_both_leave_earlier_work_in_the_menu():
    shell = Shell()
    shell.open_file("mine.csv", TABLE)
    shell.draw()
    for x in range(2):
        shell.set("data", "rings")
        shell.draw(x)
    shell.act("clear")
    shell.draw()
    assert shell.counts == {
        "mine.csv": 5,
        "Your data (Rings)": 301,
        "Your data (Rings) 2": 301,
        "Your data": 1,
    }
    while len(shell.work.undo) > 1:
        shell.act("undo")
    assert shell.counts == {"mine.csv": 4}


def test_a_drawing_is_opened_again_from_the_menu_and_stays_one_dataset():
    shell = Shell()
    shell.set("data", "blank")
    shell.draw(1)
    shell.rename_dataset("Your data", "Mine")
    shell.set("data", "rings")
    shell.set("data.size", 60)
    assert shell.project.data == Recipe("rings", size=60).make()
    shell.open_dataset("Mine")
    shell.draw(2)
    assert shell.state["gallery"]["name"] == "Mine"
    assert {name: data.points[:, 0].tolist() for name, data in shell.datasets.items()} == {
        "Mine": [1, 2]
    }


def test_undoing_a_first_stroke_takes_its_dataset_away_unless_the_user_has_named_it():
    shell = Shell()
    shell.draw()
    shell.act("undo")
    assert shell.datasets == {}
    shell.act("redo")
    shell.rename_dataset("Your data (Slanted clusters)", "Mine")
    shell.act("undo")
    assert shell.counts == {"Mine": 31}


def test_points_from_a_link_are_kept_once_when_they_are_left():
    address = f"/?steps=5&points={pack_points(SMALL)}"
    shell = Shell(address)
    assert shell.datasets == {}
    for _ in range(2):
        shell.set("data", "rings")
        shell = Shell(address, shell.storage)
    assert shell.counts == {"From a link": 1}


def test_dragging_an_examples_slider_is_one_step_to_undo():
    shell = Shell()
    for size in (60, 90, 120):
        shell.set("data.size", size)
    shell.act("undo")
    assert (shell.scene["total"], shell.state["history"]["canUndo"]) == (30, False)


def test_a_long_visit_holds_a_bounded_history():
    work = Workspace(Project())
    for x in range(UNDO_STEPS + 20):
        work.edit_data(SMALL.with_points([[x, 0]], [0]))
    assert (len(work.undo), len(work.datasets.by_id)) == (UNDO_STEPS, 1)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_shows_its_own_set_up_and_closing_it_brings_the_users_back(name):
    mine = Project(SMALL, MINE, recipe=None, calculator=ENTRIES)
    work, lesson = Workspace(mine, FullHost()), LESSONS[name].project()
    work.open_lesson(LESSONS["09-learning-rate"].project())
    work.change("settings", steps=7)
    work.open_lesson(lesson)
    assert work.project.replace(calculator=lesson.calculator) == lesson
    assert work.project.calculator == ENTRIES.replace(tab="run")
    work.take_back()
    assert work.project.replace(page="playground", step=None, calculator=ENTRIES) == mine


def test_a_demonstration_sets_aside_only_what_the_user_made():
    work = Workspace(opening_project())
    work.open(Project(settings=Settings(degree=3)))
    work.open(Project(settings=Settings(degree=4)))
    assert work.aside.words(work.snapshot) == []
    work.change("calculator", **ENTRIES.as_dict())
    for x in (1, 2):
        work.open(work.project.with_options("calculator", point=(x, 0)))
    assert work.aside.words(work.snapshot) == ["Calculator entries"]
    work.take_back()
    assert work.project.calculator == ENTRIES


@pytest.mark.parametrize(("choice", "steps"), [("take_back", 5), ("keep_these", 7)])
def test_a_project_file_opens_whole_and_the_users_settings_are_offered_back(choice, steps):
    shell, saved = Shell(), Project(SMALL, Settings(steps=7), 4, "step", recipe=None)
    shell.open_file("work.json", dump_project(saved))
    assert (shell.project, shell.counts) == (saved, {"work.json": 1})
    assert shell.state["aside"] == "settings"
    shell.act(choice)
    assert (shell.project.settings.steps, shell.state["aside"]) == (steps, "")


def test_closing_a_lesson_brings_back_the_project_file_that_was_open():
    shell, saved = Shell(), Project(SMALL, Settings(steps=7), recipe=None)
    shell.draw()
    shell.open_file("work.json", dump_project(saved))
    shell.lesson("start", "09-learning-rate")
    shell.lesson("close")
    assert (shell.project.data, shell.project.settings) == (saved.data, saved.settings)


def test_the_view_survives_a_stroke_but_not_other_data():
    view = View(zoom=(0.2, 0.4, 0.2, 0.4), probe=(1, 1), classifier=2, point=5, log=True)
    shell = Shell()
    shell.act("view", values=view.as_dict())
    shell.draw(50)
    assert shell.project.view == view
    shell.set("data", "penguins")
    assert shell.project.view == View(log=True)


def test_a_typed_probe_is_read_like_any_other_number():
    shell = Shell()
    shell.act("probe", x="1,5", y="-.25")
    assert shell.state["view"]["probe"] == [1.5, -0.25]
    shell.act("probe", x="1", y="1,000")
    assert "The probe's y cannot be “1,000”" in shell.notices[0]
