"""What the page says of a run while a lesson is open."""

import pytest

from tests.player.workspace.shell import Shell


def in_lesson(name):
    shell = Shell()
    shell.act("start_lesson", lesson=name)
    return shell


@pytest.mark.parametrize("rate", [1, 100])
def test_a_challenge_gets_no_advice_and_no_warning_in_its_place(rate):
    shell = in_lesson("25-ten-steps")
    shell.act("settings", values={"learning_rate": rate})
    assert (shell.scene["advice"], shell.scene["panels"][0]["notice"]) == (None, "")
    shell.act("keep_visit")
    assert shell.scene["advice"]["button"]


def test_in_a_lesson_advice_waits_for_the_end_of_the_run():
    shell = in_lesson("09-learning-rate")
    assert shell.scene["advice"]["waits"]
    shell.act("keep_visit")
    assert not shell.scene["advice"]["waits"]
    assert shell.scene["advice"]["message"].endswith("by step 40.")


@pytest.mark.parametrize(
    ("name", "free"),
    [
        ("25-ten-steps", "Learning rate, and what is open under More settings"),
        ("42-threshold", "Threshold, under More settings"),
        ("21-draw-all-pairs", "Data and Strategy"),
    ],
)
def test_a_challenge_says_where_its_open_settings_are(name, free):
    assert in_lesson(name).state["goal"]["remarks"][-1]["before"] == f"You may change: {free}"
