import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.metrics import accuracy_score, log_loss
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, LinearSVC

from core import Recipe, Settings, train

DATA = Recipe("blobs", size=120, classes=4, noise=0.9).make()
SCALER = StandardScaler().fit(DATA.points)
X, Y = SCALER.transform(DATA.points), DATA.labels
LAMBDA = 2.0
CONVERGED = Settings(
    reduction="sum", balance=False, l2=LAMBDA, steps=600, confidence="score", optimizer="momentum"
)


def weights_of(*models):
    return np.vstack([np.column_stack([m.intercept_, np.atleast_2d(m.coef_)]) for m in models])


def logistic(**options):
    return LogisticRegression(C=1 / LAMBDA, tol=1e-12, max_iter=10_000, **options)


def centred(weights):
    """Softmax ignores a constant added to every bias."""
    return weights - weights.mean(axis=0) * np.eye(weights.shape[1])[0]


@pytest.mark.parametrize(
    ("optimizer", "steps"), [("plain", 2000), ("momentum", 600), ("adam", 600)]
)
def test_joint_softmax_is_logistic_regression(optimizer, steps):
    run = train(DATA, CONVERGED.replace(optimizer=optimizer, steps=steps))
    expected = weights_of(logistic().fit(X, Y))
    np.testing.assert_allclose(centred(run.weights[-1]), centred(expected), atol=1e-4)


def test_joint_quadratic_is_ridge_on_polynomial_features():
    run = train(DATA, CONVERGED.replace(loss="quadratic", degree=3, steps=1500))
    features = PolynomialFeatures(3, include_bias=False).fit_transform(X)
    expected = weights_of(Ridge(alpha=LAMBDA).fit(features, np.eye(4)[Y]))
    np.testing.assert_allclose(run.weights[-1], expected, atol=1e-5)


@pytest.mark.parametrize("balance", [False, True])
def test_one_vs_all(balance):
    run = train(DATA, CONVERGED.replace(strategy="one_vs_all", balance=balance))
    model = OneVsRestClassifier(logistic(class_weight="balanced" if balance else None)).fit(X, Y)
    np.testing.assert_allclose(run.weights[-1], weights_of(*model.estimators_), atol=1e-5)
    assert (run.predict(DATA.points) == model.predict(X)).all()


def test_distance_divides_each_score_by_its_weights_without_the_bias():
    run = train(Recipe("line").make(), Settings(strategy="one_vs_all", standardize=False))
    places = np.random.default_rng(0).uniform(-6, 6, (2000, 2))
    w = run.weights[-1]
    scores = w[:, 0] + places @ w[:, 1:].T
    by_distance = (scores / np.linalg.norm(w[:, 1:], axis=1)).argmax(axis=1)
    assert (run.predict(places) == by_distance).all()
    assert (by_distance != scores.argmax(axis=1)).any()


def test_all_pairs_agrees_with_one_vs_one_even_where_votes_tie():
    data = Recipe("spirals", size=180, classes=6).make()
    scaler = StandardScaler().fit(data.points)
    run = train(data, CONVERGED.replace(strategy="all_pairs"))
    model = OneVsOneClassifier(logistic()).fit(scaler.transform(data.points), data.labels)
    np.testing.assert_allclose(run.weights[-1], -weights_of(*model.estimators_), atol=1e-5)
    places = np.random.default_rng(0).uniform(-5, 5, (20_000, 2))
    votes = np.sort(model.decision_function(scaler.transform(places)).round())
    assert (votes[:, -1] == votes[:, -2]).sum() > 20
    assert (run.predict(places) == model.predict(scaler.transform(places))).all()


def test_hierarchical_trains_each_node_alone_and_follows_the_signs():
    run = train(DATA, CONVERGED.replace(strategy="hierarchical", tree=(2, ((0, 3), 1))))
    root = logistic().fit(X, Y == 2)
    middle = logistic().fit(X[Y != 2], Y[Y != 2] != 1)
    last = logistic().fit(X[np.isin(Y, [0, 3])], Y[np.isin(Y, [0, 3])] == 0)
    np.testing.assert_allclose(run.weights[-1], weights_of(root, middle, last), atol=1e-5)
    places = np.random.default_rng(0).uniform(-6, 6, (5000, 2))
    z = SCALER.transform(places)
    path = np.where(root.predict(z), 2, np.where(middle.predict(z), 3 - 3 * last.predict(z), 1))
    assert (run.predict(places) == path).all()


def test_binary_hinge_is_a_support_vector_machine():
    settings = CONVERGED.replace(strategy="all_pairs", loss="hinge", optimizer="plain", steps=3000)
    run = train(DATA, settings.replace(learning_rate=0.002))
    pair = Y < 2
    model = SVC(kernel="linear", C=1 / LAMBDA, tol=1e-8).fit(X[pair], Y[pair] == 0)
    np.testing.assert_allclose(run.weights[-1, :1], weights_of(model), atol=0.03)


def test_crammer_singer_predicts_like_liblinear():
    run = train(DATA, CONVERGED.replace(loss="crammer_singer", optimizer="plain"))
    model = LinearSVC(multi_class="crammer_singer", C=1 / LAMBDA, max_iter=10**5, random_state=0)
    assert (run.predict(DATA.points) == model.fit(X, Y).predict(X)).mean() > 0.97


@pytest.mark.parametrize("optimizer", ["plain", "momentum"])
def test_l1_is_the_lasso_with_exact_zeros(optimizer):
    run = train(DATA, Settings(loss="quadratic", degree=2, l1=0.03, steps=600, optimizer=optimizer))
    features = PolynomialFeatures(2, include_bias=False).fit_transform(X)
    expected = weights_of(Lasso(alpha=0.03, tol=1e-12).fit(features, np.eye(4)[Y]))
    np.testing.assert_allclose(run.weights[-1], expected, atol=1e-5)
    assert (run.weights[-1] == 0).sum() == (expected == 0).sum() > 0


def test_the_history_measures_each_step_on_each_side_of_the_split():
    run = train(DATA, Settings(validation_fraction=0.3, batch_size=7, steps=40))
    held_out = run.problem.held_out
    z = StandardScaler().fit(DATA.points[~held_out]).transform(DATA.points)
    for step in (0, 13, 40):
        odds = np.exp(run.weights[step, :, 0] + z @ run.weights[step, :, 1:].T)
        p = odds / odds.sum(axis=1, keepdims=True)
        for rows, loss, accuracy in (
            (~held_out, run.loss, run.accuracy),
            (held_out, run.validation_loss, run.validation_accuracy),
        ):
            assert loss[step] == pytest.approx(log_loss(Y[rows], p[rows]))
            assert accuracy[step] == accuracy_score(Y[rows], p[rows].argmax(axis=1))


def test_samples_hold_scikit_learns_values():
    assert (Recipe("iris").make().points == load_iris().data[:, 2:]).all()
    assert (Recipe("wine").make().points == load_wine().data[:, [0, 6]]).all()
    assert Recipe("penguins").make().counts.tolist() == [151, 68, 123]
