"""Nobody is shown an untrained model as if it were the result."""

import pytest

from player.workspace.actions.view import ShowTrained
from tests.player.exports.test_report import report
from tests.player.workspace.shell import QUICK, TABLE, Shell


@pytest.mark.parametrize("page", ["playground", "data", "compare", "overfitting"])
def test_other_data_does_not_inherit_the_step(page):
    shell = Shell()
    shell.act("page", page=page)
    changes = (
        lambda: shell.open_file("kinds.csv", TABLE),
        lambda: shell.set("data", "rings"),
        lambda: shell.act("undo"),
    )
    for change in changes:
        shell.act("seek", step=0)
        change()
        assert shell.project.step is None
        assert shell.effects_of("seek") == [{"kind": "seek", "step": None}]


def test_an_edit_keeps_the_step():
    shell = Shell()
    shell.act("seek", step=2)
    shell.draw()
    shell.act("undo")
    assert shell.project.step == 2


def test_step_by_step_starts_other_data_on_its_first_step_and_leaves_it_trained():
    shell = Shell(f"/step{QUICK[1:]}&step=3")
    shell.open_file("kinds.csv", TABLE)
    assert shell.state["step"] == 1
    shell.act("page", page="playground")
    assert shell.state["step"] is None


def test_train_on_these_ends_the_run_wherever_it_was_left():
    shell = Shell(f"/data{QUICK[1:]}&step=0")
    shell.do(ShowTrained())
    assert (shell.state["page"], shell.state["step"]) == ("playground", None)


def test_a_report_of_an_earlier_step_says_so_before_its_verdict():
    shell = Shell()
    assert "not the end" not in report(shell).text
    shell.act("seek", step=0)
    text = report(shell).text
    assert text.index("not the end of the run: all that follows is of step 0 of 5") < text.index(
        "lways answering"
    )
