"""The commands that set and mark homework."""

import csv
import io
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from benchmarks.marking import hand_in, zipped
from core.lessons.lesson import read_lessons
from player.hosts.site import runtime
from tests.player.workspace.shell import FIXTURES
from ui.server import launch

FOLDER = FIXTURES / "homework"
LESSONS = read_lessons(FOLDER)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the exit status, standard output and standard error. The site gets an empty runtime."""
    monkeypatch.chdir(tmp_path)
    (empty := tmp_path / "runtime-000000000000").mkdir()
    for name in ("pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "packages.zip"):
        (empty / name).touch()
    monkeypatch.setattr(runtime, "fetch", lambda: empty)
    monkeypatch.setattr(runtime, "compiled", lambda sources: sources)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["boundary-lab", *map(str, arguments)])
        status = 0
        try:
            launch.main()
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


def test_mark_writes_only_the_gradebook_to_standard_output(run):
    files = {"a.html": hand_in(LESSONS, "Student Å", "a1"), "\x1b[2Jb.html": b"Boundary Lab"}
    Path("class.zip").write_bytes(zipped(files))
    status, out, err = run("mark", "class.zip", "--lessons", FOLDER)
    (row,) = csv.DictReader(io.StringIO(out.removeprefix("\ufeff")))
    assert (status, row["Name"], row["Total"]) == (0, "Student Å", "4")
    for words in (
        "Marking: 100%",
        " [2Jb.html\n    Not marked.",
        "Marked 1 student, out of 4 points.",
    ):
        assert words in err


def test_mark_returns_a_roster_with_one_more_column_and_names_who_is_missing(run):
    files = {f"{each}.html": hand_in(LESSONS, f"Student {each}", f"{each}1") for each in "AC"}
    Path("class.zip").write_bytes(zipped(files))
    Path("export.csv").write_text("Name,ID\nStudent A,a1\nStudent B,b1\n")
    status, out, err = run("mark", "class.zip", "--lessons", FOLDER, "--roster", "export.csv")
    assert status == 0
    assert out.splitlines() == ['Name,ID,"homework"', "Student A,a1,4", "Student B,b1,"]
    assert "and left blank\n    Student B (b1)\n" in err
    assert "no mark there\n    Student C (C1)\n" in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mark", "gone"], "There is no folder or file gone"),
        (["mark", "a.html", "--lessons", "gone"], "gone has no lesson"),
        (["mark", "a.html"], "some files are for “homework”. To mark your own, add --lessons"),
        (["mark", "a.html", "--roster", "gone.csv"], "The roster gone.csv cannot be read"),
        (["assignment", "a.html"], "Name a new folder"),
        (["site", ".", "--lessons", "mine", "--homework"], "answers would be published"),
    ],
)
def test_a_command_names_what_is_wrong(run, arguments, words):
    Path("a.html").write_bytes(hand_in(LESSONS, "Student A", "a1"))
    shutil.copytree(FOLDER, "mine")
    status, _, err = run(*arguments)
    assert (status, words in err) == (1, True), err


def published(folder):
    """Every byte that a student can fetch, unpacked."""
    parts = []
    for path in (path for path in Path(folder).rglob("*") if path.is_file()):
        parts.append(path.read_bytes())
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                parts += map(archive.read, archive.namelist())
    return b"\n".join(parts).decode(errors="replace")


def test_no_file_of_a_homework_site_holds_an_answer_though_it_replaces_one_that_did(run):
    # The last two are the bounds of claims, from which an answer could be told.
    secrets = [*(each.explanation for each in LESSONS), '"answer": 2', "4.321", "2.345"]
    assert run("site", "www", "--lessons", FOLDER)[0] == 0
    assert all(secret in published("www") for secret in secrets)
    status, out, _ = run("site", "www", "--lessons", FOLDER, "--homework")
    assert (status, out.count("meets its goal for all 50 sample IDs")) == (0, 2)
    solutions = ["0.00012345", LESSONS[-1].goal.solution.partition("points=")[2]]
    text = published("www")
    assert [secret for secret in (*secrets, *solutions) if secret in text] == []
    assert all(each.task in text for each in LESSONS)


def test_the_ready_made_assignment_is_copied_and_a_solution_that_fails_stops_its_build(run):
    assert run("assignment", "week 3")[0] == 0
    assert {each.assignment for each in read_lessons(Path("week 3"))} == {"week 3"}
    path = Path("week 3/3-penguins.toml")
    path.write_text(path.read_text().replace("at_least = 0.92", "at_least = 1"))
    status, _, err = run("site", "www", "--lessons", "week 3", "--homework")
    assert (status, Path("www").exists()) == (1, False)
    assert "3-penguins.toml cannot be set. Its solution does not meet its goal for 50 of 50" in err
