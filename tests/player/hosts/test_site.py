"""The site's Python, run natively."""

import json
from pathlib import Path

import pytest

from core import Project, dump_project
from core.lessons.lesson import load_lessons, read_lesson
from core.project.links import opening_project
from player.hosts.site import command, course, runtime
from player.hosts.site.visit import Visit

CHALLENGE = read_lesson(Path(__file__).parents[2] / "fixtures/lessons/challenge-v1.toml")
LESSONS = [*load_lessons()[0], CHALLENGE]


def packed(lesson):
    return json.loads(json.dumps(course.pack(lesson)))


@pytest.fixture
def visit():
    return Visit(opening_project(), [packed(lesson) for lesson in LESSONS])


def act(visit, what, lesson="", text=""):
    visit.apply({"kind": "lesson", "act": what, "lesson": lesson, "text": text})
    return json.loads(json.dumps(visit.message()))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_packed_lesson_is_whole_but_needs_no_table_and_gives_away_no_solution(lesson):
    unpacked = course.unpack(packed(lesson))
    assert (unpacked.project(), unpacked.data) == (lesson.project(), None)
    for part in ("title", "question", "choices", "answer", "task", "explanation", "claims"):
        assert getattr(unpacked, part) == getattr(lesson, part)
    assert unpacked.goal == (lesson.goal and lesson.goal.model_copy(update={"solution": ""}))


def test_the_explanation_waits_for_a_prediction_which_then_stands(visit):
    lesson = next(each for each in LESSONS if each.choices and course.runs_here(each))
    visit.reading = lesson.name
    wrong = next(choice for choice in lesson.choices if choice != lesson.right_choice)
    assert act(visit, "explain", lesson.name)["reader"]["outcome"] is None
    act(visit, "answer", lesson.name, wrong)
    act(visit, "explain", lesson.name)
    reader = act(visit, "answer", lesson.name, lesson.right_choice)["reader"]
    assert (reader["answer"], reader["outcome"]["right"]) == (wrong, False)
    assert len(reader["contents"]) + len(reader["elsewhere"]) == len(LESSONS)
    assert act(visit, "forget")["reader"]["answer"] == ""


def test_a_challenge_locks_judges_and_gives_the_students_settings_back(visit):
    visit.work.change("settings", steps=33)
    message = act(visit, "start", CHALLENGE.name)
    locked = {f["name"]: f["locked"] for group in message["groups"] for f in group["fields"]}
    assert (locked["degree"], locked["loss"], locked["terms"]) == (False, True, True)

    visit.apply({"kind": "control", "name": "degree", "value": 2})
    visit.apply({"kind": "add", "points": [[0, 0]], "label": 0})
    bar = visit.message()["lesson"]
    assert (bar["strayed"], bar["figures"][-1]["before"]) == (True, "✗ Locked, but changed: Data")
    message = act(visit, "put_back", CHALLENGE.name)
    assert message["lesson"]["figures"][-1]["kind"] == "met"
    notes = {name: value for name, _, value in message["notes"]}
    assert notes[f"lessons:work:{CHALLENGE.name}"]["met"]
    assert (act(visit, "close")["lesson"], visit.work.project.settings.steps) == (None, 33)


def test_a_project_from_another_page_opens_here_and_sets_the_users_settings_aside(visit):
    visit.work.change("settings", steps=33)
    text = dump_project(Project(page="compare")).decode()
    with pytest.raises(ValueError, match="needs the full app"):
        visit.apply({"kind": "file", "file": "theirs.json", "text": text})
    assert (visit.work.project.page, visit.message()["aside"]) == ("playground", "settings")
    visit.apply({"kind": "take_back"})
    assert (visit.work.project.settings.steps, visit.message()["aside"]) == (33, "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--project", "gone.json"], "gone.json cannot be read"),
        (["--project", "?steps=many"], "Steps cannot be"),
        (["--lessons", "gone"], "gone has no lesson"),
        (["--lessons", "."], "bad.toml cannot be used"),
        (["--app", "example"], "starts with http"),
        (["."], "index.html is not this command's"),
        ([], "needs Node.js"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOUNDARY_LAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    Path("bad.toml").write_text("title = ")
    Path("index.html").write_text("A course's own page")
    with pytest.raises(SystemExit, match="1"):
        command.main(arguments)
    assert words in capsys.readouterr().err
    assert not runtime.folder().exists()
    assert Path("index.html").read_text() == "A course's own page"


def test_lessons_keep_the_numbers_that_they_have_in_the_full_app(visit):
    visit.reading = ""
    reader = visit.message()["reader"]
    titles = {each["name"]: each["title"] for each in reader["contents"] + reader["elsewhere"]}
    assert reader["elsewhere"]
    assert titles == {each.name: f"{i}\\. {each.title}" for i, each in enumerate(LESSONS, 1)}
