"""A teacher builds other lessons at the same address, under the same file names."""

import json

from core.lessons.hand_in import read_data
from core.lessons.homework import without_answers
from core.lessons.lesson import read_lessons
from core.project.links import to_link
from tests.player.workspace.shell import FIXTURES, FullHost, Shell, Storage

WEEK_3 = CHOICE, RINGS, TABLE, DRAW = read_lessons(FIXTURES / "homework")
WEEK_4 = [each.model_copy(update={"question": f"Now: {each.question}"}) for each in WEEK_3]


def site(lessons):
    class Site(FullHost):
        def lessons(self):
            return [without_answers(lesson) for lesson in lessons], []

    return Site


def visit(lessons, storage=None):
    return Shell("/lessons", storage, site(lessons))


def handed_in(shell):
    """The answer, whether there is work, and whether it met the goal, for each lesson begun."""
    shell.act("hand_in")
    entries = read_data(shell.downloaded.decode()).lessons
    return {e.name: (e.answer, bool(e.work), e.met) for e in entries if e.answer or e.work}


def do_week_3():
    shell = visit(WEEK_3)
    shell.act("name_student", field="name", text="Student A")
    shell.act("name_student", field="id", text="a1")
    shell.act("answer", lesson=CHOICE.name, text="Two")
    shell.act("answer", lesson=RINGS.name, text="Squares")
    shell.act("start_lesson", lesson=RINGS.name)
    shell.set("degree", 2)
    return shell


DONE = {CHOICE.name: ("Two", False, False), RINGS.name: ("Squares", True, True)}


def unkeyed(**more):
    """The same progress as `do_week_3` makes, in the records of the releases that had no keys."""
    work = {"link": to_link(RINGS.solution("a1")), "met": True, "setup": RINGS.setup, "id": "a1"}
    values = {
        "student": {"name": "Student A", "id": "a1"},
        f"answer:{CHOICE.name}": {"text": "Two", "explained": False},
        f"answer:{RINGS.name}": {"text": "Squares", "explained": False},
        f"work:{RINGS.name}": work,
        **more,
    }
    return Storage(
        {
            f"lessons:{name}": json.dumps({"version": 1, "value": {"version": 1, **value}})
            for name, value in values.items()
        }
    )


def test_each_week_has_its_own_answers_and_work():
    storage = do_week_3().storage
    later = visit(WEEK_4, storage)
    assert not any(card["begun"] for card in later.state["lessons"]["cards"])
    assert handed_in(later) == {}
    later.act("answer", lesson=CHOICE.name, text="One")
    assert handed_in(visit(WEEK_3, storage)) == DONE
    assert handed_in(visit(WEEK_4, storage)) == {CHOICE.name: ("One", False, False)}


def test_work_that_is_still_open_in_a_tab_does_not_count_for_the_new_question():
    shell = do_week_3()
    shell.host = site(WEEK_4)
    shell.reload()
    shell.set("degree", 3)
    assert handed_in(shell) == {}


def test_starting_afresh_leaves_the_next_student_no_earlier_week():
    for storage in (do_week_3().storage, unkeyed()):
        visit(WEEK_3, storage)
        visit(WEEK_4, storage).act("start_afresh")
        cards = visit(WEEK_3, storage).state["lessons"]["cards"]
        assert not any(card["begun"] for card in cards)


def test_unkeyed_progress_belongs_to_the_first_lessons_that_it_fits():
    storage = unkeyed()
    first = visit(WEEK_3, storage)
    assert "Check your answers in lessons 1 and 2" in first.notices[0]
    assert handed_in(first) == DONE
    assert handed_in(visit(WEEK_4, storage)) == {}
    again = visit(WEEK_3, storage)
    assert (again.notices, handed_in(again)) == ([], DONE)


def test_once_one_unkeyed_record_is_for_other_lessons_only_a_matching_set_up_counts():
    other_setup = {"link": "playground?", "setup": "0123456789abcdef"}
    storage = unkeyed(**{f"work:{DRAW.name}": other_setup, f"answer:{DRAW.name}": {"text": "A"}})
    assert handed_in(visit(WEEK_4, storage)).keys() == {RINGS.name}


def test_unkeyed_progress_that_does_not_fit_waits_for_lessons_that_it_does():
    storage = unkeyed()
    other_choices = CHOICE.model_copy(update={"choices": ["Yes", "No"]})
    assert handed_in(visit([other_choices], storage)) == {}
    assert handed_in(visit(WEEK_3, storage)) == DONE
