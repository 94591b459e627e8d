"""The one control for class weights, and that weighting never comes on unseen."""

import pytest

from core.learning.strategies import STRATEGIES
from core.learning.weighting import weighting

from .shell import Shell

TWO, THREE = "?steps=3&data=imbalanced&data.classes=2", "?steps=3&data=imbalanced"


def choices(shell):
    return [name for name, _ in shell.fields["class_weights"]["options"]]


def in_force(shell):
    """What trains, what the control says, and what the bar says."""
    fields = shell.fields
    trained = weighting(shell.project.settings)
    return trained, fields["class_weights"]["value"], fields["loss"].get("badge")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_choice_takes_effect_and_shows_in_the_bar(strategy):
    shell = Shell(f"/{THREE}&strategy={strategy}")
    assert choices(shell) == ["points", "classes", *["sides"] * (strategy != "joint")]
    assert "balance" not in shell.fields
    for choice in [*choices(shell), "points"]:
        shell.set("class_weights", choice)
        badge = None if choice == "points" else "balanced"
        assert in_force(shell) == (choice, choice, badge)


def test_a_link_to_a_binary_strategy_is_balanced_and_says_so():
    shell = Shell(f"/{TWO}&strategy=one_vs_all")
    assert in_force(shell) == ("sides", "classes", "balanced")
    assert choices(shell) == ["points", "classes"]


@pytest.mark.parametrize(("start", "balanced"), [("joint", False), ("all_pairs", True)])
def test_a_new_strategy_keeps_the_weighting_of_two_classes(start, balanced):
    shell = Shell(f"/{TWO}&strategy={start}")
    for strategy in [*STRATEGIES, "joint"]:
        shell.set("strategy", strategy)
        assert (weighting(shell.project.settings) != "points") == balanced


@pytest.mark.parametrize(("start", "balanced"), [("joint", False), ("all_pairs", True)])
def test_compared_strategies_weight_two_classes_alike(start, balanced):
    shell = Shell(f"/compare{TWO}&strategy={start}")

    def check():
        panels = shell.project.panel_settings()
        assert {weighting(each) != "points" for each in panels} == {balanced}
        assert {"balanced" in each["subtitle"] for each in shell.scene["panels"]} == {balanced}

    check()
    for panel, strategy in (("1", "hierarchical"), ("2", "joint"), ("All", "one_vs_all")):
        shell.set("panel", panel)
        shell.set("strategy", strategy)
        check()
    shell.set("panels.strategies", None)
    check()


def test_compared_panels_of_more_classes_say_which_are_balanced():
    shell = Shell(f"/compare{THREE}")
    subtitles = [each["subtitle"] for each in shell.scene["panels"]]
    assert subtitles == ["Softmax", *["Logistic, sides balanced"] * 3]
    shell.set("panel", "All")
    shell.set("class_weights", "points")
    assert set(map(weighting, shell.project.panel_settings())) == {"points"}


def test_a_challenge_offers_only_the_weightings_that_it_unlocks():
    shell = Shell("/?lesson=26-unmask")
    shell.act("start_lesson", lesson="26-unmask")
    assert shell.fields["class_weights"]["locked"]
    shell.set("strategy", "all_pairs")
    assert choices(shell) == ["points", "sides"]


def test_the_bar_has_a_textbooks_words_for_two_classes():
    def words(shell, name):
        field = shell.fields[name]
        return next(label for value, label, *_ in field["options"] if value == field["value"])

    two, three = Shell(f"/{TWO}"), Shell(f"/{THREE}")
    assert (words(two, "strategy"), words(two, "loss")) == ("One boundary", "Logistic")
    assert (words(three, "strategy"), words(three, "loss")) == ("Joint weight matrix", "Softmax")
