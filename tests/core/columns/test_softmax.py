"""The NumPy softmax regression that judges columns, against scikit-learn's."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.linear_model import LogisticRegression

from core.columns.scaling import standardised
from core.columns.softmax import fit_softmax


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine, load_digits])
@pytest.mark.parametrize("columns", [slice(10, 12), slice(None)])
def test_it_gives_scikit_learns_probabilities(load, columns):
    values, labels = load(return_X_y=True)
    z, labels = standardised(values[:500, columns]), labels[:500]
    weights = fit_softmax(z, labels, 0.5)
    odds = np.exp(weights[:, 0] + z @ weights[:, 1:].T)
    expected = LogisticRegression(C=0.5, tol=1e-8, max_iter=5000).fit(z, labels).predict_proba(z)
    np.testing.assert_allclose(odds / odds.sum(axis=1, keepdims=True), expected, atol=0.01)


def test_columns_that_say_nothing_leave_the_shares_of_the_classes():
    odds = np.exp(fit_softmax(np.zeros((4, 2)), np.array([0, 1, 1, 1]), 10)[:, 0])
    np.testing.assert_allclose(odds / odds.sum(), [0.25, 0.75], atol=1e-3)
