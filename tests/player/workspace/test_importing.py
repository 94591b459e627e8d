"""A file's way to the stage: its parts, its menus, its datasets, and Fisher's axes."""

import base64

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from core import read_table, train
from core.limits import MAX_FILE_BYTES
from player.workspace import opened as opening
from tests.core.tables.test_formats import HEADER, ROWS, xlsx
from tests.player.workspace.shell import TABLE, Shell

WINES = load_wine(as_frame=True)
WINES_CSV = WINES.frame.to_csv(index=False).encode()


def opened(name, content, address="/?steps=0"):
    shell = Shell(address)
    shell.open_file(name, content)
    return shell


def options(shell, name):
    return [option[0] for option in shell.fields[f"table.{name}"]["options"]]


def test_a_table_comes_in_parts_opens_on_the_stage_and_keeps_its_menus_through_a_reload():
    shell = Shell()
    shell.open_file("good.csv", TABLE, part=7)
    assert shell.state["table"]["summary"] == "Read 4 points in 2 classes from good.csv."
    shell.reload()
    shell.set("table.y", "z")
    assert (shell.scene["axes"][1], shell.counts) == ("z", {"good.csv": 4})


def test_a_file_that_lost_a_part_or_is_too_large_is_refused():
    shell = Shell()
    shell.act("file_part", at=0, bytes=base64.b64encode(TABLE[:20]).decode())
    shell.restart()
    shell.queue("file_part", at=20, bytes=base64.b64encode(TABLE[20:]).decode())
    shell.act("file", name="good.csv", size=len(TABLE))
    assert "Open it again" in shell.notices[0]
    shell.act("file", name="huge.csv", size=MAX_FILE_BYTES + 1)
    assert ("is over 50 MB" in shell.notices[0], shell.scene["total"]) == (True, 30)


def test_the_chosen_columns_outlast_a_separator_that_reads_nothing():
    shell = opened("good.csv", TABLE)
    shell.set("table.y", "z")
    shell.set("table.separator", "Semicolon")
    assert shell.state["table"]["error"]
    shell.reload()
    shell.set("table.separator", "Comma")
    assert shell.scene["axes"][1] == "z"


