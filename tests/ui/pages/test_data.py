"""The Data page's own widgets, beside the shell's."""

import numpy as np
import pandas as pd
import pytest

from core import Project, Recipe, dump_project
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


@pytest.mark.parametrize(("rows", "warnings"), [(40, 1), (200, 0)])
def test_one_of_the_best_pairs_in_few_rows_is_called_lucky_while_it_is_in_use(rows, warnings):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 9))).add_prefix("g")
    page = App("/data?steps=5")
    page.open_file("genes.csv", noise.assign(kind=["p", "q"] * (rows // 2)).to_csv().encode())
    tile = page.app.button(key="wide-use-3")
    page.run(tile.click())
    assert tile.label.endswith(" and ".join(page.project.data.axis_names))
    page.run(page.find("button", "Train on these").click())
    page.reload()
    said = page.state["table"]["warnings"]
    assert sum("picked from 9 by the labels" in each for each in said) == warnings
    page.set("table.x", next(name for name in noise if name not in page.project.data.axis_names))
    assert page.state["table"]["warnings"] == []
