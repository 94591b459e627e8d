"""Balanced class weights, under every strategy and loss, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_sample_weight

from core import Dataset, InputError, Recipe, Settings, train
from core.analysis.arithmetic import StepArithmetic
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.learning.solvers.minimum import minimum
from core.learning.strategies import STRATEGIES
from core.project.exports import python_script

DATA = Recipe("imbalanced", size=120, noise=1).make()
X, Y = (DATA.points - DATA.points.mean(axis=0)) / DATA.points.std(axis=0), DATA.labels
WEIGHTS = compute_sample_weight("balanced", Y)
BALANCED = Settings(class_weights="balanced", reduction="sum", l2=2.0, optimizer="whitened")


def fitted(loss, points, targets, weights):
    model = {
        "softmax": LogisticRegression(C=0.5, tol=1e-10),
        "quadratic": Ridge(alpha=2.0),
        "hinge": SVC(kernel="linear", C=0.5, tol=1e-9),
    }[loss].fit(points, targets, sample_weight=weights)
    return np.column_stack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_)])


@pytest.mark.parametrize("loss", ["softmax", "quadratic"])
def test_descent_and_the_solver_reach_the_joint_minimum(loss):
    run = train(DATA, BALANCED.replace(loss=loss, steps=1500))
    expected = fitted(loss, X, Y if loss == "softmax" else np.eye(3)[Y], WEIGHTS)
    for found in (run.weights[-1], minimum(run.problem)[0]):
        assert_allclose(found[:, 1:], expected[:, 1:], atol=1e-4)
        assert_allclose(np.diff(found[:, 0]), np.diff(expected[:, 0]), atol=1e-4)


@pytest.mark.parametrize("loss", ["softmax", "quadratic", "hinge"])
@pytest.mark.parametrize("strategy", ["one_vs_all", "all_pairs", "hierarchical"])
def test_each_binary_classifier_sees_its_points_with_their_class_weights(strategy, loss):
    problem = Problem(DATA, BALANCED.replace(strategy=strategy, loss=loss))
    for found, t in zip(minimum(problem)[0], problem.code[Y].T, strict=True):
        seen = t != 0
        assert_allclose(found, fitted(loss, X[seen], t[seen], WEIGHTS[seen])[0], atol=2e-3)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_it_is_the_same_as_repeating_the_rarer_classes(strategy, loss):
    """With 2, 4 and 8 points, the classes are even once they come 4 times, twice and once."""
    labels = np.repeat([0, 1, 2], [2, 4, 8])
    points = np.random.default_rng(0).normal(size=(14, 2)) + labels[:, None]
    rows = np.repeat(np.arange(14), np.array([4, 2, 1])[labels])
    start = np.random.default_rng(1).normal(size=(2 if strategy == "hierarchical" else 3, 3))
    alike = Settings(strategy, loss, standardize=False, balance=False, tree=((0, 1), 2))
    weighted = Problem(Dataset(points, labels, "abc"), alike.replace(class_weights="balanced"))
    repeated = Problem(Dataset(points[rows], labels[rows], "abc"), alike)
    (losses, gradient), (expected, slopes) = (
        weighted.objective()(start),
        repeated.objective()(start),
    )
    # A mean divides by the points that a classifier sees, whatever their weights.
    scale = (weighted.objective().seen / 14) / (repeated.objective().seen / 24)
    assert_allclose(losses * scale[: len(losses)], expected)
    assert_allclose(gradient * scale[:, None], slopes, atol=1e-12)


def test_the_weights_come_from_the_training_points_and_skip_an_empty_class():
    data = Dataset(DATA.points, Y, "abcd")
    problem = Problem(data, BALANCED.replace(validation_fraction=0.4))
    labels = Y[problem.training_rows]
    assert_allclose(problem.class_weights[labels, 0], compute_sample_weight("balanced", labels))


@pytest.mark.parametrize("batch_size", [None, 4])
@pytest.mark.parametrize("optimizer", ["plain", "whitened", "momentum", "adam"])
def test_automatic_rates_allow_for_a_heavy_class_far_away(optimizer, batch_size):
    points = np.vstack([np.random.default_rng(0).normal(size=(200, 2)), [[30, 30], [31, 28]]])
    data = Dataset(points, np.repeat([0, 1], [200, 2]), "ab")
    settings = Settings(loss="quadratic", optimizer=optimizer, batch_size=batch_size)
    run = train(data, settings.replace(class_weights="balanced"))
    assert run.warning is None and run.loss[-1] < run.loss[0]


def test_ones_own_loss_is_weighted_too():
    def squared(scores, targets):
        return 0.5 * ((scores - targets) ** 2).sum(axis=1), scores - targets

    run = train(DATA, BALANCED.replace(loss=squared))
    assert_allclose(run.weights[-1], fitted("quadratic", X, np.eye(3)[Y], WEIGHTS), atol=1e-6)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_steps_arithmetic_adds_up(strategy):
    run = train(DATA, Settings(strategy, class_weights="balanced", batch_size=16, steps=2))
    step = StepArithmetic(run, 2)
    shares = sum(step.point(row).contribution for row in step.batch)
    assert_allclose(run.weights[1] - step.rate * shares, run.weights[2])


def test_an_exported_script_trains_the_same_run():
    run, found = train(DATA, BALANCED.replace(steps=5)), {}
    exec(python_script(run, None, 5), found)
    assert_allclose(found["run"].weights, run.weights)


def test_other_class_weights_are_refused():
    with pytest.raises(InputError, match="“equal”: it should be one of balanced"):
        Settings(class_weights="equal")