def test_a_wrong_file_changes_nothing_and_the_last_good_one_comes_back():
    shell = opened("good.csv", TABLE)
    shell.open_file("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert ("image" in shell.state["table"]["error"], shell.scene["total"]) == (True, 4)
    shell.press("Forget photo.png")
    assert options(shell, "y") == ["x", "y", "z"]


def test_other_columns_keep_hand_edits_in_the_menu_and_undo_brings_back_the_choice():
    shell = opened("good.csv", TABLE)
    for column in "zy":
        shell.set("table.y", column)
    assert (list(shell.datasets), shell.notices) == (["good.csv"], [])
    shell.draw()
    edited = shell.project.data
    shell.set("table.y", "z")
    assert "Your edits by hand stay as “good.csv”" in shell.notices[0]
    assert list(shell.counts.values()) == [5, 4]
    shell.act("undo")
    assert (shell.project.data, shell.fields["table.y"]["value"]) == (edited, "y")


def test_copies_do_not_pile_up_through_undo_or_opening_the_file_again():
    shell = opened("good.csv", TABLE)
    shell.set("table.y", "z")
    shell.act("undo")
    shell.set("table.x", "z")
    shell.open_file("good.csv", TABLE)
    assert shell.datasets == {"good.csv": shell.project.data}


def test_another_sheet_is_another_dataset_and_a_named_one_is_never_overwritten():
    shell = opened("book.xlsx", xlsx(One=[HEADER, *ROWS], Two=[HEADER, *ROWS, *ROWS]))
    for sheet in ("One", "Two", "One"):
        shell.set("table.sheet", f"“{sheet}”")
    assert sorted(shell.counts.values()) == [3, 6]

    shell = opened("wines.csv", WINES_CSV)
    pair = shell.project.data
    shell.set("table.components", True)
    blend = shell.project.data
    shell.set("table.components", False)
    shell.rename_dataset("wines.csv", "Mine")
    shell.set("table.x", "ash")
    assert shell.datasets == {
        "Mine": pair,
        "wines.csv (principal components)": blend,
        "wines.csv": shell.project.data,
    }


def test_a_dataset_that_is_reopened_has_its_column_menus_again():
    shell = opened("good.csv", TABLE)
    shell.set("table.y", "z")
    shell.set("data", "moons")
    assert shell.state["table"] is None
    shell.open_dataset("good.csv")
    assert shell.fields["table.y"]["value"] == "z"


def saw_training_points_only(project):
    rows = train(project.data, project.settings).problem.training_rows
    model = LinearDiscriminantAnalysis().fit(WINES.data.iloc[rows], WINES.target[rows])
    both = zip(model.transform(WINES.data).T, project.data.points.T, strict=True)
    return all(abs(np.corrcoef(theirs, ours)[0, 1]) > 1 - 1e-8 for theirs, ours in both)


@pytest.mark.parametrize("change", [{"seed": 5}, {"validation_fraction": 0.5}])
def test_fishers_axes_follow_the_split_and_that_is_no_step_to_undo(change):
    shell = opened("wines.csv", WINES_CSV)
    shell.set("table.x", "hue")  # A suggested pair would follow the split too.
    pair = shell.project.data
    shell.set("table.fisher", True)
    assert saw_training_points_only(shell.project)
    assert not saw_training_points_only(shell.project.with_options("settings", **change))
    shell.act("settings", values=change)
    assert saw_training_points_only(shell.project)
    assert (len(shell.datasets), shell.notices) == (2, [])

    shell.act("undo")
    shell.set("seed", "9")
    assert shell.project.data == pair
    shell.act("redo")
    assert saw_training_points_only(shell.project)
    shell.reload()
    assert shell.work.opened(shell.document.source.upload).dataset == shell.project.data


def test_edited_points_are_kept_with_a_warning_when_the_split_changes():
    shell = opened("wines.csv", WINES_CSV, "/?steps=5")
    shell.set("table.fisher", True)
    shell.draw()
    edited = shell.project.data
    shell.set("seed", "5")
    assert shell.project.data == edited
    assert "Fisher's axes" in shell.scene["panels"][0]["notice"]


def test_the_two_blends_exclude_each_other_and_the_axis_menus():
    shell, blends = opened("wines.csv", WINES_CSV), ("table.components", "table.fisher")
    first = shell.fields["table.x"]["value"]
    for at, value, axis in [(0, 1, "PC1"), (1, 1, "LD1"), (0, 1, "PC1"), (0, 0, first)]:
        shell.set(blends[at], bool(value))
        assert [shell.fields[own]["value"] for own in blends] == [axis == "PC1", axis == "LD1"]
        assert {shell.fields[f"table.{own}"]["locked"] for own in "xy"} == {value}
        assert shell.scene["axes"][0].startswith(axis)


def test_the_sheet_and_label_menus_stay_when_nothing_can_be_read():
    shell = opened("notes.xlsx", xlsx(About=[["Read me"]], Range=[("min", "max"), (0, 6)]))
    assert options(shell, "sheet") == ["Detect", "“About”", "“Range”"]

    shell.open_file("book.xlsx", xlsx(About=[["Read me"]], Data=[HEADER, *ROWS]))
    shell.set("table.sheet", "“About”")
    assert shell.state["table"]["error"] and shell.scene["total"] == 3
    shell.set("table.sheet", "“Data”")
    assert not shell.state["table"]["error"]

    rows = "".join(f"{at}.5,{at * 7}.25,{at % 25 * 3 + 10}\n" for at in range(100))
    shell.open_file("ages.csv", f"p,q,age\n{rows}".encode())
    assert "No column looks like" in shell.state["table"]["error"]
    shell.set("table.label", "age")
    assert shell.project.data.n_classes == 25


def test_each_menu_of_the_reading_names_what_was_guessed():
    shell = Shell()
    shell.open_file("t.csv", b"x;y;kind\n1,5;2;p\n2;1,5;p\n6;7;q\n7;5;q\n")
    menus = (shell.fields[f"table.{name}"] for name in ("header", "separator", "decimal"))
    guesses = [menu["options"][0][1] for menu in menus]
    assert guesses == ["Column names, guessed", "Semicolon, guessed", "Comma (1,5), guessed"]


def test_reading_a_file_in_another_way_keeps_the_label_and_the_columns_that_are_still_there():
    first = [
        ("a", "b", "c", "kind", "site"),
        *[(k, k % 3, -k, "pq"[k % 2], "uv"[k > 3]) for k in range(8)],
    ]
    second = [("a", "b", "d", "kind", "site"), *first[1:]]
    shell = opened("book.xlsx", xlsx(One=first, Two=second))
    shell.press("Use two columns")
    for name, column in (("label", "site"), ("x", "b"), ("y", "c")):
        shell.set(f"table.{name}", column)
    shell.set("table.decimal", "Point (1.5)")
    data = shell.project.data
    assert (data.axis_names, data.class_names) == (("b", "c"), ("u", "v"))
    shell.set("table.sheet", "“Two”")
    data = shell.project.data
    assert (data.axis_names[0], data.class_names, shell.state["table"]["error"]) == (
        "b",
        ("u", "v"),
        "",
    )
    shell.set("table.header", "Data")
    assert "no column" not in shell.state["table"]["error"]


def test_a_file_is_read_once_however_long_it_is_off_the_stage(monkeypatch):
    names = []

    def counted(raw, name, **options):
        names.append(name)
        return read_table(raw, name, **options)

    monkeypatch.setattr(opening, "read_table", counted)
    shell = opened("good.csv", TABLE)
    shell.open_file("bad.csv", b"nothing")
    for example in ("moons", "rings", "iris"):
        shell.set("data", example)
    shell.open_dataset("good.csv")
    shell.press("Forget bad.csv")
    shell.set("table.y", "z")
    assert (names, shell.project.data.axis_names[1]) == (["good.csv", "bad.csv"], "z")
