"""The protocol: whatever is lost, repeated or forgotten, each action counts once."""

import random

import pytest

from core import Recipe
from core.project.links import from_link, opening_project
from player.workspace.host import Pending
from tests.player.workspace.shell import TABLE, FullHost, Shell

STROKE = {"kind": "add", "points": [[0.5, 0.5]], "label": 1}


def test_a_request_or_an_action_that_comes_twice_counts_once():
    shell = Shell()
    shell.queue(**STROKE)
    request = shell.request()
    for each in (request, request, shell.request()):
        answer = shell.carry(each)
    shell.take(answer)
    assert (shell.scene["total"], shell.actions) == (31, [])


def test_a_request_that_was_overtaken_is_passed_over():
    shell = Shell()
    late = shell.request()
    shell.draw()
    shell.take(shell.carry(late))
    assert shell.answer["heard"] == [shell.tab, shell.requests]
    assert shell.scene["total"] == 31


@pytest.mark.parametrize("lost", [1, 9])
def test_what_lost_answers_held_comes_with_the_next_and_only_once(lost):
    shell = Shell()
    shell.queue(**STROKE)
    shell.queue("control", name="steps", value="many")
    for _ in range(lost):
        shell.carry(shell.request())
    shell.settle()
    shell.settle()
    assert (shell.scene["total"], list(shell.counts.values())) == (31, [31])
    assert len(shell.notices) == 1
    assert shell.answer["effects"] == []


def test_a_shell_whose_last_answer_is_forgotten_is_sent_the_whole_state():
    shell = Shell()
    for _ in range(9):
        shell.session.answer()
    shell.settle()
    assert shell.answer["base"] == 0
    assert shell.answer["changed"] == shell.state


def test_an_answer_holds_only_what_has_changed():
    shell = Shell()
    run = shell.work.outcome().run
    shell.settle()
    assert shell.answer["changed"] == {}
    shell.act("seek", step=3)
    assert "step" in shell.answer["changed"]
    assert not {"scene", "bar", "examples", "gallery"} & set(shell.answer["changed"])
    shell.act("view", values={"tab": "confusion"})
    assert "confusion" in shell.scene and "scene" in shell.answer["changed"]
    assert shell.work.outcome().run is run
    shell.act("page", page="data")
    assert "scene" not in shell.state


def test_a_session_that_has_forgotten_the_tab_applies_nothing_until_it_has_the_work():
    shell = Shell()
    shell.draw()
    shell.set("loss", "hinge")
    shell.restart()
    shell.queue(**STROKE)
    shell.take(shell.carry(shell.request()))
    assert (shell.known, shell.answer["changed"], len(shell.actions)) == (False, {}, 1)
    shell.settle()
    assert (shell.scene["total"], shell.project.settings.loss) == (32, "hinge")
    for _ in range(2):
        shell.act("undo")
    assert (shell.project.recipe, shell.datasets) == (Recipe(size=30), {})


def test_the_tabs_record_counts_for_more_than_an_address_that_the_server_opened_first():
    shell = Shell()
    shell.draw()
    shell.restart()
    shell.session.open_address("/")
    shell.effects = []
    shell.settle()
    assert (shell.scene["total"], shell.effects) == (31, [])


class SlowHost(FullHost):
    slow = ()  # The kinds of work that have not finished.

    def result(self, call, label):
        if label in self.slow:
            raise Pending(label, 0.25)
        return super().result(call, label)


def test_while_a_run_trains_the_controls_follow_and_the_scene_comes_later():
    shell = Shell(host=SlowHost)
    shell.work.host.slow = ["Training"]
    shell.set("loss", "hinge")
    assert shell.state["progress"] == {"words": "Training", "fraction": 0.25}
    assert (shell.fields["loss"]["value"], "scene" in shell.state) == ("hinge", False)
    shell.work.host.slow = []
    shell.settle()
    assert shell.state["progress"] is None
    assert "hinge" in shell.scene["panels"][0]["model"]["name"].lower()


def test_an_action_that_has_to_wait_holds_back_those_after_it():
    shell = Shell(host=SlowHost)
    shell.work.host.slow = ["Training"]
    shell.queue("control", name="History (CSV)", value=None)
    shell.queue("control", name="steps", value="9")
    shell.take(shell.carry(shell.request()))
    assert (len(shell.actions), shell.project.settings.steps) == (2, 5)
    shell.work.host.slow = []
    shell.settle()
    assert (shell.downloaded.count(b"\n"), shell.project.settings.steps) == (7, 9)


