"""What the page shows for tables that would flatter a model, and the splits of saved work."""

import json
from pathlib import Path

import numpy as np
import pytest

from core import load_project
from core.data.splits import held_out_rows
from core.lectures.lecture import load_lecture
from core.lessons.files import in_memory
from core.lessons.lesson import read_lesson, read_lessons
from core.lessons.marking import mark
from core.project.links import from_link

from .shell import FIXTURES, Shell

TABLES = Path(__file__).parent / "tables"
# Written by the release that split row by row, with the rows that it held out.
OLD = FIXTURES / "splits"
SAVED = json.loads((OLD / "saved.json").read_text())


def opened(name, address="/?steps=100&optimizer=automatic"):
    shell = Shell(address)
    shell.open_file(name, (TABLES / name).read_bytes())
    return shell


def notice(shell):
    return shell.state["groups"]


def held_out(shell):
    return np.flatnonzero(shell.work.outcome().run.problem.held_out).tolist()


def mean_score(shell):
    """One split tests only a few subjects, so this is over several."""
    scores = []
    for seed in range(8):
        shell.set("seed", str(seed))
        scores.append(shell.work.outcome().run.validation_accuracy[-1])
    return np.mean(scores)


def is_as_saved(project, saved):
    settings = project.settings
    rows = held_out_rows(project.data, settings.validation_fraction, settings.seed, settings.split)
    found = project.data.fingerprint, np.flatnonzero(rows).tolist()
    return found == (saved["fingerprint"], saved["held_out"])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("grouped_rows.csv", "same “subject_id” stay on one side of the split: 6 of the 30 groups"),
        ("repeated_rows.csv", "Copies stay on one side of the split: 8 of the 40 different rows"),
    ],
)
@pytest.mark.parametrize("all_columns", [False, True])
def test_rows_that_belong_together_score_as_chance_does(name, words, all_columns):
    shell = opened(name)
    if all_columns:
        shell.act("columns", columns="all")
    assert words in notice(shell)
    assert shell.state["table"]["answers"] == []
    assert 0.3 < mean_score(shell) < 0.65


def test_the_user_can_choose_no_column_and_undo_that():
    shell = opened("grouped_rows.csv")
    shell.act("columns", columns="all")
    assert shell.state["columns"]["group"] == [shell.fields["table.group"]]
    shell.set("table.group", "")
    shell.reload()
    assert (shell.fields["table.group"]["value"], notice(shell)) == ("", "")
    assert mean_score(shell) > 0.9
    shell.act("undo")
    assert shell.project.data.group_name == shell.fields["table.group"]["value"] == "subject_id"


def test_the_user_can_name_a_column_that_was_not_recognised():
    shell = Shell()
    rows = (f"T{at % 15},{at / 7:.2f},{at % 11},{'pq'[at % 2]}" for at in range(90))
    shell.open_file("t.csv", "\n".join(["t,a,b,class", *rows]).encode())
    assert notice(shell) == ""
    shell.set("table.group", "t")
    assert "Rows with the same “t”" in notice(shell)
    assert "t" not in shell.project.data.axis_names


def test_groups_outlast_an_edit_a_reload_a_link_and_the_data_menu():
    shell = opened("grouped_rows.csv")
    shell.draw()
    data, rows = shell.project.data, held_out(shell)
    assert data.groups.max() == 30
    shell.reload()
    assert shell.project.data == shell.linked.data == data
    other = Shell(storage=shell.storage)
    other.open_dataset(shell.work.data_name)
    assert held_out(other) == held_out(shell) == rows


def test_a_suggested_pair_follows_the_split_and_a_chosen_pair_stays():
    shell = opened("repeated_rows.csv")
    first = shell.project.data.axis_names
    shell.set("validation_fraction", 0.1)
    assert (shell.project.data.axis_names, shell.notices) == (first, [])
    shell.set("seed", "13")
    second = shell.project.data.axis_names
    assert second != first
    assert "suggested afresh" in shell.notices[0]
    assert opened("repeated_rows.csv", "/?seed=13").project.data.axis_names == second
    shell.set("table.x", "m0")
    shell.set("seed", "0")
    assert shell.project.data.axis_names == ("m0", second[1])


