"""What a run records of each step."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn.metrics import log_loss

from core import Dataset, Recipe, Settings, replay, train

BLOBS = Recipe("blobs", size=3000).make()
SERIES = ("weights", "loss", "accuracy", "validation_loss", "validation_accuracy")


@pytest.mark.parametrize("reduction", ["mean", "sum"])
def test_both_losses_of_a_long_run_on_batches_are_scikit_learns_on_one_scale(reduction):
    run = train(
        BLOBS, Settings(steps=400, batch_size=50, validation_fraction=0.2, reduction=reduction)
    )
    problem, steps = run.problem, [0, 199, 400]
    scale = len(problem.training_rows) if reduction == "sum" else 1
    for loss, rows in (
        (run.loss, problem.training_rows),
        (run.validation_loss, problem.validation_rows),
    ):
        shares = [softmax(run.scores(BLOBS.points[rows], step), axis=1) for step in steps]
        assert_allclose(loss[steps], [scale * log_loss(BLOBS.labels[rows], p) for p in shares])


@pytest.mark.parametrize("far_side", ["training_rows", "validation_rows"])
def test_a_run_ends_before_either_loss_overflows(far_side):
    settings = Settings(
        loss="quadratic", learning_rate=30, validation_fraction=0.2, standardize=False
    )
    data = Recipe("blobs").make()
    points = data.points.copy()
    points[getattr(train(data, settings).problem, far_side)[0]] = 1e9
    run = train(Dataset(points, data.labels, data.class_names), settings)
    assert run.diverged and len(run.rates) == len(run.batches) == run.steps
    for name in SERIES:
        assert len(getattr(run, name)) == run.steps + 1 and np.isfinite(getattr(run, name)).all()


def test_a_loss_that_overflows_after_the_first_matrix_leaves_that_alone():
    run = replay(BLOBS, [np.zeros((3, 3)), np.full((3, 3), np.nan), np.zeros((3, 3))])
    assert (run.steps, run.loss.tolist()) == (0, [pytest.approx(np.log(3))])


def test_a_run_cannot_be_written_to():
    run = train(BLOBS, Settings("one_vs_all", steps=2, validation_fraction=0.2))
    for name in (*SERIES, "classifier_loss", "rates"):
        with pytest.raises(ValueError, match="read-only"):
            getattr(run, name)[0] = 0


def test_progress_only_rises_and_stays_within_one():
    told = []
    train(BLOBS, Settings(steps=1500, validation_fraction=0.5), told.append)
    assert told == sorted(told) and told[0] == 0 and 0.9 < told[-1] <= 1


@pytest.mark.parametrize("size", [10_000, 12_000, 24_000])
def test_a_step_is_the_same_in_one_block_or_several(size):
    """Three scores for each point make one, two and three blocks."""
    random = np.random.default_rng(0)
    data = Dataset(random.normal(size=(size, 2)), random.choice(3, size), "abc")
    run = train(data, Settings(steps=1, learning_rate=1, standardize=False))
    h = np.column_stack([np.ones(size), data.points])
    shares = softmax(h @ run.weights[0].T, axis=1)
    gradient = (shares - np.eye(3)[data.labels]).T @ h / size
    assert_allclose(run.weights[1], run.weights[0] - gradient, atol=1e-12)
    assert run.loss[0] == pytest.approx(log_loss(data.labels, shares))


def test_a_batch_larger_than_the_data_is_the_full_batch():
    whole, larger = (train(BLOBS, Settings(steps=3, batch_size=size)) for size in (None, 5000))
    assert_allclose(larger.weights, whole.weights)
    assert [len(batch) for batch in larger.batches] == [3000] * 3


def test_a_basis_function_may_give_one_feature_as_a_vector():
    rings = Recipe("rings").make()
    run = train(rings, Settings(basis=lambda x: (x**2).sum(axis=1), optimizer="automatic"))
    assert run.problem.features.names == ("1", "h1") and run.accuracy[-1] > 0.95
