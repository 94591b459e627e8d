"""A table with words, gaps and odd cells: what the page says of it, and what it asks."""

import numpy as np
import pandas as pd
import pytest

from core import dump_project
from player.workspace.new_rows import classified
from player.workspace.upload import Choice, File, Upload
from tests.player.workspace.test_importing import opened

ROWS = np.arange(80)
LOANS = pd.DataFrame(
    {
        "applicant": [f"A{row}" for row in ROWS],
        "job": np.array(["none", "clerk", "nurse", "cook"])[ROWS % 4],
        "area": np.array(["town", "farm", "city"])[ROWS % 3],
        "children": ROWS % 5,
        "income": np.where((ROWS % 4 == 0) & (ROWS < 60), np.nan, 20 + ROWS * 7 % 31),
        "age": 20.5 + ROWS * 11 % 43,
        "granted": np.where(ROWS % 4 == 0, "no", "yes"),
    }
)


def csv(frame):
    return frame.to_csv(index=False).encode()


def loans(frame=LOANS):
    return opened("loans.csv", csv(frame), "/?steps=5")


def test_points_drawn_on_a_table_are_counted_beside_its_rows():
    shell = opened("four.csv", b"x,y,kind\n1,2,a\n2,1.5,a\n4,5,b\n5,3.5,b\n", "/?steps=5")
    assert shell.state["table"]["use"] == "All 4 rows, 2 columns"
    shell.draw()
    assert shell.state["table"]["use"] == "All 4 rows, 2 columns; 5 points after your edits"


def test_a_table_with_words_starts_whole_and_asks_for_its_label_while_the_guess_plays():
    shell = loans()
    data, table = shell.project.data, shell.state["table"]
    assert (len(data), data.axis_names) == (80, ("job", "area", "children", "income", "age"))
    assert (table["use"], table["shift"]) == ("All 80 rows, 5 of 6 columns", "")
    assert [(answer["label"], answer["help"]) for answer in table["answers"]] == [
        ("granted", "no, yes"),
        ("job", "clerk, cook, none, nurse"),
        ("area", "city, farm, town"),
        ("children", "0, 1, 2, 3 and 1 more"),
    ]
    shell.press("area")
    shell.reload()
    assert (shell.project.data.label_name, shell.state["table"]["answers"]) == ("area", [])
    assert "granted" in shell.project.data.axis_names


def test_dropping_rows_is_a_choice_and_the_line_says_what_it_costs():
    shell = loans()
    shell.set("table.gaps", True)
    table = shell.state["table"]
    assert table["use"] == "65 of 80 rows, 5 of 6 columns"
    assert table["shift"] == "Dropping rows with a gap takes “no” from 25% of the rows to 8%."
    shell.set("table.gaps", False)
    assert len(shell.project.data) == 80


def test_the_kind_of_a_column_is_the_users_and_outlasts_a_reload():
    shell = loans()
    shell.set("table.kinds", ["children"])
    shell.reload()
    shell.set("columns", ["job", "children"])
    assert shell.project.data.categories[1] == ("0", "1", "2", "3", "4")
    shell.set("table.kinds", [])
    assert shell.project.data.categories[1] is None


def test_one_column_or_any_two_and_the_way_back_to_two_of_numbers():
    shell = loans()
    shell.set("columns", ["job"])
    shell.set("table.x", "age")
    assert (shell.project.data.axis_names, "table.y" in shell.fields) == (("age",), False)
    shell.set("columns", ["job", "age"])
    shell.set("table.y", "area")
    assert shell.project.data.axis_names == ("job", "area")
    shell.act("columns", columns="two")
    assert shell.project.data.is_plain_pair

    shell = loans(LOANS[["job", "area", "granted"]])
    shell.act("columns", columns="two")
    assert "does not have two columns of numbers" in shell.notices[0]


def test_odd_cells_are_named_until_the_user_has_had_their_say():
    frame = LOANS.copy()
    frame.loc[1, "age"], frame.loc[2, "income"] = -999, 4100
    shell = loans(frame)

    def cells():
        return shell.project.data.cells(4)[1], shell.project.data.cells(3)[2]

    wild, code = (odd["words"] for odd in shell.state["table"]["oddCells"])
    assert "“4100.0” on line 4" in wild and "“-999.0” on line 3" in code
    assert cells() == (None, 4100)
    shell.press("Read as gaps")
    shell.press("Read as numbers")
    assert (cells(), shell.state["table"]["oddCells"]) == ((-999, None), [])
    shell.set("table.odd_cells:age", "guess")
    shell.press("That is right")
    assert (cells(), shell.state["table"]["oddCells"]) == ((None, None), [])


@pytest.mark.parametrize(
    ("treatment", "ages"),
    [("guess", [None, None, 4100]), ("keep", [25, -999, 4100]), ("gap", [None, None, None])],
)
def test_new_rows_are_read_as_the_user_said_of_the_training_table(treatment, ages):
    frame = LOANS.astype({"age": object})
    frame.loc[1, "age"] = "<22"
    shell = loans(frame)
    shell.set("table.odd_cells:age", treatment)
    rows = LOANS[:4].drop(columns="granted").assign(age=["<25", -999, 4100, 70])
    shell.open_file("new.csv", csv(rows))
    points = classified(shell.work, shell.work.outcome().run).points
    np.testing.assert_array_equal(points[:, 4], np.array([*ages, 70], dtype=float))


def test_two_columns_of_data_without_its_file_say_how_many_rows_are_left():
    shell = opened("loans.json", dump_project(loans().project), "/")
    shell.set("columns", ["income", "age"])
    assert len(shell.project.data) == 65
    assert "65 of 80 rows" in shell.notices[-1]


def test_a_table_without_the_models_label_is_classified_though_other_columns_could_be_one():
    shell = loans()
    before = shell.project.data
    shell.open_file("new.csv", csv(LOANS.drop(columns="granted")))
    assert shell.project.data == before
    assert "Classified 80 rows" in shell.state["newRows"]["summary"]
    shell.press("Learn from this table instead")
    assert (shell.project.data.label_name, "newRows" in shell.state) == ("area", False)


def test_a_choice_that_an_earlier_release_stored_gives_the_points_that_it_gave():
    frame = LOANS.copy()
    frame.loc[1, "age"] = -999
    choice = Choice({"features": "all", "label": "granted", "version": 1})
    data = loans().work.opened(Upload(File("old.csv", csv(frame)), choice=choice)).dataset
    numbers = frame[["children", "income", "age"]].dropna()
    assert data.points.tolist() == numbers.to_numpy().tolist()
