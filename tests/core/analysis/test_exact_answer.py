"""The exact answer beside a run: what it is, and what is said where there is none."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from core import Dataset, Recipe, Settings, fit, train
from core.analysis import exact
from core.analysis.exact import exact_answer
from core.analysis.planes import plane_for
from core.learning.strategies import STRATEGIES
from core.learning.thresholds import with_threshold

BLOBS, SEPARABLE = Recipe("blobs", noise=1.0).make(), Recipe("separable").make()
PAIR = Recipe("imbalanced", classes=2, noise=1.0).make()


def test_the_minimum_is_scikit_learns_on_the_runs_training_rows():
    run = train(BLOBS, Settings(steps=2, batch_size=5, learning_rate=9, validation_fraction=0.3))
    rows = run.problem.training_rows
    theirs = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10)
    theirs.fit(BLOBS.points[rows], BLOBS.labels[rows])
    found = exact_answer(run, "minimum")
    assert_allclose(found.run.probabilities(BLOBS.points), theirs.predict_proba(BLOBS.points), 1e-4)
    assert found.note == ""


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("loss", ["softmax", "quadratic", "hinge", "crammer_singer"])
def test_descent_approaches_it_from_above(loss, strategy):
    run = train(BLOBS, Settings(strategy, loss, l2=0.05, class_weights="balanced", steps=600))
    lowest = exact_answer(run, "minimum").run.loss[0]
    assert lowest - 1e-7 <= run.loss.min() < 1.05 * lowest


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (SEPARABLE, {}, "the loss falls for ever"),
        (SEPARABLE, {"strategy": "all_pairs", "reduction": "sum"}, "the loss falls for ever"),
        (SEPARABLE, {"loss": "hinge"}, "Many boundaries have a loss of 0"),
        (BLOBS, {"loss": "perceptron"}, "lowest with all weights at 0"),
        (BLOBS, {"loss": "hinge", "l1": 0.1}, "with the L1 penalty"),
        (Dataset(np.eye(400), np.arange(400) % 3, "abc"), {}, "the limit for Newton's method"),
    ],
)
def test_it_says_why_there_is_no_minimum(data, options, words):
    found = exact_answer(train(data, Settings(steps=1, **options)), "minimum")
    assert found.run is None and words in found.note


@pytest.mark.parametrize("options", [{"l2": 0.001}, {"l1": 0.001}, {"loss": "quadratic"}])
def test_separable_data_has_one_under_a_penalty_or_the_quadratic_loss(options):
    found = exact_answer(train(SEPARABLE, Settings(steps=1, **options)), "minimum")
    assert found.run and not found.note


@pytest.mark.parametrize("strategy", ["joint", "one_vs_all"])
def test_one_separable_class_leaves_the_rest_to_be_drawn(strategy):
    found = exact_answer(train(Recipe("iris").make(), Settings(strategy, steps=1)), "minimum")
    assert found.run.accuracy[0] > 0.9 and found.note.startswith("“setosa")


@pytest.mark.parametrize("name", ["minimum", "lda"])
def test_it_follows_the_threshold_without_being_solved_again(name, monkeypatch):
    run = train(PAIR, Settings(steps=1))
    usual = exact_answer(run, name).run
    monkeypatch.setattr(exact, "train_problem", pytest.fail)
    monkeypatch.setattr(exact, "fit_densities", pytest.fail)
    moved = exact_answer(with_threshold(run, 0.1), name).run
    wanted = usual.probabilities(PAIR.points)[:, 1] > 0.1
    assert (moved.predict(PAIR.points) == wanted).all()
    assert (usual.predict(PAIR.points) != wanted).any()


def test_a_density_is_fitted_to_the_training_rows_whatever_the_runs_model():
    run = train(BLOBS, Settings("all_pairs", "hinge", 1, seed=3, degree=4, validation_fraction=0.4))
    wanted = fit(BLOBS.subset(run.problem.training_rows), "qda")
    assert_allclose(exact_answer(run, "qda").run.weights, wanted.weights)


@pytest.mark.parametrize("columns", [None, "all"])
def test_an_ellipse_lies_two_standard_deviations_from_its_class_on_the_stage(columns):
    run = train(Recipe("wine").make(columns), Settings(steps=5))
    plane = plane_for(run.data, "scores", run)
    ellipses = exact_answer(run, "qda").ellipses(plane)
    assert list(ellipses) == [0, 1, 2]
    for label, outline in ellipses.items():
        places = plane.project(run.data.points[run.data.labels == label])
        away, inverse = outline - places.mean(axis=0), np.linalg.inv(np.cov(places.T, bias=True))
        assert_allclose(np.einsum("ni,ij,nj->n", away, inverse, away), 4)
