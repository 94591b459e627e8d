"""Which columns a model relies on, and when it needs more of them."""

from itertools import product

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from core import Dataset, Recipe, Settings, replay, train
from core.analysis import importance
from core.analysis.diagnosis import diagnose
from core.learning.strategies import STRATEGIES

WINE, DIGITS = Recipe("wine").make("all"), Recipe("digits").make("all")
RANDOM = np.random.RandomState(0)


def named(points, names=None):
    return Dataset(points, np.arange(len(points)) % 2, "ab", names)


def test_a_standardised_weight_is_the_scores_change_for_one_standard_deviation():
    run = train(WINE, Settings("all_pairs", steps=10))
    start = WINE.points[0]
    change = run.scores(start + np.diag(WINE.points.std(axis=0))) - run.scores([start])
    np.testing.assert_allclose(importance.standardised_weights(run)[-1], change.T, atol=1e-12)
    raw = replay(WINE, [run.coefficients()])
    np.testing.assert_allclose(importance.standardised_weights(raw)[0], change.T, atol=1e-12)


def test_l1_switches_columns_off_and_the_zeros_stay_zeros():
    run = train(WINE, Settings(l1=0.05))
    zeros = importance.standardised_weights(run)[-1] == 0
    np.testing.assert_array_equal(zeros, run.weights[-1, :, 1:] == 0)
    assert zeros.all(axis=0).any()


def test_terms_are_named_in_the_datas_words():
    data = named(RANDOM.normal(size=(9, 3)), ["a b", "x1", "c"])
    run = train(data, Settings(degree=2, steps=0, terms_off=("x2", "x2^2", "x2 x3", "x3^2")))
    assert importance.term_names(run) == ("a b", "c", "a b²", "a b × x1", "a b × c")


@pytest.mark.parametrize(
    "options",
    [{"degree": 2}, {"standardize": False}, *({"strategy": name} for name in STRATEGIES)],
)
def test_pushes_add_up_to_the_winners_score_less_that_at_the_mean_point(options):
    run = train(WINE, Settings(steps=4, validation_fraction=0.2, **options))
    mean = WINE.points[run.problem.training_rows].mean(axis=0)
    for row, step in product((0, 100, 170), (0, 4)):
        (winner,) = run.predict(WINE.points[row], step)
        lead = np.subtract(*run.scores([WINE.points[row], mean], step))
        expected = run.problem.code[winner] @ lead if run.problem.strategy.votes else lead[winner]
        assert importance.pushes(run, run.data.points[row])[step].sum() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("data", "side"),
    [
        (DIGITS, 8),
        (named(DIGITS.points), 8),
        (named(DIGITS.points[:9], [f"pixel{i + 1}" for i in range(64)]), 8),
        (named(np.zeros((2, 9)), [f"{r}x{c}" for r in (1, 2, 3) for c in (1, 2, 3)]), 3),
        (DIGITS.with_columns(range(16)), None),
        (DIGITS.with_columns(range(63, -1, -1)), None),
        (Recipe("iris").make("all"), None),
        (WINE.with_columns(range(9)), None),
        (named(load_breast_cancer().data[:, :16]), None),
        (named(RANDOM.normal(size=(200, 64))), None),
        (named(RANDOM.normal(size=(200, 64)).cumsum(axis=1)), None),
        (named(RANDOM.normal(size=(200, 64)) + RANDOM.normal(size=(200, 1))), None),
    ],
)
def test_only_pixels_in_order_are_an_image(data, side):
    assert importance.image_side(data) == side


def test_each_digits_weights_look_most_like_that_digit():
    run = train(DIGITS, Settings(steps=50, terms_off=("x10",)))
    images = importance.weight_images(run)
    assert images.shape == (51, 10, 8, 8)
    assert not images[:, :, 1, 1].any()
    means = [DIGITS.points[DIGITS.labels == k].mean(axis=0) for k in range(10)]
    likeness = np.corrcoef(images[-1].reshape(10, 64), means - np.mean(means, axis=0))[:10, 10:]
    assert likeness.argmax(axis=1).tolist() == list(range(10))
    assert likeness.diagonal().min() > 0.6


def test_digits_on_two_pixels_are_offered_all_columns():
    run = train(Recipe("digits").make(), Settings(optimizer="automatic", validation_fraction=0.2))
    found = diagnose(run, lambda: DIGITS)
    assert (found.kind, found.button, found.changes) == (
        "too_few_columns",
        "Use all 64 columns",
        {},
    )


def test_columns_are_not_offered_where_they_would_not_help_nor_read_for_a_good_run():
    rings = Recipe("rings").make()
    noisy = named(np.column_stack([rings.points, RANDOM.normal(size=(300, 60))]))
    noisy = Dataset(noisy.points, rings.labels, rings.class_names)
    assert diagnose(train(rings), lambda: noisy).kind == "too_straight"
    assert diagnose(train(Recipe("iris").make()), pytest.fail) is None


@pytest.mark.parametrize(
    ("name", "more", "button"),
    [
        ("spirals", 0, "Use degree 3"),
        ("spirals", 1, None),
        ("rings", 1, "Use degree 2"),
        ("rings", 42, None),
    ],
)
def test_wide_data_is_offered_no_degree_that_it_cannot_have(name, more, button):
    data = Recipe(name).make()
    points = np.column_stack([data.points, np.zeros((300, more))])
    found = diagnose(train(Dataset(points, data.labels, data.class_names)))
    assert (found and found.button) == button
