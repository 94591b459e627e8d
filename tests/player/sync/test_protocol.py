"""Whatever is lost, repeated, late or forgotten, each action counts once."""

import base64
import json
import random

import pytest

from core import Recipe
from core.project.links import unpack_points
from player.workspace.host import Pending
from tests.player.workspace.shell import TABLE, FullHost


def header(answer):
    return json.loads(answer[4 : 4 + int.from_bytes(answer[:4], "little")])


def brief(request):
    return [action.get("value", action["kind"]) for action in request["actions"]]


def test_one_request_is_on_its_way_and_only_a_controls_last_unsent_value_follows_it(tab):
    tab.set("degree", 2).set("degree", 3).set("degree", 4).draw().set("degree", 5)
    assert list(map(brief, tab.outbox)) == [[2]]
    tab.exchange()
    assert list(map(brief, tab.outbox)) == [[4, "add", 5]]
    assert (tab.settle().points, tab.linked.settings.degree) == (31, 5)


def test_a_request_is_sent_again_ever_more_slowly_and_counts_once_however_many_arrive(tab):
    tab.draw()
    counts = []
    for _ in range(3):
        tab.wait(1.6)
        counts.append(len(tab.outbox))
    assert counts == [2, 2, 3]
    tab.outbox.append(tab.outbox[0])
    tab.settle().wait(60)
    assert (tab.points, tab.outbox) == (31, [])


def test_a_request_that_was_overtaken_is_passed_over(tab):
    tab.set("loss", "hinge").wait(2)
    late = tab.outbox.pop(0)
    tab.settle().set("loss", "perceptron").settle()
    tab.receive(tab.carry(late))
    assert tab.settle().linked.settings.loss == "perceptron"


@pytest.mark.parametrize("lost", [1, 9])
def test_what_lost_answers_held_comes_with_the_next_and_only_once(tab, lost):
    tab.set("loss", "hinge").draw().set("steps", "many").exchange()
    for _ in range(lost):
        tab.carry(tab.outbox.pop())
        tab.wait(13)
    answer = tab.carry(tab.outbox.pop())
    for each in (answer, answer, tab.session.answer()):
        tab.receive(each)
    assert (tab.settle().points, list(tab.stored_counts.values())) == (31, [31])
    assert sorted(effect["kind"] for effect in tab.effects) == ["dataset", "notice"]


def test_a_shell_whose_last_answer_is_forgotten_is_sent_the_whole_state(tab):
    for _ in range(9):
        tab.session.answer()
    answer = tab.carry(tab.draw().outbox.pop())
    tab.receive(answer)
    assert (header(answer)["base"], tab.points) == (0, 31)


def test_an_answer_holds_only_what_has_changed(tab):
    def answer_to(command, **given):
        tab.do(command, **given)
        tab.wait(1)
        tab.receive(answer := tab.carry(tab.outbox.pop()))
        return header(answer)["changed"], len(answer) > 4 + int.from_bytes(answer[:4], "little")

    changed, has_scene = answer_to("seek", step=3, rest=True)
    assert changed["step"] == 3 and not has_scene
    assert not {"bar", "examples", "gallery"} & set(changed)
    assert answer_to("view", values={"tab": "confusion"})[1]
    assert tab.act("page", page="data").settle().points is None


def test_a_write_that_succeeds_costs_no_further_request(tab):
    before = len(tab.sizes)
    tab.draw().settle().name_student("Student A").settle().wait(60)
    assert len(tab.sizes) == before + 2


def test_changes_of_view_are_merged_wait_for_a_rest_and_outlast_an_older_answer(tab):
    tab.draw()
    for values in ({"log": True}, {"tab": "probe"}, {"tab": "weights"}):
        tab.do("view", values=values)
    tab.exchange()
    assert (tab.outbox, tab.shown["view"]["tab"]) == ([], "weights")
    tab.wait(1)
    (action,) = tab.outbox[0]["actions"]
    assert action["values"] == {"log": True, "tab": "weights"}


def test_the_step_on_show_goes_before_an_action_and_pythons_own_seek_replaces_it(tab):
    tab.do("seek", step=3)
    tab.start_lesson("01-perceptron")
    assert brief(tab.outbox[0])[0] == "seek"
    tab.do("seek", step=4, rest=True)
    assert (tab.settle().shown["step"], tab.state["step"]) == (0, 0)


def test_a_session_that_has_forgotten_the_tab_applies_nothing_until_it_has_the_work(tab):
    tab.draw().set("loss", "hinge").settle().restart()
    tab.draw(1).exchange()
    assert (tab.points, tab.shown["unanswered"]) == (31, ["add"])
    assert (tab.settle().points, tab.linked.settings.loss) == (32, "hinge")
    tab.act("undo").act("undo").settle()
    assert (tab.linked.recipe, tab.stored_counts) == (Recipe(size=30), {})


def test_the_tabs_record_counts_for_more_than_an_address_that_the_server_opened_first(tab):
    tab.draw().settle().restart()
    tab.effects = []
    tab.session.open_address("/")
    tab.receive(tab.session.answer())
    assert (tab.points, tab.settle().points, tab.effects) == (31, 31, [])


@pytest.mark.parametrize("arrived", [False, True])
def test_an_action_that_was_unanswered_at_a_reload_counts_once(tab, arrived):
    tab.draw()
    if arrived:
        tab.carry(tab.outbox.pop())
    assert tab.reload().points == 31


class SlowHost(FullHost):
    """Work with one of these labels has not finished."""

    slow = ()

    def result(self, call, label):
        if label in self.slow:
            raise Pending(label, 0.25)
        return super().result(call, label)


