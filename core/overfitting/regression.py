"""Polynomials fitted to noisy samples of sin(2 pi x)."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyval

from ..arrays import Floats
from ..data.sampling import random_stream
from ..learning.solvers.least_squares import least_squares
from ..project.overfitting_options import OverfittingOptions

# Bishop, Pattern Recognition and Machine Learning (2006), section 1.1.
BISHOP_TARGETS = (
    0.349486, 0.830839, 1.007332, 0.971507, 0.133066,
    0.166823, -0.848307, -0.445686, -0.563567, 0.261502,
)  # fmt: skip
BISHOP_NOISE = 0.3
VALIDATION_POINTS = 100


@dataclass(frozen=True, eq=False)
class Samples:
    x: Floats
    t: Floats

    def fit(self, degree: int, l2: float = 0.0) -> Floats:
        """The coefficients of 1, x, x^2, ... that minimise 1/2 sum (y - t)^2 + l2/2 |w|^2.

        The constant is left out of the penalty. Where many curves pass through every point, this
        is the one with the smallest weights, which a vanishing penalty would choose.

        >>> bishop().fit(1).round(2).tolist()
        [0.82, -1.27]
        """
        powers = np.vander(self.x, degree + 1, increasing=True)
        means = np.append(0, powers[:, 1:].mean(axis=0))  # Centred, the bias counts for no length.
        weights = least_squares(powers - means, self.t, l2=l2)
        weights[0] -= means @ weights
        return weights

    def error(self, coefficients: Floats) -> float:
        """The root of the mean squared error."""
        return float(np.sqrt(np.mean((curve(coefficients, self.x) - self.t) ** 2)))


def sine(x: Floats) -> Floats:
    return np.sin(2 * np.pi * x)


def curve(coefficients: Floats, x: Floats) -> Floats:
    return np.asarray(polyval(x, coefficients), dtype=np.float64)


def bishop() -> Samples:
    return Samples(np.linspace(0, 1, len(BISHOP_TARGETS)), np.array(BISHOP_TARGETS))


def noisy_sine(size: int, noise: float, seed: int, stream: int = 0) -> Samples:
    """Evenly spaced from 0 to 1, with normal noise of that standard deviation."""
    x = np.linspace(0, 1, size)
    return Samples(x, sine(x) + noise * random_stream(seed, "data", stream).normal(size=size))


def training_and_validation(options: OverfittingOptions) -> tuple[Samples, Samples]:
    """The validation points are fresh samples of the same sine, with as much noise."""
    if options.sample == "bishop":
        return bishop(), noisy_sine(VALIDATION_POINTS, BISHOP_NOISE, seed=0, stream=1)
    return (
        noisy_sine(options.size, options.noise, options.seed),
        noisy_sine(VALIDATION_POINTS, options.noise, options.seed, stream=1),
    )
