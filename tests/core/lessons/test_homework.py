"""Data of each student's own, and the checks that an assignment can be done."""

import shutil
from pathlib import Path

import pytest

from core import InputError
from core.lessons.homework import check_goal
from core.lessons.lesson import read_lesson, read_lessons
from core.project.links import shared_link

FOLDER = Path(__file__).parents[2] / "fixtures/homework"
CHOICE, RINGS, TABLE, DRAW = read_lessons(FOLDER)


def changed(tmp_path, lesson, old, new):
    path = shutil.copytree(FOLDER, tmp_path / "mine") / f"{lesson.name}.toml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return read_lesson(path)


@pytest.mark.parametrize("lesson", [RINGS, TABLE], ids=["generated", "table"])
def test_each_id_has_data_of_its_own_however_it_is_typed(lesson):
    assert len({lesson.project(f"s{number}").data for number in range(150)}) == 150
    assert lesson.project(" S 12 ") == lesson.project("s12") != lesson.project()
    assert lesson.project("s12").settings == lesson.project().settings


def test_a_table_gives_four_fifths_of_each_class():
    whole, own = TABLE.project().data, TABLE.project("s12").data
    assert (whole.counts.tolist(), own.counts.tolist()) == ([20, 10], [16, 8])
    assert set(map(tuple, own.points)) <= set(map(tuple, whole.points))


def test_a_link_may_name_the_lessons_table_as_the_address_of_a_large_one_does(tmp_path):
    kept = f"= '?kept={TABLE.project().data.fingerprint}&"
    lesson = changed(tmp_path, TABLE, "= '?", kept)
    assert (lesson.project(), lesson.solution("s1")) == (TABLE.project(), TABLE.solution("s1"))


def test_a_solution_may_be_a_link_from_share_with_its_points_after_the_hash(tmp_path):
    lesson = changed(tmp_path, DRAW, DRAW.goal.solution, shared_link(DRAW.solution()))
    assert ("#" in lesson.goal.solution, lesson.solution()) == (True, DRAW.solution())


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("&degree=2", "", "for 50 of 50 sample IDs: for s0001, “All right” is at"),
        ("degree=2", "degree=2&seed=1", r"it changes what is locked \(seed\)"),
        ("solution =", "# ", "give its goal a solution"),
    ],
)
def test_a_solution_that_fails_is_refused(tmp_path, old, new, fault):
    with pytest.raises(InputError, match=fault):
        list(check_goal(changed(tmp_path, TABLE, old, new)))


def test_a_solution_must_hold_for_every_sample_id_and_not_only_the_teachers_data(tmp_path):
    trained = RINGS.goal.checks[0].model_copy(update={"measure": "loss"}).value(RINGS.solution())
    bound = f'"loss"\nat_most = {trained * 1.001}'
    lesson = changed(tmp_path, RINGS, '"accuracy"\nat_least = 0.95', bound)
    assert lesson.goal.judge(lesson.project(), lesson.solution()).met
    with pytest.raises(InputError, match=r"does not meet its goal for [1-4]?\d of 50"):
        list(check_goal(lesson))


@pytest.mark.parametrize("seeded", ["true", "false"])
def test_a_tables_solution_is_checked_on_the_table_though_the_data_is_unlocked(tmp_path, seeded):
    changed(tmp_path, TABLE, '["degree"]', '["degree", "data"]')
    path = tmp_path / "mine/3-table.toml"
    path.write_text(path.read_text().replace("seeded = true", f"seeded = {seeded}"))
    lesson = read_lesson(path)
    assert lesson.solution("s1").data == lesson.project("s1").data
    list(check_goal(lesson))


def test_a_goal_that_needs_no_work_is_pointed_out(tmp_path):
    assert list(check_goal(TABLE)) == ["Its solution meets its goal for all 50 sample IDs."]
    (words,) = check_goal(changed(tmp_path, TABLE, "at_least = 1", "at_least = 0.1"))
    assert "met before the student changes anything for 50 of 50" in words


def test_the_lesson_in_the_teachers_guide_can_be_set(tmp_path):
    root = FOLDER.parents[2]
    example = (root / "docs/teaching.md").read_text().partition("```toml")[2].partition("```")[0]
    (tmp_path / "7-rate.toml").write_text(example)
    shutil.copy(root / "assignments/first-classifiers/penguins.csv", tmp_path)
    (lesson,) = read_lessons(tmp_path)
    assert list(check_goal(lesson)) == ["Its solution meets its goal for all 50 sample IDs."]


def test_a_link_from_the_static_site_opens_its_page(tmp_path):
    lesson = changed(tmp_path, CHOICE, "= '?", "= 'http://localhost:8000/week/?page=compare&")
    assert lesson.project() == CHOICE.project().replace(page="compare")
