"""Undo, the user's own datasets, and the choices that go with their data."""

import pytest

from core import Dataset, Project, Recipe
from core.project.links import pack_points
from core.project.options import View
from player.workspace.actions.edits import SetPoints
from player.workspace.apply import apply
from player.workspace.document import UNDO_STEPS, Document
from player.workspace.work import Workspace
from tests.player.workspace.shell import TABLE, Shell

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
    while len(shell.document.undo) > 1:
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


def test_points_from_a_link_are_kept_once_so_that_a_bookmark_opens():
    address = f"/?steps=5#points={pack_points(SMALL)}"
    first = Shell(address)
    assert [effect["isCopy"] for effect in first.effects_of("dataset")] == [True]
    for again in (address, f"/?{first.state['link']['query']}"):
        shell = Shell(again, first.storage)
        assert (shell.project.data, shell.counts, shell.notices) == (SMALL, {"From a link": 1}, [])


def test_dragging_an_examples_slider_is_one_step_to_undo():
    shell = Shell()
    for size in (60, 90, 120):
        shell.set("data.size", size)
    shell.act("undo")
    assert (shell.scene["total"], shell.state["history"]["canUndo"]) == (30, False)


def test_a_long_visit_holds_a_bounded_history():
    work = Workspace(Document(Project()))
    for x in range(UNDO_STEPS + 20):
        work, _ = apply(work, SetPoints(SMALL.with_points([[x, 0]], [0])))
    assert (len(work.mine.undo), len(work.datasets.by_id)) == (UNDO_STEPS, 1)


def test_the_terms_that_the_lift_switched_off_leave_with_their_data_and_return_with_it():
    shell = Shell("/?data=rings&view.explore=lift&optimizer=automatic&validation_fraction=0.2")
    shell.act(**shell.scene["exploration"]["offer"]["action"])
    off = shell.project.settings.terms_off
    assert len(off) == 2
    shell.set("data.noise", 0.3)
    shell.draw()
    assert shell.project.settings.terms_off == off
    shell.set("data", "penguins")
    assert (shell.project.settings.terms_off, shell.scene["advice"]) == ((), None)
    assert shell.work.outcome().run.accuracy[-1] > 0.94
    shell.reload()
    for action, expected in (("undo", off), ("undo", off), ("redo", off), ("redo", ())):
        shell.act(action)
        assert shell.project.settings.terms_off == expected


def test_a_compared_panels_choices_go_with_the_data_too():
    shell = Shell("/compare?steps=2&data.size=30")
    shell.set("terms", ["x1"])
    panels = shell.project.compare.panels
    shell.set("data", "rings")
    assert [each.terms_off for each in shell.project.panel_settings()] == [()] * 4
    shell.act("undo")
    assert (shell.project.compare.panels, panels[0]["terms_off"]) == (panels, ("x2",))


@pytest.mark.parametrize(("name", "looks"), [("rings", True), ("blank", False)])
def test_other_points_put_the_pen_away_but_a_stroke_or_its_undo_does_not(name, looks):
    shell = Shell()
    shell.set("data", name)
    assert bool(shell.effects_of("look")) == looks
    shell.queue("add", points=[[0, 0]], style=0)
    shell.act("undo")
    assert not shell.effects_of("look")


def test_a_dataset_that_is_renamed_while_a_stroke_is_on_its_way_stays_one_dataset():
    shell = Shell()
    shell.draw()
    shell.queue("add", points=[[1, 1]], style=0)
    shell.rename_dataset("Your data (Slanted clusters)", "Mine")
    shell.draw(2)
    assert (shell.counts, shell.state["gallery"]["name"]) == ({"Mine": 33}, "Mine")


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
