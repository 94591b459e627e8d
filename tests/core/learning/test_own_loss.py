import json
import re

import numpy as np
import pytest
from scipy.special import logsumexp, softmax

from core import Dataset, InputError, Project, Recipe, Settings, dump_project, train
from core.analysis.diagnosis import diagnose
from core.learning.losses import LOSSES
from core.learning.own_loss import own_loss
from core.learning.strategies import STRATEGIES
from core.project.links import to_parameters

DATA = Recipe("blobs", size=90, classes=4).make()


def squared(s, y):
    return 0.5 * ((s - y) ** 2).sum(axis=1), s - y


def cross_entropy(s, y):
    return logsumexp(s, axis=1) - (s * y).sum(axis=1), softmax(s, axis=1) - y


def as_function(name):
    def function(s, y):
        losses, slopes = LOSSES[name].joint(s.T, y.T)
        return losses, slopes.T

    return function


def absolute(s, y):
    return np.abs(s - y).sum(axis=1), np.sign(s - y)


def ramp(s, y):
    t = 2 * y - 1
    return np.clip(1 - t * s, 0, 2).sum(axis=1), -t * (np.abs(t * s) < 1)


def guarded_log(s, y):
    p = softmax(s, axis=1)
    return -np.log((p * y).sum(axis=1) + 1e-9), p - y


def single_precision(s, y):
    return cross_entropy(s.astype(np.float32), y.astype(np.float32))


def in_place(s, y):
    s -= y
    y *= 0
    return 0.5 * (s**2).sum(axis=1, keepdims=True), s


def scaled(function, loss_by, derivative_by):
    return lambda s, y: (loss_by * function(s, y)[0], derivative_by * function(s, y)[1])


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("name", LOSSES)
def test_a_function_trains_as_the_same_loss_built_in(name, strategy):
    settings = Settings(strategy, name, steps=15, learning_rate=0.1, validation_fraction=0.2)
    built_in, own = train(DATA, settings), train(DATA, settings.replace(loss=as_function(name)))
    np.testing.assert_allclose(own.weights, built_in.weights, atol=1e-12)
    np.testing.assert_allclose(own.validation_loss, built_in.validation_loss, atol=1e-12)


SOUND = [*map(as_function, LOSSES), ramp, guarded_log, single_precision, in_place]


@pytest.mark.parametrize("function", [*SOUND, absolute])
def test_no_false_alarm_at_kinks_or_from_rounding(function):
    for n_classes in (2, 3, 5, 12, 32):
        assert own_loss(function, n_classes, binary=False).label == function.__name__


@pytest.mark.parametrize("function", SOUND)
def test_the_automatic_rate_learns(function):
    for strategy in ("joint", "all_pairs"):
        run = train(DATA, Settings(strategy, function, steps=60))
        assert run.loss[-1] < run.loss[0] and run.accuracy[-1] > 0.7


@pytest.mark.parametrize("factor", [1e-4, 1e4])
def test_the_automatic_rate_follows_the_size_of_the_loss(factor):
    usual = train(DATA, Settings(loss=cross_entropy, steps=20))
    other = train(DATA, Settings(loss=scaled(cross_entropy, factor, factor), steps=20))
    np.testing.assert_allclose(other.weights, usual.weights, atol=1e-9)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (scaled(squared, 1, -1), "wrong sign"),
        (scaled(as_function("hinge"), 1, -1), "wrong sign"),
        (scaled(squared, 2, 1), "is 0.5 times the slope of its loss. Look for a missing 2"),
        (scaled(squared, 1, 1.05), "is 1.05 times"),
        (scaled(squared, 1 / 4, 1), "a mean over the classes where a sum belongs"),
        (scaled(squared, 1, 0), "does not match"),
        (lambda s, y: (squared(s, y)[0], (s - y) / len(s)), "divided by the number of points"),
        (lambda s, y: scaled(squared, 1 / len(s), 1 / len(s))(s, y), "do not divide by the number"),
        (lambda s, y: (squared(s, y)[0].mean(), s - y), "gave one number. Take no mean"),
        (lambda s, y: ((s - y) ** 2 / 2, s - y), r"gave \(200, 4\). Sum over the classes"),
        (lambda s, y: squared(s, y)[::-1], "losses first"),
        (lambda s, y: (squared(s, y)[0], (s - y).T), "Transpose"),
        (lambda s, y: (squared(s, y)[0], np.zeros((4, 3))), "not in the weights"),
        (lambda s, y: squared(s, y)[0], "two things"),
        (lambda s, y: (-np.log((s * y).sum(axis=1)), -y / s), "loss is NaN at the scores"),
        (lambda s, y: (cross_entropy(s, y)[0], softmax(s, axis=1)), "wrong for the true class"),
        (lambda s, y: (-np.log((softmax(s, axis=0) * y).sum(axis=1)), s), "axis=1"),
        (lambda s, y: s - s.max(axis=1), "raised ValueError: operands could not be broadcast"),
        (lambda s: s, "raised TypeError"),
        (lambda s, y: (*squared(s, y), s), "two things"),
        (lambda s, y: ("high", s), "two arrays of numbers"),
        (lambda s, y: (squared(s, y)[0], s / y), "derivative is infinite at the scores"),
        (lambda s, y: (squared(s, y)[0], (s - y) * y), "right for the true class's score"),
        (scaled(squared, 1, 2), "is 2 times the slope of its loss. Look for a missing 2"),
        (scaled(squared, 1, 1 / 4), "a mean over the classes where a sum belongs"),
    ],
)
def test_a_mistake_is_named(function, words):
    with pytest.raises(InputError, match=words):
        train(DATA, Settings(loss=function))


