"""Margins, support vectors and C, against scikit-learn's linear SVMs and a case worked by hand."""

import numpy as np
import pytest
from sklearn.svm import SVC

from core import Dataset, Recipe, Settings, train
from core.analysis.margins import c_times_lambda, margins
from core.analysis.pull import pulling_weights, pulls
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES

SEVEN = Dataset([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]], [0] * 4 + [1] * 3, "RB")
ON_THE_MARGIN = [[2, 2], [4, 4], [2, 1], [4, 3]]
SOLVED = Settings(loss="hinge", optimizer="newton", steps=60, balance=False, standardize=False)


def at_the_end(run, own_units=True, classifier=None):
    return margins(run, np.array([run.steps]), np.arange(len(run.data)), own_units, classifier)


@pytest.mark.parametrize("l2", [0, 0.001])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("loss", ["hinge", "crammer_singer"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_seven_points(strategy, loss, standardize, l2):
    run = train(SEVEN, SOLVED.replace(strategy=strategy, loss=loss, standardize=standardize, l2=l2))
    found = at_the_end(run)
    assert [*found.narrowest, *found.widest] == pytest.approx([0.35355] * 2, abs=5e-6)
    assert SEVEN.points[found.support[0]].tolist() == ON_THE_MARGIN
    pulling = pulls(run.problem, pulling_weights(run, np.array([run.steps]))[0]) > 0
    assert SEVEN.points[pulling].tolist() == ON_THE_MARGIN


@pytest.mark.parametrize("reduction", ["mean", "sum"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_an_svc_with_the_c_on_show_has_the_same_margin_and_support_vectors(strategy, reduction):
    data = Recipe("blobs", 80, classes=2, noise=1.0).make()
    settings = SOLVED.replace(strategy=strategy, reduction=reduction, validation_fraction=0.25)
    run = train(data, settings.replace(l2=0.3))
    rows, found = run.problem.training_rows, at_the_end(run)
    svc = SVC(kernel="linear", C=c_times_lambda(run.problem)[0] / 0.3, tol=1e-9)
    svc.fit(data.points[rows], data.labels[rows])
    assert found.narrowest[0] == pytest.approx(1 / np.linalg.norm(svc.coef_), rel=1e-4)
    assert set(np.flatnonzero(found.support[0])) == set(rows[svc.support_])
    assert found.counts[0] == len(svc.support_)


def test_all_pairs_has_the_margins_and_support_vectors_of_a_multiclass_svc():
    data = Recipe("blobs", 90, noise=0.9).make()
    run = train(data, SOLVED.replace(strategy="all_pairs", reduction="sum", l2=2))
    svc = SVC(kernel="linear", C=0.5, tol=1e-9).fit(data.points, data.labels)
    found, widths = at_the_end(run), 1 / np.linalg.norm(svc.coef_, axis=1)
    assert [*found.narrowest, *found.widest] == pytest.approx([min(widths), max(widths)], rel=1e-4)
    assert set(np.flatnonzero(found.support[0])) == set(svc.support_)
    alone = at_the_end(run, classifier=2)
    assert alone.widest[0] == pytest.approx(widths[2], rel=1e-4)
    assert set(data.labels[alone.support[0]]) == {1, 2}


def test_under_the_mean_each_pair_has_a_c_of_its_own():
    data = Dataset(np.arange(12).reshape(6, 2), [0, 1, 1, 2, 2, 2], "abc")
    assert c_times_lambda(Problem(data, Settings("all_pairs"))).tolist() == [1 / 3, 1 / 4, 1 / 5]


def test_jointly_only_classes_that_meet_have_a_margin():
    """In a row, with gaps of 1 and 3. The outer two classes share no boundary."""
    data = Dataset([[x, 0] for x in (-3, 0, 1, 4, 7, 9)], [0, 0, 1, 1, 2, 2], "abc")
    found = at_the_end(train(data, SOLVED.replace(l2=1e-4)))
    assert [*found.narrowest, *found.widest] == pytest.approx([0.5, 1.5], rel=1e-4)
    assert found.support[0].tolist() == [False, True, True, True, True, False]


def test_zero_weights_have_no_margin_and_every_point_is_inside_it():
    found = at_the_end(train(SEVEN, Settings(loss="hinge", steps=0, initial_weights=[[0] * 3] * 2)))
    assert np.isnan(found.narrowest[0]) and found.counts[0] == 7
