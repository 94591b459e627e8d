"""`fit`, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from core import Dataset, InputError, Recipe, Settings, evaluate, fit, train
from core.learning.fitting import fit_densities

THEIRS = {
    "lda": LinearDiscriminantAnalysis,
    "qda": QuadraticDiscriminantAnalysis,
    "naive_bayes": GaussianNB,
}
# Earlier versions may divide a class's scatter by one less than its number of points.
same_estimates = pytest.mark.skipif(
    tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 9), reason="needs scikit-learn 1.9"
)
MODELS = (*THEIRS, "svm")
IRIS, DIGITS = Recipe("iris").make("all"), Recipe("digits").make("all")
TABLES = {
    "two classes": Recipe("imbalanced", classes=2).make(),
    "one column": Dataset(IRIS.points[:, :1], IRIS.labels, IRIS.class_names, ["length"]),
    "blobs": Recipe("blobs", classes=5).make(),
    "iris": IRIS,
    "wine": Recipe("wine").make("all"),
}
SEVEN = Dataset(
    [(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)], [0, 0, 0, 0, 1, 1, 1], ["red", "blue"]
)


def near(data):
    """New rows around the data."""
    noise = np.random.default_rng(0).normal(size=data.points.shape)
    return data.points + noise * data.points.std(axis=0) / 2


@same_estimates
@pytest.mark.parametrize("model", THEIRS)
@pytest.mark.parametrize("table", TABLES)
def test_the_densities_give_scikit_learns_probabilities(table, model):
    data = TABLES[table]
    run, theirs = fit(data, model), THEIRS[model]().fit(data.points, data.labels)
    assert_allclose(run.probabilities(near(data)), theirs.predict_proba(near(data)), atol=1e-6)
    assert run.accuracy[-1] == theirs.score(data.points, data.labels)
    assert (run.steps, run.warning) == (0, None)


@same_estimates
def test_ldas_coefficients_are_in_the_datas_own_units():
    data = TABLES["two classes"]
    run, theirs = fit(data, "lda"), LinearDiscriminantAnalysis().fit(data.points, data.labels)
    wanted = np.append(theirs.intercept_, theirs.coef_)
    assert_allclose(run.problem.boundary(run.coefficients()), wanted, rtol=1e-7)


@same_estimates
@pytest.mark.parametrize("model", ["lda", "naive_bayes"])
def test_constant_pixels_change_nothing(model):
    theirs = THEIRS[model]().fit(DIGITS.points, DIGITS.labels).predict_proba(DIGITS.points)
    assert_allclose(fit(DIGITS, model).probabilities(DIGITS.points), theirs, atol=1e-5)


@pytest.mark.parametrize("C", [0.05, 1, 20])
@pytest.mark.parametrize("table", ["two classes", "blobs", "iris"])
def test_the_support_vector_machine_is_scikit_learns(table, C):
    data = TABLES[table]
    run = fit(data, "svm", C=C)
    theirs = SVC(kernel="linear", C=C, tol=1e-8, break_ties=True).fit(data.points, data.labels)
    sign = -1 if data.n_classes == 2 else 1
    assert_allclose(sign * run.coefficients()[:, 1:], theirs.coef_, atol=2e-3)
    assert (run.predict(near(data)) == theirs.predict(near(data))).mean() > 0.99
    assert run.warning is None


@pytest.mark.parametrize("C", [100, 1e6, 1e10, np.inf])
def test_the_seven_points_have_their_widest_margin(C):
    run = fit(SEVEN, "svm", C=C)
    assert_allclose(run.coefficients(), [[1, -2, 2]], atol=1e-3)
    on_margin = np.isclose(np.abs(run.scores(SEVEN.points)[:, 0]), 1, atol=1e-3)
    assert SEVEN.points[on_margin].tolist() == [[2, 2], [4, 4], [2, 1], [4, 3]]


@pytest.mark.parametrize("model", MODELS)
def test_it_learns_from_the_rows_that_train_would(model):
    run = fit(IRIS, model, validation_fraction=0.3, seed=4)
    rows = train(IRIS, Settings(validation_fraction=0.3, seed=4, steps=0)).problem.training_rows
    assert_allclose(run.weights, fit(IRIS.subset(rows), model).weights)
    assert evaluate(run).total == 45


@pytest.mark.parametrize("model", THEIRS)
def test_the_weights_hold_the_densities_scores_with_categories_and_gaps(model):
    random = np.random.default_rng(1)
    kind = random.integers(0, 3, 300)
    colour = np.where(random.random(300) < 0.6, kind, random.integers(0, 3, 300))
    frame = pd.DataFrame({"size": random.normal(kind), "colour": np.array(list("rgb"))[colour]})
    frame.loc[:40, "colour"] = None
    data = Dataset.from_frame(
        frame.assign(kind=kind), features=["size", "colour"], label="kind", gaps="fill"
    )
    run, densities, _ = fit_densities(data, model, Settings())
    x, (c, b, A) = run.problem.numbers(), densities.scores()
    assert x.shape[1] == 5
    scores = c + x @ b.T + np.einsum("ni,kij,nj->nk", x, A, x)
    assert_allclose(run.probabilities(frame), softmax(scores, axis=1), atol=1e-8)
    assert run.accuracy[-1] > 0.7


@pytest.mark.parametrize("model", ["lda", "qda"])
def test_a_repeated_column_changes_nothing(model):
    points = np.column_stack([IRIS.points, IRIS.points[:, :2].sum(axis=1), np.full(150, 0.1)])
    run = fit(Dataset(points, IRIS.labels, IRIS.class_names), model)
    assert_allclose(
        run.probabilities(points), fit(IRIS, model).probabilities(IRIS.points), atol=1e-7
    )
    assert run.warning is None


@pytest.mark.parametrize(("model", "size"), [("qda", 1), ("qda", 2), ("naive_bayes", 1)])
def test_a_tiny_class_borrows_spread_and_so_has_a_region(model, size):
    cloud = np.random.default_rng(0).normal(size=(50, 2))
    data = Dataset([*cloud, *[[8, 8], [9, 9]][:size]], [0] * 50 + [1] * size, ["many", "few"])
    run = fit(data, model)
    assert "“few”" in run.warning and "“many”" not in run.warning
    assert run.predict([[8.5, 7.5], [1, 1]]).tolist() == [1, 0]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("points", "labels", "accuracy"),
    [
        ([[0, 0], [1, 1]], [0, 1], 1),
        ([[0, 0], [0, 1], [5, 0], [5, 1]], [0, 0, 2, 2], 1),  # The first column alone decides.
        ([[3, 3]] * 4, [0, 1, 1, 1], 0.75),
        ([[0, 0], [1, 2], [2, 1]], [1, 1, 1], 1),
    ],
)
def test_flat_data_and_empty_classes_are_fitted(points, labels, accuracy, model):
    run = fit(Dataset(points, labels, "abc"), model)
    assert run.accuracy[-1] == accuracy and np.isfinite(run.loss[-1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((IRIS, "forest"), "no model “forest”. Use “lda”, “qda”, “naive_bayes” or “svm”"),
        ((IRIS, "svm", 0), "C cannot be 0"),
        ((IRIS, "svm", float("nan")), "C cannot be nan"),
        ((DIGITS, "qda"), "QDA needs the terms of degree 2"),
        ((Dataset(SEVEN.points + 1e9, SEVEN.labels, "ab"), "qda"), "lose too many digits"),
        ((IRIS.points, "lda"), "Dataset"),
    ],
)
def test_what_cannot_be_fitted_is_refused_in_words(arguments, words):
    with pytest.raises(InputError, match=words):
        fit(*arguments)
