"""Undo, the shelf, lessons and the record, with no host."""

import json

import numpy as np
import pytest

from core import Dataset, InputError, Project, Recipe, Settings
from core.lessons.lesson import load_lessons
from core.project.links import opening_project
from core.project.options import Calculator, View
from player import record
from player.edits import apply_edit
from player.shelf import Entry
from player.workspace import Snapshot, Workspace

LESSONS = {lesson.name: lesson.project() for lesson in load_lessons()[0]}
MINE = Settings(loss="hinge", initial_weights=np.ones((3, 3)))
ENTRIES = Calculator(tab="calculator", point=(5, 6))


def draw(work, x=0.0):
    apply_edit(work, {"kind": "add", "points": [[x, 0]], "label": 0})


def shelved(work):
    return {name: len(work.shelf.unsaved[i][0]) for i, name in work.shelf.names().items()}


def test_a_stray_click_on_an_example_and_clearing_both_leave_earlier_work_on_the_shelf():
    work = Workspace(Project())
    work.replace_data(Snapshot(Dataset([[0, 0], [1, 1]], [0, 1], "ab")), "mine.csv")
    draw(work)
    for _ in range(2):
        work.use_example(Recipe("rings"))
        draw(work, len(work.undo))
    apply_edit(work, {"kind": "clear"})
    draw(work)
    assert shelved(work) == {
        "mine.csv": 3,
        "Your data (Rings)": 301,
        "Your data (Rings) 2": 301,
        "Your data": 1,
    }
    while len(work.undo) > 1:
        work.travel(forward=False)
    assert shelved(work)["mine.csv"] == 2


def test_points_from_a_link_are_shelved_once_when_they_are_left():
    data = Dataset([[0, 0]], [0], "ab")
    work = Workspace(Project(data, recipe=None))
    assert shelved(work) == {}
    for _ in range(2):
        work.use_example(Recipe("rings"))
        work.replace_data(Snapshot(data))
    assert shelved(work) == {"From a link": 1}


def test_a_list_from_the_browser_that_is_older_than_a_stroke_does_not_drop_it():
    work = Workspace(Project())
    draw(work)
    work.shelf.update({"a": Entry("Rings", "1"), "b": Entry("Rings", "2")}, {})
    names = ["Rings (yours)", "Rings (yours) 2", "Your data (Slanted clusters)"]
    assert list(work.shelf.names(reserved=["Rings"]).values()) == names
    work.shelf.update({}, {work.own: work.project.data.fingerprint})  # Stored, then deleted.
    assert (work.shelf.entries, work.shelf.unsaved) == ({}, {})


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_shows_its_own_set_up_and_closing_it_brings_the_users_back(name):
    work = Workspace(Project(settings=MINE, calculator=ENTRIES))
    work.open_lesson(LESSONS["09-learning-rate"])
    work.change("settings", steps=7)
    work.open_lesson(LESSONS[name])
    assert work.project.replace(calculator=LESSONS[name].calculator) == LESSONS[name]
    assert work.project.calculator == ENTRIES.replace(tab="run")
    work.take_back()
    assert (work.project.settings, work.project.lesson) == (MINE, "")


def test_a_demonstration_sets_aside_only_what_the_user_made():
    work = Workspace(opening_project())
    work.open(Project(settings=Settings(degree=3)))
    work.open(Project(settings=Settings(degree=4)))
    assert work.aside == {}
    work.change("calculator", **ENTRIES.as_dict())
    for x in (1, 2):
        work.open(work.project.with_options("calculator", point=(x, 0)))
    assert work.aside == {"calculator": ENTRIES}
    work.take_back()
    assert (work.project.calculator, work.project.settings.degree) == (ENTRIES, 4)


def test_the_view_survives_a_stroke_but_not_other_data():
    view = View(zoom=(0.2, 0.4, 0.2, 0.4), probe=(1, 1), classifier=2, point=5, log=True)
    work = Workspace(Project(view=view))
    draw(work, 50)
    assert (work.project.view, work.moves["view"]) == (view, 0)
    work.use_example(Recipe("penguins"))
    assert (work.project.view, work.moves) == (View(log=True), {"step": 0, "view": 1})


def test_a_typed_probe_is_read_like_any_other_number():
    work = Workspace(Project())
    apply_edit(work, {"kind": "probe", "x": "1,5", "y": "-.25"})
    assert work.project.view.probe == (1.5, -0.25)
    with pytest.raises(InputError, match="The probe's y cannot be “1,000”"):
        apply_edit(work, {"kind": "probe", "x": "1", "y": "1,000"})


def test_a_record_brings_back_the_work_its_history_and_what_was_set_aside():
    work = Workspace(Project(settings=MINE, step=3))
    for x in range(3):
        draw(work, x)
    work.open_lesson(LESSONS["03-balance"])
    work.travel(forward=False)
    saved = json.loads(json.dumps(record.to_record(work)))
    attachments = {data.fingerprint: record.packed(data) for data in record.attached(work)}
    again = Workspace(Project())
    record.restore(again, saved, attachments)
    assert again.project.replace(page="compare") == work.project
    assert (again.own, again.aside, again.notices) == (work.own, work.aside, [])
    for stack in ("undo", "redo"):
        assert [s.data for s in getattr(again, stack)] == [s.data for s in getattr(work, stack)]

    record.restore(again, saved, {})
    assert again.project.data == Recipe().make()
    assert "no room to keep your points" in again.notices[0]
