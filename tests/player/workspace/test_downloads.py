"""Each page offers its own files, which hold what is on show."""

import base64
import re

import pytest

from core import load_project, read_table, train
from core.project import exports
from tests.player.workspace.shell import QUICK, Shell, scene_of

OF_DATA = ["Project file", "Data (CSV)"]
OF_RUN = ["Report (HTML)", "Player (HTML)", "History (CSV)", "Weights (CSV)", "Python script"]


def download(shell, label):
    shell.press(label)
    return shell.downloaded


@pytest.mark.parametrize(
    ("address", "labels"),
    [
        ("/?steps=5", OF_DATA + OF_RUN),
        ("/step?steps=5", OF_DATA + OF_RUN),
        ("/step?calculator.tab=calculator", OF_DATA),
        ("/overfitting", OF_DATA),
    ],
)
def test_each_page_offers_its_own_files(address, labels):
    assert [field["label"] for field in Shell(address).state["downloads"]] == labels


def test_files_hold_the_work_and_the_step_on_show():
    shell = Shell()
    shell.draw()
    shell.act("seek", step=2)
    project = shell.project
    run = train(project.data, project.settings)
    assert load_project(download(shell, "Project file")) == project
    points = read_table(download(shell, "Data (CSV)")).to_dataset("x", "y").points
    assert points.tolist() == project.data.points.tolist()
    assert download(shell, "Weights (CSV)") == exports.weights_csv(run, 2)
    assert download(shell, "History (CSV)") == exports.history_csv(run)
    assert download(shell, "Python script").decode() == exports.python_script(run, None, 2)


def test_on_compare_a_runs_files_are_the_chosen_panels():
    shell = Shell("/compare?steps=5&data.size=30")
    shell.set("panel", "3")
    run = train(shell.project.data, shell.project.panel_settings()[2])
    assert download(shell, "Weights (CSV)") == exports.weights_csv(run, 5)


def saved_scene(shell):
    (packed,) = re.findall(rb'id="scene">"(.*?)"<', download(shell, "Player (HTML)"))
    return scene_of(base64.b64decode(packed))


@pytest.mark.parametrize(
    ("address", "kind", "panels"),
    [
        ("/?", "playground", 1),
        ("/compare?", "compare", 4),
        ("/step?", "step", 1),
        ("/step?calculator.tab=start", "start", 1),
    ],
)
def test_the_saved_player_is_what_its_page_shows(address, kind, panels):
    scene = saved_scene(Shell(f"{address}&steps=5&data.size=30"))
    assert (scene["kind"], len(scene["panels"])) == (kind, panels)


def test_compares_player_is_saved_though_the_chosen_panel_has_no_run():
    shell = Shell('/compare?steps=5&compare.panels=[{"steps":100000,"degree":10},{}]')
    assert [bool(panel["model"]) for panel in saved_scene(shell)["panels"]] == [False, True]


def test_with_no_run_the_refusal_says_why():
    shell = Shell(QUICK)
    shell.act("clear")
    shell.press("History (CSV)")
    assert shell.notices[0].startswith("There is no run to save.")
    assert not shell.effects_of("download")
