"""Scores, probabilities and coefficients, and runs made of someone else's weights."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import hinge_loss, log_loss, mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import Dataset, InputError, Recipe, Settings, replay, train
from core.analysis.diagnosis import diagnose
from core.learning.strategies import STRATEGIES

PENGUINS = Recipe("penguins").make()
X, Y = PENGUINS.points, PENGUINS.labels
ZEROS = np.zeros((3, 3))


def test_probabilities_are_those_of_logistic_regression():
    run = train(PENGUINS, Settings(reduction="sum", l2=2, steps=600, optimizer="momentum"))
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / 2, tol=1e-12)).fit(X, Y)
    np.testing.assert_allclose(run.probabilities(X), model.predict_proba(X), atol=1e-5)


def test_coefficients_are_those_of_least_squares_on_the_raw_points():
    run = train(PENGUINS, Settings(loss="quadratic", optimizer="whitened", steps=60))
    model = LinearRegression().fit(X, np.eye(3)[Y])
    expected = np.column_stack([model.intercept_, model.coef_])
    np.testing.assert_allclose(run.coefficients(), expected, atol=1e-8)
    np.testing.assert_allclose(run.scores(X), model.predict(X), atol=1e-8)


def test_by_hand():
    # The means are 2 and 20, and the spreads 1 and 10.
    data = Dataset([[1, 10], [3, 30]], [0, 1], ["a", "b"])
    run = train(data, Settings(initial_weights=[[1, 2, 5], [0, 0, 0]], steps=3))
    assert run.coefficients(0).tolist() == [[-13, 2, 0.5], [0, 0, 0]]
    assert run.scores([4, 10], step=0).tolist() == [[0, 0]]
    np.testing.assert_allclose(run.probabilities([2, 20], 0), [[np.e, 1]] / np.float64(1 + np.e))


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("terms_off", [(), ("x1",)])
def test_coefficients_give_the_scores_at_any_step(strategy, terms_off):
    run = train(PENGUINS, Settings(strategy, steps=9, terms_off=terms_off, validation_fraction=0.3))
    W = run.coefficients(4)
    np.testing.assert_allclose(W[:, 0] + X @ W[:, 1:].T, run.scores(X, 4), atol=1e-12)


def test_a_class_with_no_points_has_no_probability():
    run = train(PENGUINS.subset(Y != 1), Settings(steps=3))
    chances = run.probabilities(X)
    assert not chances[:, 1].any() and (chances.argmax(axis=1) == run.predict(X)).all()


def test_what_a_model_lacks_is_refused():
    run = train(PENGUINS, Settings("all_pairs", degree=2, steps=1))
    with pytest.raises(InputError, match="Only a linear model"):
        run.coefficients()
    with pytest.raises(InputError, match="this run is all_pairs/softmax"):
        run.probabilities(X)


def test_a_replay_measures_raw_weights_as_scikit_learn_does():
    model = LogisticRegression(max_iter=1000).fit(X, Y)
    W = np.column_stack([model.intercept_, model.coef_])
    run = replay(PENGUINS, [ZEROS, W])
    assert (run.steps, run.warning) == (1, None)
    np.testing.assert_allclose(run.loss, [np.log(3), log_loss(Y, model.predict_proba(X))])
    np.testing.assert_allclose(run.probabilities(X), model.predict_proba(X), atol=1e-12)
    assert run.accuracy[-1] == model.score(X, Y)
    assert (run.coefficients() == W).all()


def test_a_replay_plots_the_loss_that_the_loop_minimised():
    W = np.random.default_rng(0).normal(size=(3, 3))
    scores = W[:, 0] + X @ W[:, 1:].T
    run = replay(PENGUINS, [W], loss="crammer_singer")
    assert run.loss[0] == pytest.approx(hinge_loss(Y, scores))
    run = replay(PENGUINS, [W], loss=lambda s, y: (((s - y) ** 2).mean(axis=1), 2 * (s - y) / 3))
    assert run.loss[0] == pytest.approx(mean_squared_error(np.eye(3)[Y], scores))
    with pytest.raises(InputError, match="loss"):
        replay(PENGUINS, [W], loss="huber")


def test_a_replay_gets_no_advice_about_settings_that_it_never_had():
    slow = train(PENGUINS, Settings(standardize=False, steps=5))
    assert diagnose(slow) and not diagnose(replay(PENGUINS, slow.weights))


def test_a_loop_that_overflows_or_never_copies_is_told_so():
    cut = replay(PENGUINS, [ZEROS, ZEROS + 1, ZEROS + np.nan, ZEROS])
    assert cut.steps == 1 and cut.diverged and "at step 2" in cut.warning
    assert "W.copy()" in replay(PENGUINS, [ZEROS] * 5).warning

    def steps(W):
        for _ in range(3):
            W += 1
            yield W

    assert replay(PENGUINS, steps(ZEROS.copy())).weights[:, 0, 0].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([], "empty"),
        (np.zeros((4, 3)), "put it in a list"),
        (np.zeros((5, 3, 4)), "Transpose"),
        (np.zeros((5, 4, 2)), "biases in front"),
        ([np.zeros((4, 3)), ZEROS], "not of one shape"),
        (None, "not all numbers"),
        (np.full((2, 4, 3), np.nan), "first matrix"),
        (np.zeros((100_002, 4, 3)), r"weights\[::2\]"),
    ],
)
def test_bad_weights_are_refused_in_words(weights, words):
    with pytest.raises(InputError, match=words):
        replay(Recipe(classes=4).make(), weights)