def test_a_column_that_decides_the_label_is_named_in_use_or_not():
    shell = opened("label_is_a_threshold.csv")
    assert "amount_next_day" in shell.project.data.axis_names
    for columns in ("all", ["wind", "cloud"]):
        shell.act("columns", columns=columns)
        (warning,) = shell.state["table"]["warnings"]
        assert warning.startswith("“amount_next_day” alone decides “outcome”.")
        assert ("amount_next_day" in shell.project.data.axis_names) == (columns == "all")


def test_seven_points_are_all_learnt_from_and_the_page_says_why():
    shell = Shell()
    shell.act("clear")
    for x in range(7):
        shell.draw(x / 4, style=x % 2)
    for same in (shell, Shell(shell.address.removeprefix("http://localhost:8501"))):
        same.reload()
        assert (len(same.project.data), held_out(same)) == (7, [])
        assert "Training: 7 points, too few to hold any out" in json.dumps(same.scene)
    shell.set("validation_fraction", 0)
    assert "too few to" not in json.dumps(shell.scene)


@pytest.mark.parametrize("saved", SAVED["projects"].values(), ids=SAVED["projects"])
def test_saved_links_files_and_stops_keep_their_splits(saved):
    assert is_as_saved(from_link(saved["link"]), saved)
    assert is_as_saved(load_project(saved["file"]), saved)
    assert is_as_saved(load_lecture(saved["lecture"].encode()).stops[0].project(), saved)


def test_an_old_link_says_how_to_get_the_fair_split_and_other_data_gets_it():
    saved = SAVED["projects"]["copies"]
    shell = Shell(f"/{saved['link']}")
    assert "a copy in training" in notice(shell)
    assert f"set {shell.fields['split']['label']} to “whole groups”" in notice(shell)
    shell.open_file("repeated_rows.csv", (TABLES / "repeated_rows.csv").read_bytes())
    assert "Copies stay on one side" in notice(shell)
    shell.reload()
    shell.act("undo")
    assert held_out(shell) == saved["held_out"]
    shell.set("split", "together")
    shell.reload()
    assert "Copies stay on one side" in notice(shell)
    assert shell.linked.settings.split == "together"


@pytest.mark.parametrize("saved", SAVED["tabs"].values(), ids=SAVED["tabs"])
def test_a_stored_tab_keeps_its_axes_and_its_split(saved):
    shell = Shell(saved["address"], record=saved["record"], attachments=saved["attachments"])
    shell.set("steps", "6")
    shell.reload()
    assert is_as_saved(shell.project, saved)
    assert shell.work.opened(shell.document.source.upload).dataset == shell.project.data
    shell.set("split", "together")
    assert "Copies stay on one side" in notice(shell)


def test_version_1_lessons_keep_their_splits_and_hand_ins_their_marks():
    lessons, saved = read_lessons(OLD), SAVED["hand_in"]
    assert is_as_saved(lessons[0].project("s1"), saved)
    (student,) = mark([in_memory("a.html", saved["page"].encode())], lessons).students
    assert sorted(student.met) == saved["met"] == ["1-visits", "2-draw"]
    assert student.notes == []


@pytest.mark.parametrize("heading", ["patient", "note"])
def test_version_2_lessons_keep_rows_together(tmp_path, heading):
    (tmp_path / "visits.csv").write_text(
        (OLD / "visits.csv").read_text().replace("patient", heading)
    )
    (tmp_path / "new.toml").write_text("version = 2\n" + (OLD / "1-visits.toml").read_text())
    project = read_lesson(tmp_path / "new.toml").project("s1")
    assert project.settings.split == "together"
    assert project.data.together.max() == 15
