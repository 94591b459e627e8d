"""What the Weights and Probe tabs are sent: for two classes, one formula under any strategy."""

import numpy as np
import pytest
from scipy.special import expit

from core import Dataset, Project, Recipe, Settings, train, weight_table
from core.learning.strategies import STRATEGIES
from core.progress import no_progress
from core.project.options import View
from player.scenes.outcome import Outcome
from player.scenes.scene import Scene

TWO = Recipe(classes=2, size=60).make()


def insets(run, **view):
    project = Project(run.data, run.settings, recipe=None, view=View(**view))
    return Scene.of(project, "playground", [Outcome(run)]).contents(no_progress)["insets"]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_two_classes_have_one_formula_and_a_probability(strategy):
    run = train(TWO, Settings(strategy, steps=5, threshold=0.2))
    (score,) = run.boundary_scores([[1, 2]])
    tabs = insets(run, tab="weights")
    weights = tabs["weights"]["numbers"]
    assert weights["formulas"] == ("B vs A",) and tabs["classifiers"] is None
    assert weights["values"][-1] @ run.problem.features_at([[1, 2]]) == pytest.approx(score)

    probe = insets(run, tab="probe", probe=(1, 2))["probe"]["numbers"]["probe"]
    assert probe["listed"] == [1] and "B needs a probability above 20%" in probe["rule"]
    assert probe["shares"]["values"][-1, 1] == pytest.approx(expit(score))
    assert probe["sum"]["titles"] == ["log-odds of B"]
    assert probe["sum"]["bias"][-1] + probe["sum"]["weights"][-1] @ [1, 2] == pytest.approx(score)


def test_own_units_are_worked_out_only_when_on_show():
    assert "numbers" not in insets(train(TWO, Settings(steps=1)), tab="weights")["own_units"]


def test_of_very_many_columns_those_that_move_the_score_most_are_sent():
    random = np.random.default_rng(0)
    points = random.normal(size=(200, 400))
    labels = (points[:, -1] > 0).astype(int)
    points[:, -1] *= 1e6  # So its weight in own units is the smallest of all.
    run = train(Dataset(points, labels, "ab"), Settings(steps=5))
    sent = insets(run, tab="own_units")["own_units"]["numbers"]
    assert len(sent["terms"]) == 301 and "300 of 400" in sent["note"]
    assert (sent["terms"][0], sent["terms"][-1]) == ("Bias", "x400")
    assert sent["values"][-1, 0, -1] == pytest.approx(weight_table(run).weights[0, -1])