def test_a_long_read_is_finished_without_the_file_being_sent_again():
    shell = Shell(host=SlowHost)
    shell.work.host.slow = ["Reading the table"]
    with pytest.raises(AssertionError, match="never confirmed"):
        shell.open_file("mine.csv", TABLE)
    assert [action["kind"] for action in shell.actions] == ["file"]
    assert (shell.state["progress"]["words"], shell.state["table"]) == ("Reading the table", None)
    shell.work.host.slow = []
    shell.settle()
    assert (shell.counts, shell.notices) == ({"mine.csv": 4}, [])


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"kind": "control", "name": "steps", "value": "many"}, "Steps cannot be “many”"),
        ({"kind": "control", "name": "momentum", "value": 0.5}, "its control had gone"),
        ({"kind": "control", "name": "data", "value": "unknown"}, "cannot be “unknown”"),
        ({"kind": "seek", "step": -1}, "cannot be -1"),
        ({"kind": "move", "start": [99, 99], "end": [0, 0]}, "no longer there"),
        ({"kind": "add", "points": [[0, 0]], "label": 3}, "no longer there"),
        ({"kind": "open", "id": "a", "points": "cut", "frame": None}, "cut short"),
        ({"kind": "lesson", "act": "start", "lesson": "gone", "text": ""}, "no longer on offer"),
        ({"kind": "lecture", "act": "remove", "stop": 0}, "no longer in the lecture"),
        ({"kind": "lecture", "act": "start", "lecture": "gone"}, "no longer in the lecture"),
        ({"kind": "unknown"}, "could not be applied"),
        ({"kind": "add"}, "could not be applied"),
        ({"kind": "view", "values": {"unknown": 1}}, "could not be applied"),
        ({"kind": "view", "values": None}, "could not be applied"),
        ({"kind": "change", "section": "data", "values": {}}, "could not be applied"),
    ],
    ids=str,
)
def test_a_refusal_is_shown_changes_nothing_and_holds_up_nothing(action, words):
    shell = Shell()
    before = shell.project
    shell.queue(**action)
    shell.act("seek", step=2)
    (notice,) = shell.notices
    assert words in notice
    assert (shell.project, shell.datasets) == (before.replace(step=2), {})


@pytest.mark.parametrize(
    ("address", "plays", "optimizer"),
    [
        ("/", True, "automatic"),
        ("/?utm_source=mail&embed=true", True, "automatic"),
        ("/?degree=3", False, "plain"),
        ("/?step=0", False, "plain"),
        ("/?lesson=02-one-vs-all", False, "plain"),
        ("/data", False, "automatic"),
    ],
)
def test_only_the_bare_address_plays_and_starts_with_the_automatic_optimiser(
    address, plays, optimizer
):
    shell = Shell(address)
    assert (bool(shell.effects_of("play")), shell.project.settings.optimizer) == (plays, optimizer)
    assert shell.linked == shell.project
    shell.reload()
    assert not shell.effects_of("play")


def test_choosing_an_example_plays_but_no_other_change_does_nor_any_in_a_lesson():
    shell = Shell()
    shell.set("data", "rings")
    assert shell.effects_of("play")
    for name, value in (("data.size", 60), ("loss", "hinge"), ("data", "blank")):
        shell.set(name, value)
        assert not shell.effects_of("play")
    shell.lesson("start", "09-learning-rate")
    assert not shell.effects_of("play")
    shell.set("data", "rings")
    assert not shell.effects_of("play")


def test_step_by_step_opens_on_the_first_update_unless_the_user_has_chosen_a_step():
    assert Shell("/step").project == opening_project().replace(page="step", step=1)
    assert Shell("/step?step=4").state["step"] == 4
    shell = Shell()
    for page, step in (("step", 1), ("playground", None), ("step", 1)):
        shell.act("page", page=page)
        assert shell.effects == [{"kind": "seek", "step": step}]
    shell.act("seek", step=3)
    for page in ("playground", "step"):
        shell.act("page", page=page)
        assert (shell.state["step"], shell.effects) == (3, [])


def test_a_look_at_step_by_step_leaves_the_playground_at_its_last_step_despite_a_reload():
    shell = Shell()
    shell.act("page", page="step")
    shell.reload()
    shell.act("page", page="playground")
    assert shell.state["step"] is None


@pytest.mark.parametrize("seed", range(3))
def test_a_mix_of_actions_and_mishaps_leaves_the_work_as_the_user_made_it(seed):
    dice, shell = random.Random(seed), Shell()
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
                shell.queue("add", points=[[turn, 0]], label=0)
                go_on((example, (*strokes, turn)))
            case "example":
                other = dice.choice(sorted({"rings", "blobs", "line"} - {example}))
                shell.queue("control", name="data", value=other)
                shell.queue("control", name="data.size", value=30)
                drawn.add(history[at])
                go_on((other, ()))
                if strokes:  # A drawing has no size to hand on, so the example came in full.
                    history[at:] = [(other, None), (other, ())]
                    at += 1
            case "setting":
                name = dice.choice(list(settings))
                settings[name] = dice.choice({"loss": ["hinge", "softmax"], "degree": [1, 2]}[name])
                shell.queue("control", name=name, value=settings[name])
            case "undo" if at and history[at - 1][1] is not None:
                shell.queue("undo")
                drawn.discard(history[at])
                at -= 1
            case "redo" if history[at + 1 :] and history[at + 1][1] is not None:
                shell.queue("redo")
                drawn.discard(history[at])
                at += 1

    def expected(example, strokes):
        return Recipe(example, size=30).make().points.tolist() + [[x, 0] for x in strokes]

    for turn in range(60):
        do_something(turn)
        match dice.choice(["fine", "fine", "late", "answer lost", "twice", "restart", "reload"]):
            case "fine":
                shell.settle()
                assert shell.linked.data.points.tolist() == expected(*history[at])
            case "late":
                delayed.append(shell.request())
            case "answer lost":
                shell.carry(delayed.pop() if delayed else shell.request())
            case "twice":
                answer = shell.carry(request := shell.request())
                for each in (answer, shell.carry(request), answer):
                    shell.take(each)
            case "restart":
                shell.restart()
                delayed.clear()
            case "reload":
                shell.reload()
                delayed.clear()
        assert shell.notices == []
    shell.settle()
    project = from_link(shell.address)
    assert project.data.points.tolist() == expected(*history[at])
    assert settings.items() <= project.settings.as_dict().items()
    kept = [data.points.tolist() for data in shell.datasets.values()]
    wanted = [expected(*each) for each in {*drawn, history[at]} if each[1]]
    assert sorted(kept) == sorted(wanted)
