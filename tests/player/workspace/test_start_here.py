"""Start here, as the shell sees it."""

import math
import re

import pytest

from core.lessons.start_here import chapters
from player.workspace.host import Host
from tests.player.workspace.shell import TABLE, FullHost, Shell

GOOD = [[-9.0, 1.1, 1.9]]


class WithoutPaths(FullHost):
    has_paths = False


def numbers(shell):
    return shell.arrays["exploration"]["numbers"]


def at(chapter, **more):
    return Shell(f"/?lesson=start-here-{chapter}", **more)


def test_it_leaves_the_users_work_alone_and_leads_to_the_first_lesson():
    shell = Shell()
    shell.draw()
    mine, datasets = shell.work.mine, shell.counts
    for chapter in chapters():
        shell.act("start_here", chapter=chapter.number)
        assert (shell.state["start"]["title"], shell.state["visit"]) == (chapter.title, "")
        shell.act("view", values={"hand": GOOD, "point": 1})
        shell.act("start_trial", trial=0)
        assert shell.notices == []
    arrival = shell.state["start"]
    assert arrival["lesson"] == "16-gradient"
    controls = ["Data", *(field["label"] for field in shell.state["bar"])]
    assert [name for name, _ in arrival["glossary"]] == controls
    shell.act("close_visit")
    assert (shell.work.mine, shell.counts, shell.state["start"]) == (mine, datasets, None)


@pytest.mark.parametrize(("chapter", "change"), [(1, "hand"), (2, "point"), (3, "hand")])
def test_a_task_is_not_done_until_the_user_does_it(chapter, change):
    shell = at(chapter)
    assert not numbers(shell)["prompt"]["done"]
    shell.act("view", values={change: GOOD if change == "hand" else 7})
    assert numbers(shell)["prompt"]["done"]


def test_a_picked_point_is_explained():
    shell = at(2)
    shell.act("view", values={"point": 7})
    said = numbers(shell)
    assert (said["weights"], said["hours"], said["score"]) == ([-15, 2, 3], [4, 3], 2)
    assert said["sentence"] == "That is above 0, so the model guesses Pass, but it is a Fail."
    shell = at(3)
    shell.act("view", values={"hand": [[-5, 1, 0.5]], "point": 7})
    worked = {"own": "Fail", "score": "0.5", "power": "0.5", "chance": "0.378", "loss": "0.97"}
    assert numbers(shell)["working"] == worked
    for point in range(8):
        shell.act("view", values={"point": point})
        said = numbers(shell)["working"]
        power, chance, loss = (
            float(said[n].replace("−", "-")) for n in ("power", "chance", "loss")
        )
        assert 1 / (1 + math.exp(power)) == pytest.approx(chance, rel=0.005)
        assert -math.log(chance) == pytest.approx(loss, abs=0.01)


@pytest.mark.parametrize("chapter", [1, 3])
def test_a_rough_shift_of_the_line_is_enough_for_a_task(chapter):
    shell = at(chapter)
    bias, *tilt = numbers(shell)["weights"]
    for shift in (2, 2.6, 3.2):
        shell.act("view", values={"hand": [[bias - shift, *tilt]]})
        assert numbers(shell)["prompt"]["done"]


def test_the_first_steps_mend_the_picture_and_a_step_that_does_not_says_why():
    shell, wrong = at(4), []
    assert "✕ from 3 to 2" in numbers(shell)["stepped"]["words"]
    for _ in range(10):
        wrong.append(numbers(shell)["right"].count(False))
        shell.act("view", values={"hand": [numbers(shell)["next"]]})
    assert wrong == [3, 2, 2, 2, 1, 1, 1, 1, 1, 1]
    shell.act("view", values={"hand": [[-5, -1, 1.9]]})
    assert "though ✕ rose from 2 to 3" in numbers(shell)["stepped"]["words"]


def test_finishing_leaves_the_students_on_show_with_a_way_back():
    shell = at(7)
    students = shell.project.data
    shell.act("start_finish")
    shell.reload()
    assert (shell.project.data, shell.state["start"]) == (students, None)
    assert shell.state["visit"] == "You opened Start here."


