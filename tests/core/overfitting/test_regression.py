"""Polynomial regression, against Bishop's published table and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error

from core.overfitting.regression import bishop, noisy_sine, training_and_validation
from core.project.overfitting_options import OverfittingOptions

PUBLISHED = {
    0: [0.19],
    1: [0.82, -1.27],
    3: [0.31, 7.99, -25.43, 17.37],
    9: [0.35, 232.37, -5321.83, 48568.31, -231639.30, 640042.26, -1061800.52, 1042400.18,
        -557682.99, 125201.43],
}  # fmt: skip


@pytest.mark.parametrize("degree", PUBLISHED)
def test_bishops_points_reproduce_the_published_table(degree):
    assert bishop().fit(degree) == pytest.approx(PUBLISHED[degree], rel=1e-6, abs=0.005)


@pytest.mark.parametrize(("size", "l2"), [(10, 1e-12), (10, 1e-8), (10, 1), (50, 1e-3), (4, 0)])
def test_coefficients_and_errors_equal_ridge(size, l2):
    options = OverfittingOptions(sample="random", size=size)
    training, held = training_and_validation(options)
    powers = np.arange(1, 10)
    model = Ridge(l2 or 1e-12, solver="svd").fit(training.x[:, None] ** powers, training.t)
    ours = training.fit(9, l2)
    assert ours == pytest.approx([model.intercept_, *model.coef_], rel=1e-5)
    expected = root_mean_squared_error(held.t, model.predict(held.x[:, None] ** powers))
    assert held.error(ours) == pytest.approx(expected, rel=1e-5)


def test_degree_nine_overfits_and_a_penalty_cures_it():
    training, held = training_and_validation(OverfittingOptions())
    assert training.error(training.fit(9)) < 1e-6
    assert held.error(training.fit(9)) > 2 * held.error(training.fit(3))
    assert held.error(training.fit(9)) > 2 * held.error(training.fit(9, 1e-4))


def test_samples_are_a_sine_with_the_stated_noise_and_validation_is_independent():
    samples = noisy_sine(5000, 0.2, seed=1)
    assert np.std(samples.t - np.sin(2 * np.pi * samples.x)) == pytest.approx(0.2, rel=0.05)
    training, held = training_and_validation(OverfittingOptions(sample="random", size=100))
    assert np.std(training.t - held.t) == pytest.approx(0.3 * np.sqrt(2), rel=0.2)
