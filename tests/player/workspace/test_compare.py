"""Compare's panels: their controls and their titles."""

import json
import re

import pytest

from core import evaluate, train
from core.learning import training
from core.learning.losses import LOSSES
from tests.player.workspace.shell import Shell


def comparing(*panels, more=""):
    return Shell(f"/compare?steps=5&data.size=30&compare.panels={json.dumps(panels)}{more}")


def each(shell, name):
    return [getattr(settings, name) for settings in shell.project.panel_settings()]


def test_a_change_goes_to_the_chosen_panel_which_a_reload_keeps():
    shell = comparing({}, {})
    shell.set("panel", "2")
    shell.reload()
    shell.set("degree", 3)
    assert (each(shell, "degree"), shell.project.settings.degree) == ([1, 3], 1)
    shell.set("seed", "7")
    assert each(shell, "seed") == [7, 7]


def test_all_shows_where_panels_differ_and_any_choice_reaches_them_all():
    shell = comparing({"loss": "softmax", "l2": 0.5}, {"loss": "hinge"})
    shell.set("panel", "All")
    loss = shell.fields["loss"]
    assert (loss["value"], loss["placeholder"]) == (None, "Differs by panel")
    shell.set("loss", "softmax")
    shell.set("l2.all", None)
    assert (each(shell, "loss"), each(shell, "l2")) == (["softmax"] * 2, [0.5] * 2)


def test_panels_are_added_and_removed_within_their_limits():
    shell = comparing({"degree": 2}, {})
    shell.press("Remove 1")
    assert "cannot be changed just now" in shell.notices[0]
    for _ in range(3):
        shell.press("Add a panel")
    assert (each(shell, "degree"), len(shell.notices)) == ([2, 1, 2, 2], 1)
    shell.set("panel", "4")
    shell.press("Remove 4")
    assert (len(shell.scene["panels"]), shell.fields["panel"]["value"]) == (3, "1")
    shell.press("All losses")
    assert each(shell, "loss") == list(LOSSES)


@pytest.mark.parametrize(
    ("panels", "more", "titles"),
    [
        ([{}, {"loss": "hinge"}], "", ["1. Softmax", "2. Hinge"]),
        ([{"degree": 2}, {"learning_rate": 0.5}], "", ["degree 2", "automatic rate", "rate 0.5"]),
        (
            [{"balance": False}, {}],
            "&strategy=one_vs_all",
            ["1. Not balanced", "2. Sides balanced"],
        ),
        ([{"confidence": "score"}, {}], "&strategy=one_vs_all", ["by score", "by distance"]),
        ([{"tree": [0, [1, 2]]}, {}], "&strategy=hierarchical", ["(A | (B | C))", "Default tree"]),
        ([{"tree": [0, [1, 2]]}, {}], "", ["1. Joint", "2. Joint"]),
    ],
    ids=["loss", "two settings", "switch", "rule", "tree", "unused tree"],
)
def test_titles_name_what_differs_and_key_the_curves_and_the_tables(panels, more, titles):
    shell = comparing(*panels, more=more)
    shown = [panel["title"] for panel in shell.scene["panels"]]
    assert all(title.lower() in " / ".join(shown).lower() for title in titles), shown
    assert all(json.dumps(title) in json.dumps(shell.scene["charts"]) for title in shown)
    assert [row[0] for row in shell.state["tables"][0]["rows"][1:]] == shown


def test_the_loss_is_named_even_where_it_is_shared():
    panels = Shell("/compare?steps=5&loss=hinge").scene["panels"]
    assert ["hinge" in panel["subtitle"].lower() for panel in panels] == [True] * 4


def test_one_probe_reaches_every_panel():
    shell = comparing({}, {"strategy": "one_vs_all"})
    shell.act("view", values={"probe": [0, 0]})
    softmax, logistic = map(json.dumps, shell.scene["probes"])
    assert "Probability" in softmax and "Logistic output" in logistic


def test_runs_too_large_together_are_refused_with_a_remedy_and_a_seek_never_trains(monkeypatch):
    monkeypatch.setattr(training, "MAX_COMPARED_NUMBERS", 1000)
    shell = Shell("/compare?validation_fraction=0")
    assert "4 runs are too much work together" in shell.fields["too_much"]["label"]
    assert "scene" not in shell.state
    shell.press("Use 22 steps in every panel")
    assert (each(shell, "steps"), len(shell.state["tables"])) == ([22] * 4, 2)
    assert "too_much" not in shell.fields

    monkeypatch.setattr("core.learning.training.Problem", lambda *_: 1 / 0)
    shell.act("seek", step=5)
    assert len(shell.scene["panels"]) == 4


def test_the_tables_give_each_runs_evaluation_on_the_held_out_points():
    shell = comparing({}, {"class_weights": "balanced"}, more="&data=imbalanced&data.classes=2")
    (_, *rows), by_class = (table["rows"] for table in shell.state["tables"])
    for panel, settings in enumerate(shell.project.panel_settings()):
        result = evaluate(train(shell.project.data, settings))
        shares = result.accuracy, *result.interval, result.baseline, result.recall.min()
        written = re.findall(r"[\d.]+", " ".join(rows[panel][2:5]))
        assert list(map(float, written)) == pytest.approx([100 * s for s in shares], abs=0.051)
        assert rows[panel][5:8] == [f"{result.auc:.3f}", "1", "3"]
        found, missed = result.confusion[1, ::-1]
        assert by_class[2][panel + 1].startswith(f"{found} of {found + missed} (")
