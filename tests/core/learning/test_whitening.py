from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LogisticRegression, Ridge

from core import Dataset, InputError, Recipe, Settings, train
from core.data.catalog import DATASETS
from core.learning.losses import LOSSES
from core.learning.problem import Problem, optimizer_in_use
from core.learning.strategies import STRATEGIES
from core.learning.training import most_steps

DATA = Recipe("imbalanced", size=90, classes=4, noise=1).make()
RINGS = Recipe("rings", size=120).make()
WHITENED = Settings(optimizer="whitened")
every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


@pytest.mark.parametrize("name", DATASETS)
def test_degree_10_learns_as_well_as_degrees_1_and_3(name):
    data = Recipe(name).make()
    for strategy, loss in product(STRATEGIES, LOSSES):
        if loss == "crammer_singer" and STRATEGIES[strategy].binary:
            continue  # Its binary form is the hinge loss's.
        if (name, loss) == ("digits", "perceptron"):
            continue  # Ten classes overlap in two pixels, so it never settles.
        settings = Settings(strategy, loss, optimizer="automatic", validation_fraction=0.2)
        *low, high = (train(data, settings.replace(degree=d)).accuracy[-1] for d in (1, 3, 10))
        assert high >= max(low) - 0.02, (strategy, loss)


@pytest.mark.parametrize(
    ("options", "used"),
    [
        ({}, "plain"),
        ({"degree": 2, "terms_off": ["x1^2", "x1 x2", "x2^2"]}, "plain"),
        ({"degree": 2}, "whitened"),
        ({"basis": "radial"}, "whitened"),
        ({"basis": np.abs}, "whitened"),
    ],
)
def test_the_automatic_optimiser_whitens_only_curved_boundaries(options, used):
    settings = Settings(optimizer="automatic", steps=3, **options)
    assert optimizer_in_use(settings) == used
    expected = train(DATA, settings.replace(optimizer=used)).weights
    assert (train(DATA, settings).weights == expected).all()


@pytest.mark.parametrize("strategy", ["one_vs_all", "all_pairs", "hierarchical"])
def test_one_step_at_rate_1_solves_each_classifiers_own_ridge_regression(strategy):
    options = {"loss": "quadratic", "reduction": "sum", "l2": 0.5, "degree": 3}
    run = train(DATA, WHITENED.replace(strategy=strategy, steps=1, learning_rate=1, **options))
    h = run.problem.features(DATA.points)[1:].T
    for w, t in zip(run.weights[1], run.problem.code[DATA.labels].T, strict=True):
        seen = t != 0
        balance = seen.sum() / (2 * np.where(t > 0, (t > 0).sum(), (t < 0).sum()))
        ridge = Ridge(alpha=0.5).fit(h[seen], t[seen], balance[seen])
        np.testing.assert_allclose(w, [ridge.intercept_, *ridge.coef_], atol=1e-4)


def test_softmax_reaches_scikit_learns_minimum():
    run = train(DATA, WHITENED.replace(reduction="sum", l2=1, degree=3, steps=3000))
    model = LogisticRegression(C=1, tol=1e-10, max_iter=10_000)
    model.fit(run.problem.features(DATA.points)[1:].T, DATA.labels)
    np.testing.assert_allclose(run.weights[-1, :, 1:], model.coef_, atol=2e-3)


def test_l1_reaches_the_lassos_minimum_and_its_exact_zeros():
    run = train(DATA, WHITENED.replace(loss="quadratic", l1=0.01, degree=6, steps=80))
    lasso = Lasso(alpha=0.01, tol=1e-12, max_iter=10**6)
    lasso.fit(run.problem.features(DATA.points)[1:].T, np.eye(4)[DATA.labels])
    np.testing.assert_allclose(run.weights[-1, :, 1:], lasso.coef_, atol=1e-6)
    assert ((run.weights[-1, :, 1:] == 0) == (lasso.coef_ == 0)).all()
    assert (np.diff(run.loss) <= 1e-12).all()


@every_strategy
@pytest.mark.parametrize("loss", ["softmax", "quadratic"])
@pytest.mark.parametrize(
    "options",
    [{}, {"l2": 1e4}, {"l2": 1e-3, "reduction": "sum"}, {"standardize": False}, {"l1": 0.01}],
    ids=str,
)
def test_smooth_losses_never_rise_under_the_automatic_rate(strategy, loss, options):
    run = train(DATA, WHITENED.replace(strategy=strategy, loss=loss, degree=8, steps=25, **options))
    assert (np.diff(run.loss) <= 1e-9).all()
    assert run.loss[-1] < run.loss[0]


@every_strategy
@pytest.mark.parametrize(
    "options",
    [
        {"degree": 8, "batch_size": 1},
        {"degree": 8, "batch_size": 11, "reduction": "sum", "l2": 0.01, "loss": "hinge"},
        {"basis": "radial", "centres": 8, "width": 0.25},
        {"basis": "fourier", "frequency": 5},
        {"basis": lambda x: np.c_[x**2, x**2, 0 * x, (x**2).sum(axis=1) ** 2]},
    ],
    ids=["one point", "summed batches", "narrow bumps", "waves", "repeated features"],
)
def test_whitened_descent_learns_the_rings_in_every_mode(strategy, options):
    assert train(RINGS, WHITENED.replace(strategy=strategy, **options)).accuracy[-1] > 0.95


@every_strategy
@pytest.mark.parametrize(
    "data",
    [
        Dataset([[0, 0], [1, 1], [5, 5], [6, 5]], [0, 0, 3, 3], "abcd"),
        Dataset([[3, 3]], [1], "abc"),
        Dataset([[0, 0.3], [1, 0.1 * 3], [9, 0.3]], [0, 0, 1], "ab"),
    ],
    ids=["empty classes", "one point", "a constant column"],
)
def test_singular_moments_give_modest_weights_that_fit(strategy, data):
    run = train(data, WHITENED.replace(strategy=strategy, degree=10, steps=30))
    assert run.accuracy[-1] == 1
    assert np.abs(run.weights).max() < 100


def test_the_limits_count_the_cost_of_whitening():
    lasso = Settings(degree=10, l1=0.01)
    plain, whitened = (Problem(DATA, lasso.replace(optimizer=o)) for o in ("plain", "whitened"))
    assert Settings.steps < most_steps(whitened) < most_steps(plain) / 3
    with pytest.raises(InputError, match="too many for whitened descent"):
        train(DATA, WHITENED.replace(basis=lambda x: np.tile(x, 1000), steps=1))