def test_each_rate_does_what_is_said_of_it():
    shell, verdicts, losses = at(5), [], []
    for trial in range(3):
        shell.act("start_trial", trial=trial)
        assert [effect["kind"] for effect in shell.effects] == ["seek", "play"]
        verdicts.append(numbers(shell)["ending"]["words"].partition(":")[0])
        losses.append(shell.work.outcome().run.loss)
        assert numbers(shell)["curves"][trial] == pytest.approx(losses[-1])
    small, large, good = losses
    assert verdicts == ["Too small", "Too large", "About right"]
    assert 0.8 * small[0] < small[-1] < small[0] < large[-5:].min()
    assert good[-1] < 0.35
    assert shell.work.outcome().run.accuracy[-1] == 7 / 8


@pytest.mark.parametrize("host", [FullHost, WithoutPaths, Host])
def test_it_survives_a_reload_and_its_address_opens_it_anywhere(host):
    shell = Shell("/?lesson=start-here", host=host)
    assert shell.state["start"]["number"] == 1
    shell.act("start_here", chapter=3)
    shell.act("view", values={"hand": GOOD})
    shell.reload()
    assert (shell.state["start"]["number"], numbers(shell)["weights"]) == (3, GOOD[0])
    for number in (3, 7):
        shell.act("start_here", chapter=number)
        elsewhere = Shell(f"/?{shell.state['link']['query']}", host=host)
        assert (elsewhere.state["start"]["number"], elsewhere.notices) == (number, [])


def test_it_goes_on_where_it_was_left_until_it_is_finished_or_cleared():
    def card_and_chapter():
        later = Shell("/lessons", shell.storage)
        card = later.state["lessons"]["start"]
        later.act("start_here")
        return card["begun"], card["done"], later.state["start"]["number"]

    shell = Shell()
    shell.act("start_here", chapter=4)
    assert card_and_chapter() == (True, False, 4)
    shell.act("start_here", chapter=7)
    assert card_and_chapter() == (True, True, 1)
    shell.act("start_afresh")
    assert card_and_chapter() == (False, False, 1)


def test_other_points_or_settings_end_a_chapter_and_the_users_work_still_comes_back():
    for spoil in (lambda s: s.open_file("a.csv", TABLE), lambda s: s.set("loss", "hinge")):
        shell = Shell()
        mine = shell.work.mine
        shell.act("start_here")
        spoil(shell)
        assert (shell.state["start"], shell.project.view.explore) == (None, "")
        assert shell.state["visit"] == "You opened Start here."
        shell.act("close_visit")
        assert shell.work.mine == mine


def test_keeping_its_points_gives_a_whole_playground():
    shell = at(1)
    shell.act("keep_visit")
    assert (len(shell.work.mine.project.data), shell.project.view.explore) == (8, "")


@pytest.mark.parametrize("hand", [[[1e300, 0, 0]], [[1, 2]], [[1, 2, 3], [4, 5, 6]]])
def test_weights_that_no_hand_could_set_are_passed_over(hand):
    shell = at(4)
    start = numbers(shell)["weights"]
    shell.act("view", values={"hand": hand, "point": 99})
    assert (numbers(shell)["weights"], shell.notices) == (start, [])


def test_no_word_is_used_before_it_is_explained():
    first_used, explained = {}, {}
    terms = [
        "class",
        "model",
        "weight",
        "bias",
        "score",
        "chance",
        "loss",
        "gradient",
        "step",
        "rate",
    ]
    for chapter in chapters()[:-1]:
        said = numbers(at(chapter.number))["prompt"]["words"]
        for term in terms:
            if re.search(rf"\b{term}", f"{chapter.title} {chapter.words} {said}".lower()):
                first_used.setdefault(term, chapter.number)
            if re.search(rf"\*\*(learning )?{term}s?\*\*", chapter.words):
                explained.setdefault(term, chapter.number)
    assert list(first_used) == terms
    assert explained == first_used
