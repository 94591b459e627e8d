"""Each basis, penalty and optimiser against values worked out by hand."""

from math import exp, sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import Dataset, Settings, train
from core.learning.bases import BASES
from core.learning.features import FeatureMap
from core.learning.optimizers import OPTIMIZERS

# The means are 2 and 20 and the spreads 1 and 10. They span 1 to 3, and 10 to 30.
CORNERS = np.array([[1.0, 10], [3, 30]])

BASIS_VALUES = {
    # Standardised, the place is (2, -3).
    "polynomial": (
        {"degree": 3},
        (4, -10),
        {"x1": 2, "x2": -3, "x1^2": 4, "x1 x2": -6, "x2^2": 9}
        | {"x1^3": 8, "x1^2 x2": -12, "x1 x2^2": 18, "x2^3": -27},
    ),
    # u = (1/4, 1), the centres are at 1/4 and 3/4, and sigma = 1.5 / 2, so 2 sigma^2 = 9/8.
    # The squared distances are 9/16, 1/16, 13/16 and 5/16.
    "radial": (
        {"centres": 2, "width": 1.5},
        (1.5, 30),
        {"g(1,1)": exp(-1 / 2), "g(1,2)": exp(-1 / 18)}
        | {"g(2,1)": exp(-13 / 18), "g(2,2)": exp(-5 / 18)},
    ),
    # u = (1/2, 1/6), so the angle of (a, b) is 90 a + 30 b degrees.
    "fourier": (
        {"frequency": 2},
        (2, 10 + 20 / 6),
        {"sin(0,1)": 1 / 2, "cos(0,1)": sqrt(3) / 2, "sin(1,0)": 1, "cos(1,0)": 0}
        | {"sin(0,2)": sqrt(3) / 2, "cos(0,2)": 1 / 2, "sin(1,1)": sqrt(3) / 2, "cos(1,1)": -1 / 2}
        | {"sin(2,0)": 0, "cos(2,0)": -1, "sin(1,-1)": sqrt(3) / 2, "cos(1,-1)": 1 / 2},
    ),
}


@pytest.mark.parametrize("basis", BASES)
def test_a_basis_has_these_terms_with_these_values(basis):
    options, place, terms = BASIS_VALUES[basis]
    features = FeatureMap(CORNERS, Settings(basis=basis, **options))
    assert features.names == ("1", *terms)
    assert_allclose(features(np.array([place]))[:, 0], [1, *terms.values()], atol=1e-14)


# Over these points the mean of h h^T is diag(1, 4, 9), and the mean of y h is (1/2, 1, 0) for the
# first class. So under quadratic loss its row w has the gradient (w0 - 1/2, 4 w1 - 1, 9 w2).
SQUARE = Dataset([[2, 3], [2, -3], [-2, 3], [-2, -3]], [0, 0, 1, 1], "ab")
START = [[1.5, 1, -1], [0.5, -0.25, 0]]  # The second row is at its minimum, with no loss.


def descend(**options):
    settings = Settings(loss="quadratic", standardize=False, initial_weights=START)
    return train(SQUARE, settings.replace(**{"learning_rate": 0.1, "steps": 2} | options))


# The first gradient is (1, 3, -9).
TWO_STEPS = {
    # The second gradient is (0.9, 1.8, -0.9).
    "plain": [[1.4, 0.7, -0.1], [1.31, 0.52, -0.01]],
    "automatic": [[1.4, 0.7, -0.1], [1.31, 0.52, -0.01]],
    # Each step goes a tenth of the way to the minimum, (0.5, 0.25, 0).
    "whitened": [[1.4, 0.925, -0.9], [1.31, 0.8575, -0.81]],
    # The quadratic loss's Hessian is that same matrix of moments.
    "newton": [[1.4, 0.925, -0.9], [1.31, 0.8575, -0.81]],
    # v = 0.9 (1, 3, -9) + (0.9, 1.8, -0.9) = (1.8, 4.5, -9)
    "momentum": [[1.4, 0.7, -0.1], [1.22, 0.25, 0.8]],
    # The second gradient is (0.9, 2.6, -8.1). Corrected for their start at zero, the averages are
    # m = (0.9 G1 + G2) / 1.9 and v = (0.999 G1^2 + G2^2) / 1.999.
    "adam": [
        [1.4, 0.9, -0.9],
        [
            1.4 - 0.1 * (1.8 / 1.9) / sqrt(1.809 / 1.999),
            0.9 - 0.1 * (5.3 / 1.9) / sqrt(15.751 / 1.999),
            -0.9 + 0.1 * (16.2 / 1.9) / sqrt(146.529 / 1.999),
        ],
    ],
}


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_an_optimizer_takes_these_two_steps(optimizer):
    assert_allclose(descend(optimizer=optimizer).weights[1:, 0], TWO_STEPS[optimizer], atol=1e-8)


