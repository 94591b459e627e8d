"""The worked examples of docs/math.md, and derivatives against finite differences."""

from dataclasses import replace

import numpy as np
import pytest

from core import Dataset, Recipe, Settings, train
from core.learning import blocks
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES

W = [[2, 4, -7], [9, -3, 2], [4, 5, 2], [2, -7, 1]]


def one_step(point, true_class, loss, rate=1.0, start=W):
    settings = Settings(
        loss=loss, steps=1, learning_rate=rate, standardize=False, initial_weights=start
    )
    return train(Dataset([point], [true_class - 1], "1234"), settings)


def joint(loss, scores, true_class):
    s = np.array(scores, dtype=float)[:, None]
    value, slope = LOSSES[loss].joint(s, np.eye(len(s))[:, [true_class - 1]])
    return value[0], slope[:, 0]


def test_scores_and_losses_of_the_first_example():
    run = one_step((7, 4), 4, "quadratic")
    assert (run.weights[0] @ [1, 7, 4]).tolist() == [2, -4, 47, -43]
    assert run.predict([[7, 4]], step=0).tolist() == [2]
    assert run.loss[0] == 2082.5
    assert one_step((7, 4), 4, "perceptron").loss[0] == 90


def test_perceptron_leaves_a_correct_point_alone():
    value, slope = joint("perceptron", [20, 40, 17, -43], 2)
    assert value == 0
    assert not slope.any()


def test_quadratic_overshoots():
    run = one_step((3, 2), 2, "quadratic")
    assert (run.weights[0] @ [1, 3, 2]).tolist() == [0, 4, 23, -17]
    assert run.weights[1].tolist() == [[2, 4, -7], [6, -12, -4], [-19, -64, -44], [19, 44, 35]]
    assert (run.weights[1] @ [1, 3, 2]).tolist() == [0, -38, -299, 221]


def test_perceptron_update():
    after = one_step((3, 2), 4, "perceptron").weights[1]
    assert after.tolist() == [[2, 4, -7], [9, -3, 2], [3, 2, 0], [3, -4, 3]]
    assert (after @ [1, 3, 2]).tolist() == [0, 4, 9, -3]


def test_softmax_update():
    run = one_step((3, 2), 4, "softmax", rate=0.1)
    assert run.loss[0] == pytest.approx(40.0000000057, abs=5e-11)
    np.testing.assert_allclose(run.weights[1, 2:], [[3.9, 4.7, 1.8], [2.1, -6.7, 1.2]], atol=1e-8)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([-3, 2, 1], [0.0049, 0.7275, 0.2676]), ([2, -1, 5, -3], [0.0473, 0.0024, 0.95, 0.0003])],
)
def test_softmax_probabilities(scores, expected):
    _, slope = joint("softmax", scores, 1)
    np.testing.assert_allclose(slope + np.eye(len(scores))[0], expected, atol=5e-5)


def test_hinge_adds_all_violators_and_crammer_singer_takes_the_worst():
    value, slope = joint("hinge", [0, 4, 23, -17], 1)
    assert (value, slope.tolist()) == (29, [-2, 1, 1, 0])
    value, slope = joint("crammer_singer", [0, 4, 23, -17], 1)
    assert (value, slope.tolist()) == (24, [-1, 0, 1, 0])


def test_a_perceptron_tie_is_a_mistake():
    assert joint("perceptron", [0, 0, 0], 1)[1].tolist() == [-1, 1, 0]
    assert LOSSES["perceptron"].binary(np.zeros(1))[1].tolist() == [-1]


def test_softmax_is_not_clipped_at_extreme_scores():
    assert joint("softmax", [5000, -5000], 2)[0] == 10000
    value, slope = LOSSES["softmax"].binary(np.array([-1e6, 0, 50]))
    np.testing.assert_allclose(value, [1e6, np.log(2), np.exp(-50)])
    np.testing.assert_allclose(slope, [-1, -0.5, -np.exp(-50)])


