"""Newton's method, against finite differences and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.svm import SVC

from core import Dataset, InputError, Recipe, Settings, train
from core.learning.losses import softmax
from core.learning.newton import hessian
from core.learning.penalties import l2_gradient
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.project.project import usable_settings

NEWTON = Settings(optimizer="newton", steps=40)
SUMMED = NEWTON.replace(reduction="sum", standardize=False, balance=False)
IRIS = Recipe("iris").make("all")
UNEVEN = IRIS.subset(np.r_[:10, 50:100, 100:125])


def credit():
    """A rare class, and columns whose sizes differ by many powers of ten."""
    random = np.random.default_rng(0)
    points = random.normal([800, 33_000], [480, 13_000], size=(1500, 2))
    odds = np.exp(-10 + 0.005 * points[:, 0] + 1e-5 * points[:, 1])
    return Dataset(points, 1 * (random.random(1500) < odds / (1 + odds)), ["no", "yes"])


def weights_of(model):
    return np.column_stack([model.intercept_, np.atleast_2d(model.coef_)])


def logistic(**options):
    return LogisticRegression(solver="newton-cg", tol=1e-12, max_iter=1000, **options)


@pytest.mark.parametrize("loss", ["softmax", "quadratic"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_hessian_is_the_gradients_slope(strategy, loss):
    problem = Problem(UNEVEN, Settings(strategy, loss, class_weights="balanced"))
    objective, random = problem.objective(), np.random.default_rng(0)
    W, way = random.normal(size=(2, *problem.shape))
    ahead, behind = (
        objective(V)[1] + l2_gradient(V, 0.3) for V in (W + 1e-6 * way, W - 1e-6 * way)
    )
    H = hessian(objective, W, 0.3)
    assert_allclose((H @ way.reshape(len(H), -1, 1)).ravel(), (ahead - behind).ravel() / 2e-6, 1e-5)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_it_finds_the_unpenalised_coefficients_whatever_the_units(strategy, standardize):
    data = credit()
    run = train(data, NEWTON.replace(strategy=strategy, standardize=standardize, balance=False))
    theirs = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    wanted = weights_of(theirs.fit(data.points, data.labels))[0]
    assert_allclose(run.problem.boundary(run.coefficients()), wanted, rtol=1e-6)
    assert np.count_nonzero(run.rates) < 12


@pytest.mark.parametrize("class_weights", [None, "balanced"])
def test_it_matches_multinomial_regression(class_weights):
    run = train(UNEVEN, SUMMED.replace(l2=0.5, class_weights=class_weights))
    theirs = logistic(C=2, class_weight=class_weights).fit(UNEVEN.points, UNEVEN.labels)
    assert_allclose(run.probabilities(IRIS.points), theirs.predict_proba(IRIS.points), atol=1e-6)


@pytest.mark.parametrize(
    ("strategy", "wrapper", "sign"),
    [("one_vs_all", OneVsRestClassifier, 1), ("all_pairs", OneVsOneClassifier, -1)],
)
def test_it_matches_the_binary_wrappers(strategy, wrapper, sign):
    run = train(IRIS, SUMMED.replace(strategy=strategy, l2=0.5))
    theirs = wrapper(logistic(C=2)).fit(IRIS.points, IRIS.labels).estimators_
    assert_allclose(run.weights[-1], sign * np.vstack([*map(weights_of, theirs)]), atol=1e-5)


def test_one_step_solves_the_quadratic_loss():
    run = train(IRIS, SUMMED.replace(loss="quadratic", l2=2, steps=1))
    theirs = Ridge(alpha=2).fit(IRIS.points, np.eye(3)[IRIS.labels])
    assert_allclose(run.weights[1], weights_of(theirs), atol=1e-8)


def test_the_l1_penalty_gives_the_lassos_weights_and_its_exact_zeros():
    data = Recipe("wine").make("all")
    run = train(data, NEWTON.replace(loss="quadratic", l1=0.03))
    points = run.problem.features.standardized(data.points)
    wanted = weights_of(Lasso(alpha=0.03, tol=1e-12).fit(points, np.eye(3)[data.labels]))
    assert_allclose(run.weights[-1], wanted, atol=1e-7)
    assert ((run.weights[-1] == 0) == (wanted == 0)).all() and (wanted == 0).sum() > 10


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_with_l1_the_softmax_loss_meets_the_conditions_for_a_minimum(strategy):
    run = train(IRIS, NEWTON.replace(strategy=strategy, l1=0.02))
    W = run.weights[-1]
    gradient, penalised = run.problem.objective()(W)[1], np.arange(5) > 0
    assert_allclose((gradient + 0.02 * np.sign(W) * penalised)[W != 0], 0, atol=1e-6)
    assert (W == 0).any() and np.abs(gradient[W == 0]).max() <= 0.02 + 1e-6


@pytest.mark.parametrize("loss", ["hinge", "crammer_singer"])
def test_under_a_hinge_it_ends_at_the_support_vector_machine(loss):
    run = train(IRIS, SUMMED.replace(strategy="all_pairs", loss=loss, l2=0.5))
    theirs = SVC(kernel="linear", C=2, tol=1e-9).fit(IRIS.points, IRIS.labels)
    assert_allclose(run.weights[-1], weights_of(theirs), atol=2e-3)
    assert 5 < np.count_nonzero(run.rates) < 30


@pytest.mark.parametrize("loss", ["softmax", "quadratic", "hinge"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_repeated_and_constant_columns_and_an_empty_class_change_no_fit(strategy, loss):
    data, settings = Recipe("iris").make(), NEWTON.replace(strategy=strategy, loss=loss)
    points = np.column_stack([data.points, 3 * data.points[:, 0], np.ones(len(data))])
    run, plain = (
        train(Dataset(points, data.labels, data.class_names), settings),
        train(data, settings),
    )
    assert run.loss[-1] == pytest.approx(plain.loss[-1], abs=1e-5)
    assert train(data.subset(data.labels < 2), settings).accuracy[-1] > 0.95
    assert train(data.subset(data.labels == 1), settings).accuracy[-1] == 1


@pytest.mark.parametrize("loss", ["softmax", "hinge"])
@pytest.mark.parametrize("degree", [1, 10])
def test_on_separable_data_it_comes_to_rest_with_every_point_right(degree, loss):
    run = train(Recipe("separable").make(), NEWTON.replace(loss=loss, degree=degree, steps=100))
    assert (run.accuracy[-1], run.rates[-1], run.warning) == (1, 0, None)
    assert run.loss[-1] < 1e-6


def test_the_automatic_rate_is_halved_where_a_chosen_one_overshoots():
    far = NEWTON.replace(initial_weights=[[0, -9, 0], [0, 9, 0], [0, 0, 9]], l2=1e-4)
    data = Recipe("wine").make()
    guarded, bare = train(data, far), train(data, far.replace(learning_rate=1))
    assert guarded.rates[0] < 1 and np.diff(guarded.loss).max() < 1e-8
    assert guarded.loss[-1] == pytest.approx(
        train(data, far.replace(initial_weights=None)).loss[-1]
    )
    assert bare.loss[1] > 10 * bare.loss[0] and "rate is too large" in bare.warning


def test_it_learns_from_every_point_whatever_the_batch_size():
    assert (train(IRIS, NEWTON.replace(batch_size=4)).weights == train(IRIS, NEWTON).weights).all()


def own(scores, targets):
    losses, slopes = softmax(scores.T, targets.T)
    return losses, slopes.T


@pytest.mark.parametrize(
    ("data", "changes", "reason"),
    [
        (IRIS, {"loss": "perceptron"}, "the Perceptron loss has none"),
        (IRIS, {"loss": "hinge", "l1": 0.1}, "cannot combine the Hinge loss with the L1"),
        (IRIS, {"loss": own}, "your loss gives only the first"),
        (
            Dataset(np.eye(400), np.arange(400) % 3, "abc"),
            {},
            "401 terms, and with 3 classifiers the limit for Newton's method is 333",
        ),
    ],
)
def test_what_it_cannot_do_is_refused_and_the_app_falls_back(data, changes, reason):
    settings = NEWTON.replace(**changes)
    with pytest.raises(InputError, match=reason):
        train(data, settings)
    usable, note = usable_settings(data, settings)
    assert usable == settings.replace(optimizer="automatic") and reason in note
