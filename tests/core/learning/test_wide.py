"""Training on more than two columns."""

import tracemalloc
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures, StandardScaler, scale

from core import Dataset, InputError, Recipe, Settings, replay, train
from core.learning.lanczos import largest_eigenpairs
from core.learning.losses import LOSSES
from core.learning.moments import largest_moments, second_moments
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.project.project import usable_settings

WINE, DIGITS = Recipe("wine").make("all"), Recipe("digits").make("all")


@pytest.mark.parametrize(("strategy", "degree"), list(product(STRATEGIES, (1, 2))))
def test_every_loss_optimiser_and_penalty_learns_the_wines(strategy, degree):
    choices = [{"loss": loss} for loss in LOSSES] + [{"optimizer": name} for name in OPTIMIZERS]
    choices += [{"l2": 0.01}, {"l1": 0.01}, {"l1": 0.01, "optimizer": "whitened", "steps": 20}]
    for choice in choices:
        run = train(WINE, Settings(strategy, degree=degree, steps=100).replace(**choice))
        assert run.accuracy[-1] > 0.95, choice


def test_degree_two_has_scikit_learns_terms():
    features = Problem(WINE, Settings(degree=2)).features
    theirs = PolynomialFeatures(2).fit(WINE.points)
    assert features.names == tuple(theirs.get_feature_names_out([f"x{i}" for i in range(1, 14)]))
    np.testing.assert_allclose(features(WINE.points).T, theirs.transform(scale(WINE.points)))


@pytest.mark.parametrize(
    ("data", "choice", "reason"),
    [
        (WINE, {"degree": 3}, "Degree 3 needs two columns, and this data has 13"),
        (WINE, {"basis": "radial"}, "“Gaussian bumps” needs two columns"),
        (DIGITS, {"degree": 2}, "2,144 terms of 64 columns, and the limit is 1,000"),
    ],
)
def test_other_bases_are_refused_and_the_app_falls_back_to_straight_ones(data, choice, reason):
    with pytest.raises(InputError, match=reason):
        train(data, Settings(**choice))
    usable, note = usable_settings(data, Settings(loss="hinge", **choice))
    assert usable == Settings(loss="hinge")
    assert reason in note


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_constant_column_sways_nothing_even_where_new_rows_differ_in_it(optimizer):
    run = train(DIGITS, Settings(steps=20, optimizer=optimizer, l2=0.001))
    constant = np.ptp(DIGITS.points, axis=0) == 0
    assert constant.sum() == 3
    np.testing.assert_allclose(
        run.scores(DIGITS.points + 255 * constant), run.scores(DIGITS.points)
    )


def test_a_run_reads_a_frame_by_name_and_names_what_is_missing():
    run, frame = train(WINE, Settings(steps=20)), WINE.to_frame()
    backward = frame[frame.columns[::-1]]
    for method in (run.predict, run.scores, run.probabilities):
        np.testing.assert_array_equal(method(backward), method(WINE.points))
    with pytest.raises(InputError, match="include “proline”, which the frame's columns lack"):
        run.predict(frame.drop(columns="proline"))
    with pytest.raises(InputError, match=r"shape \(n, 13\), not \(1, 2\)"):
        run.predict([[1, 2]])


def test_coefficients_give_the_scores_and_can_be_replayed():
    run = train(WINE, Settings(steps=5, terms_off=("x11",)))
    W = run.coefficients()
    assert W.shape == (3, 14)
    assert not W[:, 11].any()
    np.testing.assert_allclose(W[:, 0] + WINE.points @ W[:, 1:].T, run.scores(WINE.points))
    np.testing.assert_allclose(replay(WINE, map(run.coefficients, range(6))).loss, run.loss)
    with pytest.raises(InputError, match=r"\(3, 14\) matrices.*Put the biases in front"):
        replay(WINE, [W[:, 1:]])


