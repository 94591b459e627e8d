"""The Data page's own widgets, beside the shell's."""

import numpy as np
import pandas as pd

from core import Project, Recipe, dump_project
from core.data.splits import held_out_rows
from tests.player.workspace.shell import TABLE
from tests.ui.app import App


def test_a_new_file_brings_its_classes_to_the_form_and_a_wrong_one_changes_nothing():
    page = App("/data")
    page.open_file("good.csv", TABLE)
    assert page.find("selectbox", "Class").value == "p"
    page.find("text_input", "x").set_value("1,5")
    page.run(page.find("button", "Add point").click())
    assert page.project.data.points[-1].tolist() == [1.5, 0]

    page.open_file("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert "image" in page.state["table"]["error"]
    assert page.counts == {"good.csv": 5}
    page.run(page.find("button", "Undo").click())
    assert page.counts == {"good.csv": 4}


def test_a_widgets_refusal_reaches_the_shell_and_its_button_turns_the_page():
    page = App("/data?steps=5")
    page.find("text_input", "x").set_value("abc")
    page.run(page.find("button", "Add point").click())
    assert "cannot be “abc”" in page.notices[0]
    page.run(page.find("button", "Train on these").click())
    assert (page.state["page"], page.scene["total"]) == ("playground", 300)


def test_a_project_file_dropped_on_the_data_page_opens_on_its_own_page():
    page, saved = App("/data"), Project(Recipe("wine").make(), recipe=None, step=4)
    page.open_file("work.json", dump_project(saved))
    assert (page.project, page.scene["total"]) == (saved, 178)


def test_the_best_pairs_are_ranked_without_the_held_out_rows():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 9))).add_prefix("g")
    table, tiles = noise.assign(kind=["p", "q"] * 20), []
    for _ in range(2):
        page = App("/data?steps=5")
        page.open_file("genes.csv", table.to_csv().encode())
        tiles.append([page.app.button(key=f"wide-use-{at}").label for at in range(6)])
        held_out = held_out_rows(page.project.data, 0.2, 0)
        table.loc[held_out, "g7"] = np.where(table["kind"][held_out] == "p", 3, -3)
    assert tiles[0] == tiles[1]
    tile = page.app.button(key="wide-use-3")
    page.run(tile.click())
    assert tile.label.endswith(" and ".join(page.project.data.axis_names))


def test_a_rare_class_gets_the_baseline_and_scores_that_differ():
    rare = np.arange(400) % 20 == 0
    values = np.random.default_rng(0).normal(size=(400, 4)) + np.outer(rare, [1, 1, 0, 0])
    page = App("/data?steps=5")
    table = pd.DataFrame(values).add_prefix("g").assign(kind=np.where(rare, "ill", "well"))
    page.open_file("rare.csv", table.to_csv(index=False).encode())
    scores = {metric.label: metric.value for metric in page.app.metric}
    assert scores["Always answering “well”"] == "50.0%"
    tiles = [page.app.button(key=f"wide-use-{at}").label for at in range(6)]
    assert len({tile.split()[0] for tile in tiles}) > 3
    assert tiles[-1].endswith("g2 and g3")
