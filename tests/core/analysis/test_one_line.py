import numpy as np
import pytest
from scipy.optimize import approx_fprime, linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from core import train
from core.analysis.one_line import examine, stepped
from core.learning.problem import Problem
from core.lessons import start_here

PROJECT = start_here.chapters()[0].project
PROBLEM = Problem(PROJECT.data, PROJECT.settings)
FEATURES = np.insert(PROJECT.data.points, 0, 1, axis=1)
PASSED = PROJECT.data.labels == PROJECT.data.class_names.index("Pass")
ON_THE_SLIDERS = np.random.default_rng(0).uniform(-1, 1, (200, 3)) * [15, 3, 3]


def reference_loss(weights):
    return log_loss(PASSED, expit(FEATURES @ weights))


@pytest.mark.parametrize("weights", ON_THE_SLIDERS[:5] / 3)
def test_a_line_agrees_with_scikit_learn_and_with_finite_differences(weights):
    line, passing = examine(PROBLEM, weights), expit(FEATURES @ weights)
    assert line.scores == pytest.approx(FEATURES @ weights)
    assert line.right.tolist() == ((passing > 0.5) == PASSED).tolist()
    assert line.chances == pytest.approx(np.where(PASSED, passing, 1 - passing))
    assert line.losses == pytest.approx(-np.log(line.chances))
    assert line.loss == pytest.approx(reference_loss(weights)) == line.losses.mean()
    assert line.gradient == pytest.approx(approx_fprime(weights, reference_loss), abs=1e-5)
    assert np.where(PASSED, -line.pulls, line.pulls) @ FEATURES / 8 == pytest.approx(line.gradient)


def test_a_step_is_the_first_of_a_run_and_lowers_the_loss_from_any_line():
    start = examine(PROBLEM, np.array(PROJECT.settings.initial_weights[0]))
    first = train(PROJECT.data, PROJECT.settings).weights[1, 0]
    assert stepped(PROBLEM, start, start_here.STEP_RATE).weights == pytest.approx(first)
    for weights in ON_THE_SLIDERS:
        line = examine(PROBLEM, weights)
        assert stepped(PROBLEM, line, start_here.STEP_RATE).loss < line.loss


def test_no_line_gets_all_eight_and_the_best_meets_both_aims():
    margins = np.where(PASSED, 1, -1)[:, None] * FEATURES
    assert linprog(np.zeros(3), -margins, -np.ones(8), bounds=(None, None)).status == 2  # None.
    best = LogisticRegression(C=1e6).fit(PROJECT.data.points, PASSED)
    line = examine(PROBLEM, np.append(best.intercept_, best.coef_))
    assert line.right.sum() == start_here.MOST_RIGHT
    assert line.loss < start_here.LOSS_TO_BEAT - 0.05