@pytest.mark.parametrize("name", ["softmax", "quadratic"])
def test_a_smooth_loss_states_its_greatest_curvature(name):
    loss, nudge, y = LOSSES[name], 1e-6 * np.eye(2), np.eye(2)[:, [0, 0]]
    hessian = (loss.joint(nudge, y)[1] - loss.joint(-nudge, y)[1]) / 2e-6
    assert np.linalg.eigvalsh(hessian).max() == pytest.approx(loss.joint_curvature)
    margins = np.linspace(-3, 3, 601)
    bends = np.gradient(loss.binary(margins)[1], margins)
    assert bends.max() == pytest.approx(loss.binary_curvature, rel=1e-4)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_blocks_change_no_result(strategy, monkeypatch):
    data = Recipe("imbalanced", size=100, classes=5).make()
    settings = Settings(strategy=strategy, steps=5, validation_fraction=0.3)
    whole = train(data, settings)
    monkeypatch.setattr(blocks, "SCORES", 30)
    monkeypatch.setattr(blocks.slices, "__defaults__", (30,))
    split = train(data, settings)
    for name in ("weights", "loss", "accuracy", "validation_loss"):
        np.testing.assert_allclose(getattr(split, name), getattr(whole, name))


@pytest.mark.parametrize("reduction", ["mean", "sum"])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_step_follows_the_finite_difference_gradient_of_the_reported_loss(
    strategy, loss, reduction
):
    random = np.random.default_rng(0)
    data = Dataset(
        random.normal(size=(40, 2)), random.choice(4, 40, p=[0.4, 0.3, 0.2, 0.1]), "abcd"
    )
    settings = Settings(strategy=strategy, loss=loss, reduction=reduction, degree=2, l2=0.3)
    start = random.normal(size=Problem(data, settings).shape)

    def objective(weights):
        run = train(data, settings.replace(steps=0, initial_weights=weights, learning_rate=1))
        return run.loss[0] if strategy == "joint" else run.classifier_loss[0].sum()

    nudges = 1e-6 * np.eye(start.size).reshape(-1, *start.shape)
    numeric = [(objective(start + nudge) - objective(start - nudge)) / 2e-6 for nudge in nudges]
    run = train(data, settings.replace(steps=1, learning_rate=1, initial_weights=start))
    np.testing.assert_allclose((start - run.weights[1]).ravel(), numeric, rtol=1e-5, atol=1e-6)


def weighted_joint_objective(loss, class_weights):
    """Over four classes, of which the third has no points."""
    random = np.random.default_rng(0)
    data = Dataset(random.normal(size=(40, 2)), random.choice([0, 1, 3], 40), "abcd")
    objective = Problem(data, Settings(loss=loss, degree=2)).objective()
    return replace(objective, class_weights=class_weights), random.normal(size=(4, 6))


@pytest.mark.parametrize("block", [blocks.SCORES, 30])
@pytest.mark.parametrize("loss", LOSSES)
def test_the_joint_term_gives_each_point_the_weight_of_its_class(loss, block, monkeypatch):
    monkeypatch.setattr(blocks.slices, "__defaults__", (block,))
    by_class = np.array([0.5, 3, 7, 1.25])
    objective, start = weighted_joint_objective(loss, np.outer(by_class, np.ones(4)))

    def weighted_mean(weights):
        targets = np.eye(4)[:, objective.labels]
        losses, _ = LOSSES[loss].joint(weights @ objective.features, targets)
        return (by_class[objective.labels] * losses).mean()

    nudges = 1e-6 * np.eye(start.size).reshape(-1, *start.shape)
    numeric = [
        (weighted_mean(start + each) - weighted_mean(start - each)) / 2e-6 for each in nudges
    ]
    value, gradient = objective(start)
    np.testing.assert_allclose(value, [weighted_mean(start)])
    np.testing.assert_allclose(gradient.ravel(), numeric, rtol=1e-5, atol=1e-6)
    values, _ = objective(np.stack([start, 2 * start]))
    np.testing.assert_allclose(values, [[weighted_mean(start)], [weighted_mean(2 * start)]])


def test_the_joint_term_refuses_weights_that_differ_by_classifier():
    objective, start = weighted_joint_objective("softmax", np.diag([1.0, 2, 3, 4]))
    with pytest.raises(ValueError, match="each class needs one weight"):
        objective(start)
