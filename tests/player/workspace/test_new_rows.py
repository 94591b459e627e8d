"""A second table is classified by the model on show."""

import io

import numpy as np
import pandas as pd
import pytest

from core import train
from tests.core.tables.test_formats import xlsx
from tests.player.workspace.shell import Shell
from tests.player.workspace.test_importing import WINES, WINES_CSV, opened

ROWS = WINES.data.iloc[::18, ::-1].reset_index(drop=True)  # Ten, with the columns reversed.


def csv(frame):
    return frame.to_csv(index=False).encode()


@pytest.fixture
def shell():
    shell = opened("wines.csv", WINES_CSV, "/?steps=30")
    shell.press("Use all 13 columns")
    return shell


def predicted(shell, frame, step=-1):
    run = train(shell.project.data, shell.project.settings)
    labels = run.predict(frame[list(run.data.axis_names)].to_numpy(), step)
    return [run.data.class_names[label] for label in labels]


def downloaded(shell):
    shell.press("Download predictions")
    return pd.read_csv(io.BytesIO(shell.downloaded), dtype=str, keep_default_na=False)


@pytest.mark.parametrize("two", [False, True])
def test_a_table_with_no_label_goes_to_the_model_and_comes_back_with_its_classes(shell, two):
    if two:
        shell.press("Use two columns")
    before = shell.project.data
    shell.open_file("new.csv", csv(ROWS))
    assert shell.project.data == before
    shell.reload()
    assert len(shell.arrays["newRows"]["points"]) == 2 * len(ROWS)
    back = downloaded(shell)
    assert list(back.columns[:13]) == list(ROWS.columns)
    assert list(back.iloc[:, 13]) == predicted(shell, ROWS)


def test_the_rows_are_classified_at_the_step_on_show(shell):
    shell.open_file("new.csv", csv(ROWS), classify=True)
    shell.act("seek", step=0)
    assert shell.state["newRows"]["summary"].startswith("At step 0:")
    assert (
        list(downloaded(shell).iloc[:, 13]) == predicted(shell, ROWS, 0) != predicted(shell, ROWS)
    )


def test_a_missing_column_is_named_and_nothing_changes(shell):
    shell.open_file("new.csv", csv(ROWS.drop(columns="hue")), classify=True)
    assert "hue" in shell.notices[0]
    assert ("newRows" in shell.state, shell.project.data.n_features) == (False, 13)


def test_rows_with_gaps_and_far_ones_are_marked(shell):
    rows = ROWS.copy()
    rows.loc[0, "ash"], rows.loc[1, "proline"] = np.nan, 90_000
    shell.open_file("new.csv", csv(rows), classify=True)
    assert shell.arrays["newRows"]["far"].tolist() == [0, 1] + [0] * 8
    first = shell.state["newRows"]["tables"][-1]["rows"]
    assert [row[-1] for row in first[1:4]] == [
        "filled a gap in “ash”",
        "far outside the training data in “proline”",
        "",
    ]
    assert shell.state["newRows"]["summary"].endswith("10 rows. Marked: 1 with a gap filled.")
    assert [row[0] for row in first[:3]] == ["Line", "2", "3"]
    assert shell.state["newRows"]["error"] == "Do not trust 1 row far outside the training data."
    assert len(downloaded(shell)) == 10


def test_a_labelled_table_that_was_opened_to_learn_from_can_be_a_test_set_instead(shell):
    before, rows = shell.project.data, WINES.frame.iloc[::6].copy()
    rows.iloc[:, :-1] *= 1.001  # Or else they would be training rows.
    rows.iloc[:3, -1] = 2
    shell.open_file("test.csv", csv(rows))
    shell.press("Use it as a test set instead")
    assert shell.project.data == before
    right = np.array(predicted(shell, rows)) == rows["target"].astype(str)
    confusion = np.array(shell.state["newRows"]["tables"][0]["rows"])[1:, 1:].astype(int)
    assert (confusion.sum(), confusion.trace()) == (30, right.sum())
    by_class, listed = (table["rows"] for table in shell.state["newRows"]["tables"][1:])
    assert by_class[3][1].startswith(f"{confusion[2, 2]} of {confusion[2].sum()} (")
    assert listed[1][:3] + listed[1][-1:] == ["2", "2", "0", "wrong"]
    assert f"{right.mean():.1%}" in shell.state["newRows"]["summary"]


