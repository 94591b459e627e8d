"""What a session refuses, and how it opens an address. tests/player/sync has the protocol."""

import pytest

from core.project.links import opening_project
from tests.player.workspace.shell import Shell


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