@pytest.fixture
def slow(stand_in):
    host = SlowHost()
    return host, stand_in.open(host=lambda: host)


def test_while_a_run_trains_the_controls_follow_and_the_scene_comes_later(slow):
    host, tab = slow
    host.slow = ["Training"]
    tab.set("loss", "hinge").exchange()
    assert tab.state["progress"] == {"words": "Training", "fraction": 0.25}
    assert (tab.linked.settings.loss, tab.points) == ("hinge", None)
    host.slow = []
    assert (tab.settle().state["progress"], tab.points) == (None, 30)


def test_an_action_that_has_to_wait_holds_back_those_after_it(slow):
    host, tab = slow
    host.slow = ["Training"]
    (history,) = (each for each in tab.state["downloads"] if each["label"] == "History (CSV)")
    tab.set(history["name"]).set("steps", "9")
    for _ in range(2):
        tab.exchange()
    assert (len(tab.shown["unanswered"]), tab.linked.settings.steps) == (2, 5)
    host.slow = []
    (download,) = (each for each in tab.settle().effects if each["kind"] == "download")
    assert (base64.b64decode(download["bytes"]).count(b"\n"), tab.linked.settings.steps) == (7, 9)


def test_a_long_read_is_finished_without_the_file_being_sent_again(slow):
    host, tab = slow
    host.slow = ["Reading the table"]
    tab.open_file("mine.csv", TABLE, part=16)
    assert "file_part" not in json.dumps(tab.stored["session"])
    for _ in range(3):
        tab.exchange()
    assert (brief(tab.outbox[0]), tab.state["progress"]["words"]) == (["file"], "Reading the table")
    host.slow = []
    assert (tab.settle().counts, tab.notices) == ({"mine.csv": 4}, [])


def test_a_refusal_goes_as_soon_as_it_is_put_right_and_others_stay_to_be_read(tab):
    for name, value in (("steps", "many"), ("steps", "-3"), ("seed", "x")):
        tab.set(name, value).settle()
    assert ["-3" in tab.notices[0], "“x”" in tab.notices[1], len(tab.notices)] == [True, True, 2]
    (notice,) = tab.set("steps", "7").settle().notices
    assert "“x”" in notice
    tab.wait(60)
    assert (tab.notices, tab.draw().settle().notices) == ([notice], [])


def test_a_refusal_that_comes_after_it_was_put_right_is_never_shown(tab):
    tab.draw().set("steps", "many").draw(1).set("steps", "7")
    assert (tab.settle().notices, tab.linked.settings.steps) == ([], 7)


@pytest.mark.parametrize("seed", range(4))
def test_a_mix_of_actions_and_mishaps_leaves_the_work_as_the_user_made_it(stand_in, tab, seed):
    dice = random.Random(seed)
    # The model: the example's name and the strokes on it, with their history; and two settings.
    history, at, settings = [("slanted", ())], 0, {"loss": "softmax", "degree": 1}
    drawn, delayed = set(), []

    def go_on(new):
        nonlocal history, at
        history, at = [*history[: at + 1], new], at + 1

    def do_something(turn):
        nonlocal at
        example, strokes = history[at]
        match dice.choice(["add", "add", "example", "setting", "undo", "redo"]):
            case "add":
                tab.draw(turn)
                go_on((example, (*strokes, turn)))
            case "example":
                other = dice.choice(sorted({"rings", "blobs", "line"} - {example}))
                tab.set("data", other).set("data.size", 30)
                drawn.add(history[at])
                go_on((other, ()))
                if strokes:  # A drawing has no size to hand on, so the example came in full.
                    history[at:] = [(other, None), (other, ())]
                    at += 1
            case "setting":
                name = dice.choice(list(settings))
                settings[name] = dice.choice({"loss": ["hinge", "softmax"], "degree": [1, 2]}[name])
                tab.set(name, settings[name])
            case "undo" if at and history[at - 1][1] is not None:
                tab.act("undo")
                drawn.discard(history[at])
                at -= 1
            case "redo" if history[at + 1 :] and history[at + 1][1] is not None:
                tab.act("redo")
                drawn.discard(history[at])
                at += 1

    def expected(example, strokes):
        return Recipe(example, size=30).make().points.tolist() + [[x, 0.5] for x in strokes]

    mishaps = ["fine", "fine", "late", "lost", "answer lost", "twice", "restart", "reload", "room"]
    for turn in range(60):
        do_something(turn)
        match dice.choice(mishaps):
            case "fine":
                assert tab.settle().linked.data.points.tolist() == expected(*history[at])
            case "late" if tab.outbox:
                delayed.append(tab.outbox.pop())
            case "lost":
                tab.outbox.clear()
            case "answer lost" if delayed or tab.outbox:
                tab.carry((delayed or tab.outbox).pop())
            case "twice" if tab.outbox:
                answer = tab.carry(request := tab.outbox.pop())
                for each in (answer, tab.carry(request), answer):
                    tab.receive(each)
            case "restart":
                tab.restart()
                delayed.clear()
            case "reload":
                tab.reload()
                delayed.clear()
            case "room":
                stand_in.limit(databases_full=dice.random() < 0.5)
        assert [words for words in tab.notices if "storage is full" not in words] == []
    stand_in.limit(databases_full=False)
    tab.settle().wait(11)
    assert (tab.linked.data.points.tolist(), tab.notices) == (expected(*history[at]), [])
    assert settings.items() <= tab.linked.settings.as_dict().items()
    kept = [unpack_points(each["points"]).points.tolist() for each in tab.stored["datasets"]]
    wanted = [expected(*each) for each in {*drawn, history[at]} if each[1]]
    assert sorted(kept) == sorted(wanted)
