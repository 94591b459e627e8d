import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import log_loss, recall_score

from core import InputError, Project, Recipe, train
from core.data import editing
from core.lessons.claims import Claim, Goal
from core.lessons.lesson import LESSON_FOLDER, load_lessons, read_lesson, read_lessons
from tests.test_layers import HEAVY, INTERFACE, output_without
from ui.server.launch import READY_MADE

FIXTURES = Path(__file__).parents[2] / "fixtures" / "lessons"
LESSONS, FAULTS = load_lessons()
EVERY = LESSONS + read_lessons(FIXTURES) + read_lessons(READY_MADE)
CHALLENGES = [lesson for lesson in EVERY if lesson.goal]


def test_every_file_loads():
    assert FAULTS == []
    assert len(LESSONS) >= len(list(LESSON_FOLDER.glob("*.toml"))) >= 10
    assert sum(bool(lesson.goal) for lesson in LESSONS) >= 5


@pytest.mark.parametrize("lesson", EVERY, ids=lambda lesson: lesson.name)
def test_its_claims_hold_on_the_run_that_it_opens(lesson):
    assert lesson.claims or lesson.goal
    for claim in lesson.claims:
        assert claim.at_least <= claim.value(lesson.project()) <= claim.at_most, claim


@pytest.mark.parametrize("lesson", CHALLENGES, ids=lambda lesson: lesson.name)
def test_a_goal_is_met_by_its_solution_and_not_at_the_start(lesson):
    start = lesson.project()
    assert not lesson.goal.judge(start, start).met
    assert (verdict := lesson.goal.judge(start, lesson.solution())).met, verdict


def test_changing_what_is_locked_spoils_a_goal_until_it_is_put_back():
    lesson = read_lesson(FIXTURES / "challenge-v1.toml")
    start, solved = lesson.project(), lesson.solution()
    easier = solved.replace(data=solved.data.subset(np.arange(1, 9)))
    easier = easier.with_options("settings", steps=400)
    verdict = lesson.goal.judge(start, easier)
    assert (verdict.readings[0].holds, verdict.met) == (True, False)
    assert verdict.changed == ("data", "steps")
    assert lesson.goal.relocked(start, easier) == solved


def test_a_compared_panel_cannot_slip_past_a_lock():
    check = Claim(text="Good", measure="accuracy", panel=2, at_least=0.9)
    goal, start = Goal(unlocked=["confidence"], checks=[check]), Project()
    assert not goal.judge(start, start).met
    panels = [{}, {"strategy": "all_pairs", "confidence": "score"}]
    swapped = start.with_options("compare", panels=panels)
    assert goal.judge(start, swapped).changed == ("strategy",)
    assert goal.judge(start, goal.relocked(start, swapped)).met


def test_class_measures_agree_with_scikit_learn():
    project = Project(Recipe("imbalanced").make()).with_options("settings", validation_fraction=0)
    data = project.data
    recalls = recall_score(data.labels, train(data).predict(data.points), average=None)
    of_c = Claim(measure="class_accuracy", at_least=0, **{"class": "C"})
    assert of_c.value(project) == pytest.approx(recalls[2])
    assert Claim(measure="worst_class_accuracy", at_least=0).value(project) == recalls.min()


def test_weights_set_by_hand_are_measured_at_their_scale():
    hand = [[0, 1, 0], [1, 0, 0], [0, 0, 1]]
    project = Project().with_options("settings", validation_fraction=0, standardize=False)
    claim = Claim(measure="hand_loss", view={"scale": 0.4}, at_least=0)
    assert np.isnan(claim.value(project))
    scores = 0.4 * np.insert(project.data.points, 0, 1, axis=1) @ np.transpose(hand)
    expected = log_loss(project.data.labels, softmax(scores, axis=1))
    assert claim.value(project.with_options("view", hand=hand)) == pytest.approx(expected)


def test_a_reading_never_rounds_a_miss_to_a_hit_and_survives_an_empty_stage():
    project = Project()
    loss = train(project.data, project.settings).loss[-1]
    bound = (loss + float(f"{loss:.4g}")) / 2
    claim = Claim(measure="loss", **{"at_most" if bound < loss else "at_least": bound})
    reading = claim.read(project)
    assert not reading.holds
    assert not claim.at_least <= float(reading.value) <= claim.at_most
    empty = claim.read(project.replace(data=editing.blank()))
    assert (empty.value, empty.holds) == ("–", False)