@pytest.mark.parametrize(
    ("penalties", "added"),
    [({}, 0), ({"l2": 4}, 4.125), ({"l1": 2}, 4.5), ({"l2": 4, "l1": 2}, 8.625)],
)
def test_the_penalties_add_this_to_the_loss_and_spare_the_bias(penalties, added):
    # The first row's errors are -0.5, 5.5, -3.5 and 2.5. Without the biases, |W|^2 = 2.0625 and
    # |W|_1 = 2.25.
    assert descend(**penalties).loss[0] == pytest.approx(6.125 + added)


@pytest.mark.parametrize(
    ("options", "after"),
    [
        # The gradient gains 4 (0, 1, -1).
        ({"l2": 4}, [1.4, 0.3, 0.3]),
        # From (1.4, 0.7, -0.1), the weights shrink by 0.2 and stop at zero.
        ({"l1": 2}, [1.4, 0.5, 0]),
        # Momentum's gain is 1 / (1 - 0.75), so they shrink by 0.08.
        ({"l1": 0.2, "optimizer": "momentum", "momentum": 0.75}, [1.4, 0.62, -0.02]),
        # Adam's first gain is 1 / |G|, so from (1.4, 0.9, -0.9) they shrink by 0.9 / (3, 9).
        ({"l1": 9, "optimizer": "adam"}, [1.4, 0.6, -0.8]),
        # M = diag(1, 8, 13), and the gradient is (1, 7, -13).
        ({"l2": 4, "optimizer": "whitened"}, [1.4, 0.9125, -0.9]),
        # From (1.4, 0.925, -0.9), they shrink by 4.5 / (4, 9).
        ({"l1": 45, "optimizer": "whitened"}, [1.4, 0, -0.4]),
    ],
    ids=str,
)
def test_a_penalty_changes_the_step_so(options, after):
    assert_allclose(descend(**options).weights[1, 0], after, atol=1e-8)


@pytest.mark.parametrize(
    ("options", "rate"),
    [
        # 1.9 / L, where L is the loss's curvature times 9, over the loss's factor, plus lambda.
        ({"loss": "softmax"}, 0.42),  # L = 4.5
        ({"loss": "softmax", "strategy": "one_vs_all"}, 0.84),  # 2.25
        ({"loss": "softmax", "l2": 5}, 0.2),  # 9.5
        ({"loss": "softmax", "reduction": "sum"}, 0.11),  # 18
        ({}, 0.053),  # 36
        ({"strategy": "one_vs_all"}, 0.053),
        ({"loss": "hinge"}, 0.11),  # 18
        ({"loss": "hinge", "strategy": "one_vs_all"}, 0.21),  # 9
        ({"loss": "crammer_singer"}, 0.21),
        # A single point has |h|^2 = 14. A pair has a third of the excess over 9.
        ({"loss": "softmax", "batch_size": 1}, 0.27),  # 7
        ({"loss": "softmax", "batch_size": 2}, 0.36),  # 5.33
        ({"loss": "softmax", "batch_size": 3}, 0.27),  # The last batch is a single point.
        ({"loss": "softmax", "batch_size": 3, "reduction": "sum"}, 0.13),  # 1.5 (9 + 5 / 9)
        # Whitened, the 9 becomes 1, and a single point's 14 becomes 3.
        ({"loss": "softmax", "optimizer": "whitened"}, 3.8),
        ({"loss": "softmax", "optimizer": "whitened", "reduction": "sum"}, 3.8),
        ({"loss": "softmax", "optimizer": "whitened", "batch_size": 1}, 1.3),
        ({"loss": "softmax", "optimizer": "whitened", "l2": 4}, 2.5),  # 1/2 + 1/2 (4 / 8)
        ({"optimizer": "whitened", "l2": 4, "loss": "crammer_singer"}, 1.9),
        # Momentum takes the fourth root of 1 - beta, or with batches all of it.
        ({"loss": "softmax", "optimizer": "momentum", "momentum": 15 / 16}, 0.21),
        ({"loss": "softmax", "optimizer": "momentum", "batch_size": 1}, 0.027),
        # Adam takes 0.3, or with batches 0.1, over |h|.
        ({"optimizer": "adam"}, 0.08),
        ({"optimizer": "adam", "batch_size": 1}, 0.027),
    ],
    ids=str,
)
def test_the_automatic_rate_is_this(options, rate):
    assert descend(learning_rate=None, **options).rates.tolist() == [rate, rate]


@pytest.mark.parametrize("strategy", ["joint", "one_vs_all"])
@pytest.mark.parametrize(
    ("batch_size", "rates"), [(None, [0.11, 0.053, 0.035]), (1, [0.068, 0.045, 0.034])]
)
def test_the_perceptrons_automatic_rate_decays_so(strategy, batch_size, rates):
    # 1.9 / 18 over 1 + t; or for one point of the four, 1.9 / 28 over 1 + t / 2.
    options = {"strategy": strategy, "batch_size": batch_size, "steps": 3}
    assert descend(loss="perceptron", learning_rate=None, **options).rates.tolist() == rates


def test_with_twice_the_features_that_decay_takes_four_times_as_long():
    options = {"degree": 2, "steps": 13, "initial_weights": None}
    rates = descend(loss="perceptron", learning_rate=None, **options).rates
    assert_allclose(rates[[4, 12]], rates[0] / np.array([2, 4]), rtol=0.05)
