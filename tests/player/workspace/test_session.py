"""What a session refuses, and how it opens an address. tests/player/sync has the protocol."""

import pytest

from core.data import editing
from core.project.links import opening_project
from tests.player.workspace.shell import Shell


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"kind": "control", "name": "steps", "value": "many"}, "Steps cannot be “many”"),
        ({"kind": "control", "name": "momentum", "value": 0.5}, "its control had gone"),
        ({"kind": "control", "name": "data", "value": "unknown"}, "cannot be “unknown”"),
        ({"kind": "control", "name": "terms", "value": 7}, "Terms cannot be 7"),
        ({"kind": "seek", "step": -1}, "cannot be -1"),
        ({"kind": "move", "start": [99, 99], "end": [0, 0]}, "no longer there"),
        ({"kind": "add", "points": [[0, 0]], "style": 3}, "no longer there"),
        ({"kind": "open", "id": "a", "points": "cut", "extent": None}, "cut short"),
        ({"kind": "start_lesson", "lesson": "gone"}, "no longer on offer"),
        ({"kind": "remove_stop", "stop": 0}, "no longer in the lecture"),
        ({"kind": "start_lecture", "lecture": "gone"}, "no longer in the lecture"),
        ({"kind": "unknown"}, "does not know"),
        ({"kind": "add"}, "does not know"),
        ({"kind": "view", "values": {"unknown": 1}}, "does not know"),
        ({"kind": "view", "values": None}, "does not know"),
        ({"kind": "settings", "values": {"data": 1}}, "does not know"),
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


def test_a_bug_is_called_one_and_logged_and_the_tab_goes_on(monkeypatch, bugs):
    monkeypatch.setattr(editing, "clear", lambda data: data + 1)
    shell = Shell()
    shell.queue("clear")
    shell.draw()
    (notice,) = shell.notices
    assert (notice.startswith("A fault in Boundary Lab"), shell.scene["total"]) == (True, 31)
    assert "TypeError" in bugs.pop()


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
    shell.act("start_lesson", lesson="09-learning-rate")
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