def test_a_lesson_reads_the_table_beside_it_and_follows_its_changes(tmp_path):
    path = shutil.copytree(FIXTURES, tmp_path / "mine") / "challenge-v1.toml"
    project = read_lesson(path).project()
    assert (project.data.axis_names, project.recipe) == (("weight", "sugar"), None)
    assert project.data.points[0].tolist() == [100, 4]
    with path.with_name("fruit.csv").open("a") as table:
        table.write("other,1,5,210\n")
    assert len(read_lesson(path).project().data) == len(project.data) + 1


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("version = 1", "version = 3", "format version 3"),
        pytest.param("fruit.csv", "a" * 300, "in the lesson's own folder", id="long name"),
        ("link = '?", "link = '?kept=247afdef&", "not whole"),
        ("fruit.csv", "absent.csv", "no file “absent.csv”"),
        ("fruit.csv", "../mine/fruit.csv", "in the lesson's own folder"),
        ('"sugar"', '"salt"', "“fruit.csv” cannot be used.*salt"),
        ('["degree"]', '["degrees"]', "goal: it should be one of data, strategy"),
        ('text = "All <b>right</b>"', "", "give each check a text"),
        ('"accuracy"', '"cross_validated_error"', "goal checks 1: .* too slow"),
        ("at_least = 1", "at_least = 1\nsettings = { degree = 11 }", "Degree cannot be"),
        ("at_least = 1", "at_least = 1\nview = { size = 2 }", "one of explore, boundary"),
        ('class = "<i>ripe</i>"', "", "class_accuracy takes a class"),
        ("task =", "answer = 1\ntask =", "one of the choices"),
        ("task =", 'choices = ["a", "b"]\ntask =', "one of the choices"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, fault):
    path = shutil.copytree(FIXTURES, tmp_path / "mine") / "challenge-v1.toml"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=fault):
        read_lesson(path)


def test_lessons_without_a_table_need_numpy_and_pydantic_alone():
    code = """
from core.lessons.lesson import load_lessons
from player.workspace.lessons.hand_in import answers_page
from player.workspace.lessons.progress import LessonProgress
from player.workspace.storage import Records
lessons, faults = load_lessons()
last, progress = [each for each in lessons if each.goal][-1], LessonProgress(Records())
met = last.goal.judge(last.project(), last.solution()).met
progress = progress.keep_work(last, last.solution(), met)
print(faults, b"Goals met: 1 of" in answers_page(lessons, progress, "/"))
"""
    assert output_without([*INTERFACE, *HEAVY], code) == "[] True"


def test_a_teachers_folder_adds_lessons_and_a_bad_file_is_named(tmp_path, monkeypatch):
    good = """
        title = "Mine"
        question = "Which?"
        choices = ["This", "That"]
        answer = 2
        link = "http://localhost:8501/step?loss=hinge"
        task = "Look."
        explanation = "Because."
    """
    (tmp_path / "mine.toml").write_text(good, encoding="utf-8-sig")
    (tmp_path / "range.toml").write_text(good.replace("hinge", "best"))
    (tmp_path / "syntax.toml").write_text("title = ")
    monkeypatch.setenv("BOUNDARY_LAB_LESSONS", str(tmp_path))
    lessons, faults = load_lessons()
    project = lessons[-1].project()
    assert (project.page, project.settings.loss, project.lesson) == ("step", "hinge", "mine")
    assert [fault.split()[0] for fault in faults] == ["range.toml", "syntax.toml"]
    assert "Loss cannot be “best”" in faults[0]


def test_a_teachers_lessons_join_the_course_where_they_say(tmp_path, monkeypatch):
    plain = 'title = "Mine"\nquestion = "Which?"\ntask = "Look."\nexplanation = "Because."\n'
    files = {
        "a-unplaced": "",
        "b-first": 'part = "Before all"\nplace = 1',
        "c-joins": 'part = "Going downhill"',
        "d-between": 'part = "Going downhill"\nplace = 125',
        "25-ten-steps": "",
    }
    for name, keys in files.items():
        (tmp_path / f"{name}.toml").write_text(plain + keys)
    monkeypatch.setenv("BOUNDARY_LAB_LESSONS", str(tmp_path))
    lessons = load_lessons()[0]
    assert (lessons[0].name, lessons[-1].name) == ("b-first", "a-unplaced")
    downhill = [each.name for each in lessons if each.part == "Going downhill"]
    assert [each.name for each in lessons[1 : len(downhill) + 1]] == downhill
    assert downhill[-5:] == [
        "09-learning-rate",
        "d-between",
        "25-ten-steps",
        "01-perceptron",
        "c-joins",
    ]
    alone = [each.name for each in read_lessons(tmp_path)]
    assert alone == ["b-first", "d-between", "c-joins", "25-ten-steps", "a-unplaced"]
