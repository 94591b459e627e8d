"""Fisher's discriminant: project on a direction, then fit a normal density to each class.

Angles are in degrees, in the standardised plane, where they do not depend on the data's units.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .pair import Pair

_NO_SPREAD = 1e-7  # In standard deviations of the data.


def unit(angle: float | Floats) -> Floats:
    """(2, ...)"""
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def best_angle(pair: Pair) -> float | None:
    """That of S_w^-1 (m1 - m2), from 0 to 180. None if the means coincide."""
    gap, within = _gap_and_scatter(pair)
    if np.linalg.norm(gap) < _NO_SPREAD:
        return None
    # If S_w is singular, the tiny ridge picks the direction in which the classes have no spread.
    x, y = np.linalg.solve(within + 1e-12 * np.eye(2), gap)
    return float(np.degrees(np.arctan2(y, x)) % 180)


def criterion(pair: Pair, angles: Floats) -> Floats:
    """J: the squared gap between the projected means, over the variance within the classes."""
    gap, within = _gap_and_scatter(pair)
    u = unit(angles)
    return (gap @ u).round(12) ** 2 / np.maximum((u * (within @ u)).sum(axis=0), _NO_SPREAD**2)


def in_data_units(pair: Pair, angle: float) -> Floats:
    """Unit weights on the data's own columns that give the same projection, up to scale."""
    weights = unit(angle).round(12) / pair.features.spread
    return weights / np.hypot(*weights) + 0.0


def _gap_and_scatter(pair: Pair) -> tuple[Floats, Floats]:
    """m1 - m2, and S_w / n."""
    means = np.array([pair.z[pair.t == t].mean(axis=0) for t in (1, -1)])
    centred = pair.z - means[pair.data.labels]
    return means[0] - means[1], centred.T @ centred / len(centred)


@dataclass(frozen=True, eq=False)
class Projection:
    direction: Floats  # (2,)
    values: Floats  # (points,)
    means: Floats  # (2,)
    spreads: Floats  # (2,) standard deviations, dividing by n_j

    @property
    def has_densities(self) -> bool:
        return bool((self.spreads > _NO_SPREAD).all())

    def log_densities(self, places: Floats) -> Floats:
        """(2, places)"""
        means, spreads = self.means[:, None], self.spreads[:, None]
        return -(((places - means) / spreads) ** 2) / 2 - np.log(spreads * np.sqrt(2 * np.pi))

    def curves(self, low: float, high: float) -> tuple[Floats, Floats]:
        """Places, close enough together for a narrow peak, and both densities at them."""
        peaks = self.means[:, None] + np.outer(self.spreads, np.linspace(-4, 4, 81))
        places = np.unique(np.append(np.linspace(low, high, 200), peaks).clip(low, high))
        return places, np.exp(self.log_densities(places))

    @property
    def thresholds(self) -> Floats:
        """Where the densities are equal, nearest the means first; without any, the midpoint."""
        middle, half = self.means.mean(), (self.means[0] - self.means[1]) / 2
        s1, s2 = self.spreads
        if not self.has_densities or abs(s1 - s2) <= 1e-9 * s1:
            return np.array([middle] if abs(half) > _NO_SPREAD else [])
        # (x - half)^2 / s1^2 - (x + half)^2 / s2^2 + 2 log(s1 / s2) = a x^2 - 2 b x + c = 0
        a, b, log_ratio = s1**-2 - s2**-2, half * (s1**-2 + s2**-2), 2 * np.log(s1 / s2)
        c = a * half**2 + log_ratio
        # This form of the roots subtracts no nearly equal numbers.
        q = b + np.copysign(np.sqrt((2 * half / (s1 * s2)) ** 2 - a * log_ratio), b)
        return middle + np.array([c / q, q / a])

    def signs(self, places: Floats) -> Floats:
        """+1 or -1 for the class of higher density, or else of the nearer mean. 0 is a tie."""
        if not len(self.thresholds):
            return np.zeros(len(places))
        near = -np.abs(places - self.means[:, None])
        first, second = self.log_densities(places) if self.has_densities else near
        return np.sign(first - second)


def project(pair: Pair, angle: float) -> Projection:
    values = pair.z @ unit(angle)
    classes = [values[pair.t == t] for t in (1, -1)]
    means, spreads = np.array([[of_class.mean(), of_class.std()] for of_class in classes]).T
    return Projection(unit(angle), values, means, spreads)
