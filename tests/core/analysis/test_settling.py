"""Advice on a hinge run whose margins are not the minimum's."""

import numpy as np
import pytest

from core import Project, Recipe, Settings, fit, train
from core.analysis import settling as module
from core.analysis.advice import advise_on_margins
from core.analysis.settling import final_steps, settling

from .test_margins import ON_THE_MARGIN, SEVEN, at_the_end

BLOBS = Recipe("blobs", 200, 2, noise=1.0).make()


@pytest.mark.parametrize("changes", [{}, {"l2": 0.003}, {"optimizer": "newton", "steps": 2}])
def test_one_click_gives_the_seven_points_their_margin(changes):
    run = train(SEVEN, Settings(loss="hinge", **changes))
    advice = advise_on_margins(run)
    assert ("A wider margin exists" in advice.message) == (not changes)
    assert ("Newton" in advice.button) == ("optimizer" not in changes)
    mended = train(SEVEN, run.settings.replace(**advice.changes))
    found = at_the_end(mended)
    assert found.narrowest[0] == pytest.approx(0.35355, abs=5e-6)
    assert SEVEN.points[found.support[0]].tolist() == ON_THE_MARGIN
    assert advise_on_margins(mended) is None


def test_the_advice_comes_just_when_the_minimum_has_other_margins():
    advised = set()
    for strategy in "joint", "one_vs_all":
        for l2 in 0, 0.003, 0.1, 1:
            run = train(BLOBS, Project().settings.replace(strategy=strategy, loss="hinge", l2=l2))
            best = train(BLOBS, run.settings.replace(optimizer="newton"))
            ours, theirs = at_the_end(run, False), at_the_end(best, False)
            is_same = np.array_equal(ours.support, theirs.support)
            is_same &= ours.widest == pytest.approx(theirs.widest, rel=module.SAME_WIDTH)
            assert (advise_on_margins(run) is None) == is_same
            advised.add(not is_same)
    assert advised == {True, False}


def test_the_default_example_needs_no_solver(monkeypatch):
    monkeypatch.setattr(module, "train_problem", None)
    project = Project()
    assert settling(train(project.data, project.settings.replace(loss="hinge"))) == "unsettled"


def test_newtons_method_is_not_offered_where_it_cannot_run():
    advice = advise_on_margins(train(SEVEN, Settings(loss="hinge", l1=0.01, steps=3)))
    assert advice.message and not advice.button


def test_a_fitted_machine_is_final():
    assert final_steps(fit(SEVEN, "svm"), np.array([0])).all()
