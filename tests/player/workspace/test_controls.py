"""Controls do what they show."""

import numpy as np
import pytest

from core import Settings, train
from core.learning.settings import offered
from core.learning.strategies import STRATEGIES
from core.validation import controls
from player.workspace.actions.settings import ChangeSettings
from tests.player.workspace.shell import QUICK, Shell

WEIGHTS = "initial_weights=[[1,0,0],[0,1,0],[0,0,1]]"
DROP = "Drop my starting weights"


def test_strokes_and_controls_retrain_and_the_link_holds_the_result():
    shell = Shell()
    shell.draw()
    shell.set("loss", "hinge")
    shell.set("exact_rate", "0,25")
    linked = shell.linked
    assert (len(linked.data), linked.settings.learning_rate) == (31, 0.25)
    settings = Settings(steps=5, loss="hinge", learning_rate=0.25, validation_fraction=0.2)
    np.testing.assert_array_equal(
        shell.work.outcome().run.weights, train(linked.data, settings).weights
    )
    assert (shell.scene["total"], shell.state["history"]["canUndo"]) == (31, True)


def test_the_rate_slider_has_an_automatic_position_and_one_for_a_typed_rate():
    shell = Shell()
    assert list(shell.fields)[:4] == ["strategy", "loss", "degree", "learning_rate"]
    assert shell.fields["learning_rate"]["options"][0] == [None, "Automatic"]
    assert float(shell.state["automaticRate"]) == pytest.approx(
        shell.work.outcome().run.rates[0], rel=0.01
    )
    shell.set("exact_rate", "0.123")
    assert [0.123, "0.123"] in shell.fields["learning_rate"]["options"]
    assert "automaticRate" not in shell.state
    shell.set("learning_rate", None)
    assert shell.project.settings.learning_rate is None


@pytest.mark.parametrize(
    ("name", "typed", "field", "value", "notice"),
    [
        ("exact_rate", ".25", "learning_rate", 0.25, ""),
        ("exact_rate", "1,000", "learning_rate", None, "could mean 1000 or 1"),
        ("exact_rate", "abc", "learning_rate", None, "rate cannot be “abc”"),
        ("steps", "1,000", "steps", 1000, ""),
        ("steps", "1,5", "steps", 5, "Steps cannot be 1.5: it should be a whole number"),
    ],
)
def test_a_field_takes_the_number_meant_or_says_why_not(name, typed, field, value, notice):
    shell = Shell()
    shell.set(name, typed)
    assert getattr(shell.project.settings, field) == value
    assert shell.fields[name]["value"] == str(value or "")
    assert notice in "".join(shell.notices) and bool(notice) == bool(shell.notices)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_setting_on_offer_has_its_own_words_and_takes_its_own_value(strategy):
    shell = Shell(f"{QUICK}&strategy={strategy}&optimizer=momentum")
    settings, special = shell.project.settings, {"rate_changes", "initial_weights", "terms_off"}
    names = {name for names in offered(settings).values() for name in names}
    for name in names - special - {"threshold", "tree", "class_weights", "balance"}:
        field, described = shell.fields[name], controls(Settings)[name]
        assert field["label"] == described.label
        assert field["help"] == described.help or name == "learning_rate"
        shell.set(name, field["value"])
        assert (shell.project.settings, shell.notices) == (settings, [])


def test_terms_rates_and_the_tree():
    shell = Shell("/?steps=20&strategy=hierarchical&degree=2&step=8")
    first, *others = shell.fields["terms"]["value"]
    shell.set("terms", others)
    shell.set("new_rate", ".5")
    shell.set("side0", ["1"])
    settings = shell.project.settings
    assert (settings.terms_off, settings.rate_changes) == ((first,), ((8, 0.5),))
    assert settings.tree in [(1, (0, 2)), (1, (2, 0))]
    shell.press("Use the default tree")
    assert shell.project.settings.tree is None


def test_a_python_function_is_named_in_its_menu_and_has_no_link():
    shell = Shell()
    shell.work.host.outlives_tab = True  # Only a notebook can be given one.
    shell.do(ChangeSettings({"basis": lambda points: points**2}))
    basis = shell.fields["basis"]
    assert [basis["value"], "Your function"] == basis["options"][0][:2]
    assert shell.state["link"] is None
    shell.set("degree", 2)
    assert (shell.project.settings.basis, shell.project.settings.degree) == ("polynomial", 2)


def test_a_tree_with_no_points_says_so_and_its_loss_has_the_binary_name():
    shell = Shell(f"{QUICK}&strategy=hierarchical")
    shell.set("data", "blank")
    assert "no points" in shell.fields["tree.fault"]["label"]
    assert ["softmax", "Logistic"] in [option[:2] for option in shell.fields["loss"]["options"]]


def test_starting_weights_are_shown_outlast_a_stroke_and_can_be_dropped():
    shell = Shell(f"{QUICK}&{WEIGHTS}")
    shell.draw()
    shell.press(DROP)
    assert (shell.project.settings.initial_weights, DROP in shell.labels) == (None, False)


def test_starting_weights_go_with_the_data_that_they_were_for():
    shell = Shell(f"{QUICK}&{WEIGHTS}")
    shell.set("data", "rings")
    assert (shell.project.settings.initial_weights, DROP in shell.labels) == (None, False)


def test_train_further_doubles_the_steps():
    shell = Shell("/?steps=20")
    shell.act("extend")
    assert shell.scene["last"] == 40


def test_a_lessons_own_starting_weights_are_not_offered_for_dropping():
    shell = Shell()
    shell.act("start_lesson", lesson="01-perceptron")
    assert shell.project.settings.initial_weights
    assert DROP not in shell.labels
