"""Cautions on the weights, and what Compare and Show make of two classes."""

import pytest
from sklearn.metrics import roc_auc_score

from player.scenes import weights
from player.workspace.actions.settings import ChangeOptions
from tests.player.exports.test_report import report

from .shell import Shell

TWO = "?data=imbalanced&data.classes=2&data.noise=1&steps=20"


def test_own_units_and_the_report_say_that_weights_have_not_settled_until_they_have():
    shell = Shell(f"/{TWO}")
    shell.do(ChangeOptions("view", {"tab": "own_units"}))
    caution = shell.scene["unsettled"]
    assert caution["message"] in report(shell).text
    shell.act(**caution["action"])
    assert shell.scene["unsettled"] is None
    assert "not settled" not in report(shell).text


def test_no_minimum_is_sought_for_another_view(monkeypatch):
    monkeypatch.setattr(weights, "unsettled", None)
    assert "unsettled" not in Shell(f"/{TWO}&view.tab=weights").scene


def test_compare_says_that_the_strategies_coincide_and_gives_each_auc():
    shell = Shell(f"/compare{TWO}")
    assert "same" in shell.fields
    shell.press("All losses")
    assert "same" not in shell.fields
    assert "same" not in Shell("/compare?steps=3").fields
    run = shell.work.host.outcome(shell.project.data, shell.project.panel_settings()[0]).run
    rows = run.problem.validation_rows
    expected = roc_auc_score(run.data.labels[rows], run.boundary_scores(run.data.points[rows]))
    auc, (heading, first, *_) = shell.arrays["aucs"][0], shell.state["tables"][0]["rows"]
    assert (auc["name"], auc["values"][-1]) == ("held-out AUC", pytest.approx(expected))
    assert first[heading.index("AUC")] == f"{expected:.3f}"


def test_two_classes_have_no_layers_for_several_classifiers():
    layers = Shell(f"/{TWO}&strategy=one_vs_all").scene["layers"]
    assert (layers["arrows"], "ambiguity" in layers) == ("Weight vector", False)
