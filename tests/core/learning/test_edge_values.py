"""Exact values at kinks, ties and empty sides, and of the parts that training only uses."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

from core import Dataset, InputError, Recipe, Settings, replay, train
from core.learning.losses import LOSSES
from core.learning.objective import balanced_weights
from core.learning.own_loss import own_loss
from core.learning.penalties import l1_shrink_whitened
from core.learning.problem import Problem
from core.learning.solvers.minimum import minimum
from core.learning.solvers.newton import newton
from core.learning.solvers.reduced import BINARY_AXES, Reduced
from core.learning.strategies import all_pairs, columns_against
from core.learning.trees import as_tree, default_tree, regroup


@pytest.mark.parametrize(
    ("name", "losses", "slopes"),
    [
        ("quadratic", [4.5, 0.5, 0.125, 0, 2], [-3, -1, -0.5, 0, 2]),
        ("perceptron", [2, 0, 0, 0, 0], [-1, -1, 0, 0, 0]),
        ("hinge", [3, 1, 0.5, 0, 0], [-1, -1, -1, 0, 0]),
        ("crammer_singer", [3, 1, 0.5, 0, 0], [-1, -1, -1, 0, 0]),
    ],
)
def test_a_loss_has_these_values_on_and_around_its_kink(name, losses, slopes):
    margins = np.array([-2, 0, 0.5, 1, 3])
    assert [part.tolist() for part in LOSSES[name].binary(margins)] == [losses, slopes]
    joint = LOSSES[name].joint(np.array([margins, 0 * margins]), np.eye(2)[:, [0] * 5])
    assert [joint[0].tolist(), joint[1][0].tolist()] == [losses, slopes]


@pytest.mark.parametrize(
    ("counts", "weights"),
    [([1, 3], [2, 2 / 3]), ([3, 1], [2 / 3, 2]), ([0, 4], [1, 1]), ([4, 0], [1, 1])],
)
def test_balancing_evens_two_sides_and_leaves_a_lone_one(counts, weights):
    code = np.array([[1.0], [-1], [0]])
    assert_allclose(balanced_weights(code, np.array([*counts, 7]))[:, 0], [*weights, 0])


def test_a_score_of_zero_is_against_nobody():
    assert columns_against(all_pairs(3, 0), np.array([[0.0], [1], [-1]])).T.tolist() == [[0, 1, 1]]


@pytest.mark.parametrize("seed", range(8))
def test_the_whitened_l1_step_is_a_general_solvers_minimum(seed):
    random = np.random.default_rng(seed)
    h = random.normal(size=(4, 6))
    M, w, start = h @ h.T, random.normal(size=4), random.normal(size=4) * [1, 0, 1, 0]

    def cost(parts):  # v is the difference of two parts that are never negative.
        v = parts[:4] - parts[4:]
        return (v - w) @ M @ (v - w) / 2 + 1.5 * (parts[1:4].sum() + parts[5:].sum())

    parts = minimize(cost, np.zeros(8), method="SLSQP", bounds=[(0, None)] * 8, tol=1e-14).x
    found, expected = (
        l1_shrink_whitened(w[None], 1.5, M[None], start[None])[0],
        parts[:4] - parts[4:],
    )
    assert_allclose(found, expected, atol=1e-5)
    assert ((found == 0) == (np.abs(expected) < 1e-5)).all()


def test_newtons_method_comes_back_from_a_start_where_full_steps_overshoot():
    h, y = np.array([[1.0, 1], [1, -1]]), np.eye(2)
    problem = Reduced(LOSSES["softmax"], BINARY_AXES, h, y, np.ones(2), l2=0.5)
    assert problem.cost(np.array([[0.0, 2]])) == pytest.approx(2 * np.log1p(np.exp(-2)) + 1)
    V, converged = newton(problem, np.array([[12.0, -5]]), lambda: None)
    # At the minimum the bias is 0, and the slope 2 / (1 + exp(w)) equals lambda w.
    assert converged
    assert_allclose([V[0, 0], 2 / (1 + np.exp(V[0, 1]))], [0, 0.5 * V[0, 1]], atol=1e-5)


@pytest.mark.parametrize("strategy", ["joint", "all_pairs"])
def test_at_the_minimum_a_class_with_no_points_loses_everywhere(strategy):
    blobs = Recipe("blobs", size=30, classes=2).make()
    problem = Problem(Dataset(blobs.points, blobs.labels, "abc"), Settings(strategy, l2=0.1))
    weights, _ = minimum(problem)
    if strategy == "joint":
        without = minimum(Problem(blobs, problem.settings))[0]
        assert_allclose(weights, [*without, [-50, 0, 0]], atol=1e-6)
    else:
        assert weights[1:].tolist() == [[1, 0, 0], [1, 0, 0]]


def test_trees_are_read_grown_and_regrouped_on_either_side():
    assert as_tree([[0, np.int64(3)], (2, 1)]) == ((0, 3), (2, 1))
    # The lone point at 4 is nearer to the mean at 0 than to the mean at 10, however many are there.
    points = np.array([[0.0, 0], [4, 0], *[[10, 0]] * 9])
    assert default_tree(points, np.array([0, 1, *[2] * 9]), 3) == ((0, 1), 2)
    points = np.array([*[[0.0, 0]] * 9, [4, 0], [10, 0]])
    assert default_tree(points, np.array([*[0] * 9, 1, 2]), 3) == ((0, 1), 2)
    assert regroup(((0, (1, 2)), 3), 1, [0, 1]) == (((0, 1), 2), 3)
    assert regroup(((0, (1, 2)), 3), 2, [2]) == ((0, (2, 1)), 3)


def squared(s, y):
    return 1.5 * ((s - y) ** 2).sum(axis=1), 3 * (s - y)


def perceptron(s, y):
    losses, slopes = LOSSES["perceptron"].joint(s.T, y.T)
    return losses, slopes.T


def test_a_functions_curvature_and_scaling_are_measured():
    def gentle(s, y):  # Its slopes stay below 6, so its curvature of 3 is what counts.
        return squared(s, 0 * y)

    loss = own_loss(gentle, 3, binary=False)
    assert (loss.joint_curvature, loss.scale_free) == (pytest.approx(3), False)
    assert (loss.joint_rate_factor, loss.binary_rate_factor) == (0.5, 0.5)
    assert own_loss(perceptron, 3, binary=False).scale_free
    straight = own_loss(lambda s, y: (-5 * (s * y).sum(axis=1), -5 * y), 3, binary=False)
    assert straight.joint_curvature == 2.5  # With no curvature, half of its slope.


def test_a_binary_strategy_asks_a_function_for_two_classes_only():
    def two_only(s, y):
        return squared(s.reshape(len(s), 2), y)

    assert train(Recipe(size=30).make(), Settings("one_vs_all", two_only, steps=2)).steps == 2


def test_a_replay_has_as_many_steps_as_it_was_given_and_no_others():
    run = replay(Recipe(size=30).make(), [np.eye(3), 2 * np.eye(3)])
    assert (run.settings.steps, len(run.rates)) == (1, 1)
    assert run.coefficients(-2).tolist() == np.eye(3).tolist()
    with pytest.raises(InputError, match="no step -3"):
        run.coefficients(-3)