def test_the_numbers_quoted_for_a_wrong_derivative_are_the_functions_own():
    def wrong_far_out(s, y):
        return squared(s, y)[0], s - y + (s > 2)

    with pytest.raises(InputError) as refusal:
        own_loss(wrong_far_out, 3, binary=False)
    s, y, given, measured = np.array([*map(json.loads, re.findall(r"\[.*?]", str(refusal.value)))])
    assert sorted(y) == [0, 0, 1] and s.max() >= 2
    np.testing.assert_allclose([given, measured], [s - y + (s >= 2), s - y], atol=0.02)


def test_a_refusal_says_when_the_strategy_gave_it_two_classes():
    def for_four(s, y):
        return squared(s[:, [0, 1, 2, 3]], y)

    own_loss(for_four, 4, binary=False)
    with pytest.raises(InputError, match="gives it two classes at a time"):
        own_loss(for_four, 4, binary=True)


def test_the_curvature_is_measured_along_the_true_class_against_another():
    """Scores that move together change no difference, and so show no curvature of this loss."""

    def gap(s, y):
        lead = s[:, :1] - s[:, 1:]
        return 50 * lead[:, 0] ** 2, 100 * lead * [1, -1]

    assert own_loss(gap, 2, binary=False).joint_curvature == pytest.approx(200)


def test_a_function_that_overflows_later_is_blamed():
    def fragile(s, y):
        losses, slopes = cross_entropy(s, y)
        return np.where(np.abs(s).max(axis=1) > 9, np.nan, losses), slopes

    run = train(Recipe("separable").make(), Settings(loss=fragile, steps=2000))
    assert run.diverged and "Your loss function" in run.warning
    found = diagnose(run)
    assert found.message == run.warning
    assert not train(run.data, run.settings.replace(**found.changes)).diverged


def wide_hinge(stops_at):
    """Its margin is 10, and its derivative is right if that stops at 10."""

    def function(s, y):
        t = 2 * y - 1
        return np.maximum(0, 10 - t * s).sum(axis=1), -t * (t * s < stops_at)

    return function


def huber(clips_at):
    """Its delta is 5, and its derivative is right if that is clipped at 5."""

    def function(s, y):
        error = np.abs(s - y)
        losses = np.where(error < 5, error**2 / 2, 5 * (error - 2.5))
        return losses.sum(axis=1), np.clip(s - y, -clips_at, clips_at)

    return function


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_derivative_is_checked_at_the_scores_that_the_run_reaches(strategy):
    settings = Settings(strategy, wide_hinge(10), steps=60)
    assert train(DATA, settings).warning is None
    with pytest.raises(InputError, match="right at small scores, but not at those that this run"):
        train(DATA, settings.replace(loss=wide_hinge(np.inf)))


def test_one_far_point_among_many_is_enough_to_show_a_wrong_derivative():
    many = Recipe("blobs", size=2000).make()
    data = Dataset([*many.points, [300, 300]], [*many.labels, 0], many.class_names)
    start = [[0, 0.1, 0], [0, 0, 0], [0, 0, 0]]
    settings = Settings(standardize=False, initial_weights=start, learning_rate=1e-4, steps=20)
    train(data, settings.replace(loss=huber(5)))
    with pytest.raises(InputError, match="this run reached"):
        train(data, settings.replace(loss=huber(np.inf)))


def naive_softmax(s, y):
    p = np.exp(s) / np.exp(s).sum(axis=1, keepdims=True)
    return -np.log((p * y).sum(axis=1)), p - y


def single_hinge(s, y):
    return wide_hinge(10)(s.astype(np.float32), y.astype(np.float32))


@pytest.mark.parametrize("function", [*SOUND, absolute, naive_softmax, single_hinge, huber(5)])
@pytest.mark.parametrize("strategy", ["joint", "all_pairs"])
def test_no_false_alarm_at_ties_or_at_huge_scores(function, strategy):
    start = np.zeros((4 if strategy == "joint" else 6, 3))
    for rate in (1, 30, 1e3, 1e9):
        settings = Settings(strategy, function, 20, learning_rate=rate, initial_weights=start)
        assert train(DATA, settings).weights[1:].any() or function is naive_softmax


def test_only_a_softmax_has_probabilities():
    run = train(DATA, Settings(loss=cross_entropy, steps=5))
    np.testing.assert_allclose(run.probabilities([[1, 2]]), softmax(run.scores([[1, 2]]), axis=1))
    with pytest.raises(InputError, match="this run is joint/squared"):
        train(DATA, Settings(loss=squared, steps=5)).probabilities([[1, 2]])


@pytest.mark.parametrize("save", [dump_project, to_parameters])
def test_a_function_cannot_be_saved(save):
    with pytest.raises(InputError, match="A loss that is a Python function"):
        save(Project(settings=Settings(loss=squared)))
