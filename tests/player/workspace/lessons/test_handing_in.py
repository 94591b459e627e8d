"""Whose work counts, which of it is handed in, and what the hand-in holds."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from core import Dataset, Recipe, dump_project
from core.lessons.attempts import open_work
from core.lessons.files import in_memory
from core.lessons.hand_in import read_data
from core.lessons.homework import without_answers
from core.lessons.lesson import read_lessons
from core.lessons.marking import mark
from core.project.links import to_link
from player.workspace.actions.edits import SetPoints
from tests.player.workspace.shell import (
    CHALLENGE,
    FIXTURES,
    LESSONS,
    PLAIN,
    FullHost,
    Shell,
    Storage,
)

HOMEWORK = CHOICE, RINGS, TABLE, DRAW = read_lessons(FIXTURES / "homework")
SOLVED = f"/{to_link(CHALLENGE.solution())}"


class HomeworkHost(FullHost):
    def lessons(self):
        return [without_answers(lesson) for lesson in HOMEWORK], []


def student(student_id="a1", address="/lessons"):
    shell = Shell(address, host=HomeworkHost)
    shell.act("name_student", field="name", text="Student A")
    shell.act("name_student", field="id", text=student_id)
    return shell


def handed_in(shell):
    shell.act("hand_in")
    return read_data(shell.downloaded.decode())


def entry(shell, lesson=CHALLENGE):
    return next(each for each in handed_in(shell).lessons if each.name == lesson.name)


def degree_handed_in(shell):
    kept = entry(shell)
    assert kept.met
    return open_work(kept.work, CHALLENGE.project().data).settings.degree


def verdict(shell):
    return shell.state["goal"]["remarks"][-1]["before"]


def test_the_latest_work_that_meets_the_goal_is_handed_in_unless_another_is_chosen():
    shell = Shell()
    shell.act("start_lesson", lesson=CHALLENGE.name)
    for degree in (2, 3, 1):
        shell.set("degree", degree)
    assert (degree_handed_in(shell), shell.state["goal"]["canChoose"]) == (3, False)
    shell.set("degree", 2)
    shell.act("choose_work")
    shell.set("degree", 4)
    shell.reload()
    assert (degree_handed_in(shell), verdict(shell)) == (
        2,
        "You hand in the work that you chose earlier",
    )
    shell.act("unchoose_work")
    assert degree_handed_in(shell) == 4
    shell.act("start_lesson", lesson=CHALLENGE.name)
    shell.act("reopen_lesson", lesson=CHALLENGE.name)
    assert (shell.project.settings.degree, verdict(shell)) == (4, "Goal met")


@pytest.mark.parametrize("act", ["read_lesson", "close_visit", "hand_in"])
def test_a_change_counts_though_the_student_leaves_before_it_is_answered(act):
    shell = Shell()
    shell.act("start_lesson", lesson=CHALLENGE.name)
    shell.queue("control", name="degree", value=2)
    shell.act(act, lesson=CHALLENGE.name)
    assert degree_handed_in(shell) == 2


def test_the_hand_in_lists_every_lesson_and_is_named_after_the_student():
    shell = student("../a 1")
    shell.act("answer", lesson=CHOICE.name, text="One")
    data = handed_in(shell)
    assert (data.name, data.id, data.assignment) == ("Student A", "../a 1", "homework")
    assert abs(data.date - datetime.now(UTC)) < timedelta(minutes=5)
    assert [(each.name, each.answer) for each in data.lessons] == [
        (each.name, "One" if each is CHOICE else "") for each in HOMEWORK
    ]
    assert shell.effects_of("download")[0]["name"] == "boundary_lab_homework_Student-A_a-1.html"
    page = shell.downloaded.decode()
    assert (page.count("Not answered."), page.count("Goal not met")) == (3, 3)
    assert "right" not in page.partition("<section>")[2].partition("</section>")[0].lower()


@pytest.mark.parametrize("way", ["link", "file"])
def test_someone_elses_work_does_not_count_even_after_a_change_or_a_reload(way):
    shell = Shell(SOLVED) if way == "link" else Shell()
    if way == "file":
        shell.open_file("theirs.json", dump_project(CHALLENGE.solution()))
    shell.set("degree", 3)
    shell.reload()
    assert "does not count" in verdict(shell)
    shell.act("choose_work")
    assert (entry(shell).met, entry(shell).work) == (False, "")
    shell.act("start_lesson", lesson=CHALLENGE.name)
    shell.set("degree", 2)
    assert degree_handed_in(shell) == 2


def test_undo_does_not_bring_someone_elses_drawing_back():
    shell = student(address=f"/{to_link(DRAW.solution())}")
    shell.act("start_lesson", lesson=DRAW.name)
    shell.act("undo")
    assert not entry(shell, DRAW).met


def test_a_students_own_link_and_a_teachers_link_to_the_set_up_go_on_counting():
    first = Shell(f"/{to_link(CHALLENGE.project())}")
    first.set("degree", 2)
    second = Shell(first.address.removeprefix("http://localhost:8501"), first.storage)
    second.set("degree", 3)
    assert degree_handed_in(second) == 3


def test_starting_afresh_forgets_the_student_and_the_challenge_open_in_any_tab():
    shell = student()
    shell.act("start_lesson", lesson=RINGS.name)
    shell.set("degree", 2)
    other = Shell("/lessons", shell.storage, HomeworkHost)
    for tab in (other, shell):
        tab.act("start_afresh")
        shell.act("stored", records=shell.storage.records, datasets={})
        shell.act("page", page="playground")
        shell.reload()
        page = Shell("/lessons", shell.storage, HomeworkHost).state["lessons"]
        assert (page["student"], page["studentId"]) == ("", "")
        assert not any(card["begun"] for card in page["cards"])


def test_a_challenges_explanation_warns_until_the_goal_is_met():
    shell = Shell()
    shell.act("start_lesson", lesson=CHALLENGE.name)
    assert "gives away the solution" in shell.state["lesson"]["spoiler"]
    shell.set("degree", 2)
    assert shell.state["lesson"]["spoiler"] == ""
    shell.act("start_lesson", lesson=PLAIN.name)
    assert shell.state["lesson"]["spoiler"] == ""


def test_homework_gives_no_verdict_and_leaves_the_answer_open():
    shell = student()
    for act, text in (("answer", "One"), ("explain", ""), ("answer", "Two")):
        shell.act(act, lesson=CHOICE.name, text=text)
    shown = shell.state["lessons"]["shown"]
    assert (shown["answer"], shown["outcome"]) == ("Two", None)


def test_advice_does_not_do_the_homework():
    shell = student(address="/?data=rings")
    assert shell.scene["advice"]["button"] == "Use degree 2"
    shell.act("start_lesson", lesson=RINGS.name)
    shell.act("settings", values={"steps": 2})
    assert shell.scene["advice"] is None


def test_seeded_work_waits_for_an_id_and_counts_only_under_that_id():
    shell = Shell("/lessons", host=HomeworkHost)
    for act in ("start_lesson", "hand_in"):
        shell.act(act, lesson=RINGS.name)
        assert ("student ID first" in shell.notices[0], shell.project.lesson) == (True, "")
    shell = student("a2")
    shell.act("start_lesson", lesson=RINGS.name)
    assert shell.project.data == RINGS.project("a2").data
    shell.set("degree", 2)
    shell.act("read_lesson", lesson=RINGS.name)
    shell.act("name_student", field="id", text="a1")
    assert not entry(shell, RINGS).met
    assert "with the ID “a2”" in shell.notices[0]
    shell.act("reopen_lesson", lesson=RINGS.name)
    assert (shell.project.data, entry(shell, RINGS).met) == (RINGS.project("a1").data, True)


@pytest.mark.parametrize(
    "data",
    [
        Recipe(size=30_000).make(),
        Dataset([[0.123456, 1], [1, 0.123456]] * 90_000, [0, 1] * 90_000, "AB"),
    ],
    ids=["long link", "short link"],
)
def test_work_with_too_many_points_to_hand_in_does_not_meet_the_goal(data):
    shell = student()
    shell.act("start_lesson", lesson=DRAW.name)
    shell.do(SetPoints(data))
    assert ("Too many points" in verdict(shell), entry(shell, DRAW).met) == (True, False)


def test_progress_of_the_first_release_is_handed_in_and_marked():
    values = json.loads((FIXTURES / "lessons/progress-v1.json").read_text())
    values["lessons:work:22-spirals"] = values["lessons:work:challenge-v1"] | {
        "link": "playground?data=spirals&degree=3&validation_fraction=0.3&optimizer=automatic"
    }
    records = {name: json.dumps({"version": 1, "value": value}) for name, value in values.items()}
    shell = Shell("/lessons", Storage(records))
    shell.act("hand_in")
    (marked,) = mark([in_memory("a", shell.downloaded)], list(LESSONS.values())).students
    assert (marked.hand_in.name, marked.met) == ("Seat <12>", {"22-spirals"})
    assert marked.entry(PLAIN).answer == "About 60%"


def test_unfinished_work_can_be_taken_up_after_another_lesson():
    shell = student()
    shell.act("read_lesson", lesson=DRAW.name)
    assert not shell.state["lessons"]["shown"]["canGoOn"]
    shell.act("start_lesson", lesson=DRAW.name)
    shell.draw(0.25)
    drawing = shell.project.data
    shell.act("start_lesson", lesson=RINGS.name)
    shell.act("read_lesson", lesson=DRAW.name)
    assert shell.state["lessons"]["shown"]["canGoOn"]
    shell.act("resume_lesson", lesson=DRAW.name)
    assert (shell.project.lesson, shell.project.data) == (DRAW.name, drawing)
    assert not shell.work.visit.borrowed


@pytest.mark.parametrize("then", ["read_lesson", "close_visit"])
def test_starting_afresh_leaves_the_next_student_no_drawing_for_a_goal(then):
    shell = student(address="/?steps=5&data.size=30")
    shell.draw(0.1)
    own = shell.counts
    shell.act("start_lesson", lesson=DRAW.name)
    shell.draw(0.25)
    assert len(shell.counts) == 2
    shell.act(then, lesson=DRAW.name)
    shell.act("start_afresh")
    assert (shell.counts, shell.work.visits) == (own, ())


def test_starting_afresh_keeps_a_drawing_that_was_made_for_no_goal():
    shell = Shell()
    shell.act("start_lesson", lesson=PLAIN.name)
    shell.draw(0.25)
    own = shell.counts
    shell.act("start_afresh")
    assert (shell.counts, len(own)) == (own, 1)


def test_a_download_of_homework_says_what_is_missing_and_what_to_do_next():
    shell = student()
    for lesson in (CHOICE, RINGS, TABLE):
        shell.act("answer", lesson=lesson.name, text=(*lesson.choices, "Because")[0])
    shell.act("start_lesson", lesson=RINGS.name)
    shell.set("degree", 2)
    shell.act("hand_in")
    (notice,) = shell.notices
    assert notice.endswith("asked. No answer yet: lesson 4. Goal not met: lessons 3 and 4.")
