"""Weights in the data's own units, their odds ratios, and the sum that makes a score."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from core import Dataset, Recipe, Settings, train, weight_table
from core.analysis.score_sum import MOST_TERMS, score_sum
from core.learning.strategies import STRATEGIES

CONVERGED = Settings(optimizer="whitened", steps=600, balance=False)


def loans(classes=2):
    random, n = np.random.default_rng(1), 400
    frame = pd.DataFrame({"debt": random.normal(900, 300, n), "town": random.choice([*"abc"], n)})
    lean = (frame.debt - 900) / 400 + 0.8 * (frame.town == "c") + random.logistic(size=n)
    frame["late"] = np.array(["No", "Yes", "Zero"])[np.digitize(lean, [0, 1.5][: classes - 1])]
    return frame, Dataset.from_frame(frame, features=["debt", "town"], label="late")


def reference_fit(frame):
    terms = pd.get_dummies(frame[["debt", "town"]], drop_first=True)
    model = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10).fit(terms, frame.late)
    return np.column_stack([model.intercept_, model.coef_])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_two_classes_have_scikit_learns_one_formula(strategy):
    frame, data = loans()
    table = weight_table(train(data, CONVERGED.replace(strategy=strategy)))
    expected = reference_fit(frame)
    assert table.formulas == ("Yes vs No",)
    assert table.terms == ("Bias", "debt", "town is b", "town is c")
    assert_allclose(table.weights, expected, rtol=1e-4)
    assert_allclose(table.odds_ratios[:, 1:], np.exp(expected[:, 1:]), rtol=1e-4)
    name, weight, ratio = table.rows()[-1]
    assert name == "town is c (against a)" and "town is a" in table.note
    assert_allclose([float(weight), np.log(float(ratio))], expected[0, -1], rtol=1e-3)


def test_a_softmaxs_odds_are_against_the_first_class():
    frame, data = loans(classes=3)
    table, expected = weight_table(train(data, CONVERGED)), reference_fit(frame)
    assert_allclose(table.odds_ratios[:, 1:], np.exp(expected - expected[0])[:, 1:], rtol=1e-4)
    assert "odds against No" in table.note and table.rows()[0][-1] == "Odds ratio: Zero vs No"


@pytest.mark.parametrize("changes", [{"loss": "hinge"}, {"degree": 2}, {"basis": "radial"}])
def test_only_a_straight_logistic_model_has_odds_ratios(changes):
    assert weight_table(train(Recipe().make(), Settings(steps=2, **changes))).odds_ratios is None


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree", [1, 2, 4])
def test_the_printed_polynomial_gives_the_scores(degree, standardize):
    data = Recipe("penguins").make()
    run = train(data, Settings(degree=degree, steps=20, standardize=standardize))
    rows = weight_table(run).rows()[1:]

    def value(text):
        plain = text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
        return float(plain)

    printed = np.array([[value(cell) for cell in row[1 :: 1 + (degree == 1)]] for row in rows])
    scores = PolynomialFeatures(degree).fit_transform(data.points) @ printed
    expected = run.scores(data.points)
    assert_allclose(scores, expected, atol=0.01 * np.abs(expected).max())


def test_a_square_alone_brings_back_its_column():
    settings = Settings(degree=2, steps=2, terms_off=("x1", "x2", "x1 x2", "x2^2"))
    assert weight_table(train(Recipe().make(), settings)).terms == ("Bias", "x", "x²")


def written_out(run, row):
    problem = run.problem
    numbers = problem.encoding(problem.cells_at([row]))[0]
    winners = np.array([run.predict([row], step)[0] for step in range(run.steps + 1)])
    return score_sum(problem, run.weights, numbers, winners), winners


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("island", ["Biscoe", "Dream", "Atlantis", None])
def test_the_sum_adds_up_to_a_score_of_the_winners(island, strategy, degree):
    data = Recipe("penguins").make(columns="whole")
    run = train(data, Settings(strategy, steps=3, degree=degree))
    row = [45.0, None, 210, 4800, island, None]
    found, winners = written_out(run, row)
    total = found.bias + (found.weights * found.values[found.written]).sum(axis=1) + found.rest
    assert_allclose(total, [run.scores([row], t)[0, j] for t, j in enumerate(found.formula)])
    assert_allclose(found.score, total)
    assert run.problem.code[winners, found.formula].all()
    assert found.written.shape[1] <= MOST_TERMS and found.values[0] == 45


def test_the_sum_names_only_the_category_that_applies():
    run = train(loans()[1], Settings(steps=3))
    towns = [written_out(run, [1000, town])[0].terms for town in "acz"]
    assert towns == [("debt",), ("debt", "town is c"), ("debt", "town is a new value")]