def test_the_rows_leave_with_the_data_that_they_were_for(shell):
    shell.open_file("new.csv", csv(ROWS), classify=True)
    shell.set("data", "moons")
    assert "newRows" not in shell.state
    assert "newRows" not in shell.scene
    assert shell.notices == ["new.csv was closed, since this data lacks its columns."]


def test_drawn_data_classifies_rows_too():
    shell = Shell()
    x, y = shell.project.data.axis_names
    rows = pd.DataFrame({y: [0.5, -1.0], x: [1.0, 2.0]})
    shell.open_file("new.csv", csv(rows), classify=True)
    assert list(downloaded(shell).iloc[:, 2]) == predicted(shell, rows)


def test_a_click_on_a_new_row_probes_that_row_and_not_its_place_in_the_plane(shell):
    shell.set("plane", "columns")
    shell.open_file("new.csv", csv(ROWS), classify=True)
    place = shell.arrays["newRows"]["points"][6:8].tolist()
    shell.act("view", values={"probe": place, "tab": "probe"})
    probe, run = (
        shell.arrays["insets"]["probe"]["numbers"]["probe"],
        train(shell.project.data, shell.project.settings),
    )
    assert probe["row"]["name"] == "The new row on line 5:"
    np.testing.assert_allclose(probe["shares"]["values"][-3:], run.probabilities(ROWS)[3])


def test_pasted_values_get_their_class_at_once_and_outlast_a_change_of_columns():
    shell = Shell("/?data=penguins&columns=all&steps=30")
    shell.open_file("Pasted cells", b"45,15,220,5000", classify=True)
    assert shell.state["newRows"]["summary"].startswith(
        "At step 30: Classified 1 row as “Gentoo”. Probability of the predicted class: 9"
    )
    shell.set("columns", shell.project.data.axis_names[:3])
    assert "needs 3 columns" in shell.state["newRows"]["error"]
    shell.act("undo")
    assert "Gentoo" in shell.state["newRows"]["summary"]


def test_labels_in_a_code_that_the_model_does_not_know_are_said_to_be_so():
    shell = Shell("/?data=penguins&steps=5")
    table = b"bill_length_mm,bill_depth_mm,species\n40,18,0\n47,15,1\n49,18,2\n41,19,0\n"
    shell.open_file("coded.csv", table, classify=True)
    assert "the model has no class “0”" in shell.state["newRows"]["notes"][-1]


def test_a_file_that_is_read_in_another_way_is_classified_afresh():
    shell = opened(
        "train.csv", b"a,b,kind\n1,1,low\n2,2,low\n1200,1500,high\n1300,1400,high", "/?steps=99"
    )
    classes = []
    for mark in ("Comma (1,5)", "Point (1.5)"):
        shell.open_file("new.csv", b"a;b\n1,234;1,500")
        shell.set("rows.decimal", mark)
        classes.append(shell.state["newRows"]["tables"][0]["rows"][1][1])
    assert classes == ["low", "high"]


def test_a_first_row_of_words_is_in_the_download(shell):
    rows = pd.concat([ROWS[:1].map(lambda _: "n.d."), ROWS])
    shell.open_file("new.csv", csv(rows))
    assert list(downloaded(shell)["predicted class"])[1:] == predicted(shell, ROWS)


def test_rows_come_from_the_sheet_that_has_the_columns_or_from_one_that_is_chosen():
    shell = opened("train.csv", b"a,b,kind\n1,1,low\n2,2,low\n12,15,high\n13,14,high", "/?steps=99")
    other = [("u", "v", "k"), (1, 2, "p"), (3, 5, "p"), (4, 1, "q")]
    book = xlsx(Other=other, May=[("a", "b"), (1, 2)], June=[("b", "a"), (14, 14)])
    shell.open_file("new.xlsx", book, classify=True)
    assert "as “low”." in shell.state["newRows"]["summary"]
    shell.set("rows.sheet", "“June”")
    assert "as “high”." in shell.state["newRows"]["summary"]


def test_another_problem_in_columns_called_x_and_y_replaces_the_model():
    shell = opened("one.csv", b"x,y,kind\n1,1,low\n2,2,low\n12,15,high\n13,14,high")
    shell.open_file("two.csv", b"x,y,colour\n1,5,red\n2,7,red\n9,3,tan\n8,4,tan")
    assert (shell.project.data.label_name, "newRows" in shell.state) == ("colour", False)