def test_a_basis_function_is_given_every_column():
    data = Dataset.from_arrays([[0, 0, -2], [0, 0, 0], [0, 0, 2]], ["far", "near", "far"])
    assert train(data, Settings(basis=np.abs)).accuracy[-1] == 1


def logistic():
    return LogisticRegression(C=1 / 30, solver="newton-cholesky", tol=1e-10)


@pytest.mark.parametrize("data", [WINE, DIGITS], ids=["wine", "digits"])
@pytest.mark.parametrize(
    ("choice", "model"),
    [
        ({}, logistic()),
        ({"loss": "quadratic"}, RidgeClassifier(alpha=30)),
        ({"strategy": "one_vs_all"}, OneVsRestClassifier(logistic())),
        ({"strategy": "all_pairs"}, OneVsOneClassifier(logistic())),
    ],
    ids=["softmax", "least squares", "one-vs-all", "all-pairs"],
)
def test_converged_predictions_are_scikit_learns(data, choice, model):
    alike = {"reduction": "sum", "balance": False, "l2": 30, "confidence": "score"}
    run = train(data, Settings(optimizer="momentum", steps=600, **alike, **choice))
    # Blends of two rows lie near the boundaries, where a small difference would show.
    blends = (data.points + np.random.RandomState(0).permutation(data.points)) / 2
    places, scaler = np.vstack([data.points, blends]), StandardScaler().fit(data.points)
    model.fit(scaler.transform(data.points), data.labels)
    np.testing.assert_array_equal(run.predict(places), model.predict(scaler.transform(places)))


def noise(rows, columns, classes):
    points = np.random.RandomState(0).normal(size=(rows, columns))
    return Dataset.from_arrays(points, np.arange(rows) % classes)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("data", [DIGITS, noise(400, 150, 3), noise(2, 150, 2)])
def test_the_estimate_behind_the_automatic_rate_is_within_one_percent(strategy, data):
    objective = Problem(data, Settings(strategy)).objective()
    exact = np.linalg.eigvalsh(second_moments(objective, objective.point_weights))[:, -1]
    shares = largest_moments(objective, objective.point_weights) / exact
    assert 0.99 < shares.min() <= shares.max() < 1 + 1e-9


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_memory_follows_the_table_and_not_the_square_of_its_columns(strategy):
    data, reports = noise(1000, 1000, 5), []
    tracemalloc.start()
    run = train(data, Settings(strategy, steps=5), reports.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert data.points.nbytes < run.nbytes < peak < 5.5 * data.points.nbytes
    assert (np.diff(run.loss) < 0).all()
    assert reports == sorted(reports)
    assert len(reports) > 5


@pytest.mark.parametrize(
    ("shape", "choice", "cause"),
    [
        ((9000, 43, 2), {"degree": 2}, "stratified sample of 8,088 points"),
        ((40, 1000, 11), {"optimizer": "whitened"}, "too many for whitened descent"),
        ((40, 1000, 32), {"strategy": "all_pairs"}, "Use at most 12 steps"),
    ],
)
def test_a_run_past_the_limits_is_refused_before_any_work(shape, choice, cause, monkeypatch):
    monkeypatch.delattr(Problem, "objective")
    with pytest.raises(InputError, match=cause):
        train(noise(*shape), Settings(**choice))


def test_lanczos_finds_the_largest_eigenvalue_and_its_vector():
    factors = np.random.default_rng(0).normal(size=(3, 60, 60)) / np.arange(1, 61)
    matrices = factors @ factors.swapaxes(1, 2)
    values, vectors = largest_eigenpairs(lambda V: (V[:, None] @ matrices)[:, 0], 3, 60)
    exact_values, exact_vectors = np.linalg.eigh(matrices)
    np.testing.assert_allclose(values, exact_values[:, -1])
    np.testing.assert_allclose(np.abs((vectors * exact_vectors[..., -1]).sum(axis=1)), 1)
