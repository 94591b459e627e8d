"""From points in the data's own units to features h(x)."""

from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from .bases import BASES, Terms
from .settings import Settings, option_values

# A column is constant if its values agree to this relative precision.
_CONSTANT = 1e-14


class FeatureMap:
    """Standardising and a basis, fitted to some training points."""

    def __init__(self, points: Floats, settings: Settings) -> None:
        self._settings = settings
        columns = np.ascontiguousarray(points.T)
        self._low = columns.min(axis=1)
        extent, size = np.ptp(columns, axis=1), np.abs(columns).max(axis=1)
        constant = extent <= _CONSTANT * size
        self._extent = np.where(constant, np.where(size > 0, size, 1), extent)
        self.mean, self.spread = np.zeros(2), np.ones(2)
        if settings.standardize:
            self.mean = np.where(constant, self._low, columns.mean(axis=1))
            # Measured on a range of 1, so that tiny coordinates cannot underflow when squared.
            self.spread = self._extent * np.where(constant, 1, self._unit(points).std(axis=1))
        self._example = points[:1]

    def __call__(self, points: Floats) -> Floats:
        """(features, points), the constant 1 first."""
        off = self._settings.terms_off
        kept = [column for name, column in self._terms(points) if name not in off]
        return np.array([np.ones(len(points)), *kept])

    def standardized(self, points: Floats) -> Floats:
        return (points - self.mean) / self.spread

    @cached_property
    def all_terms(self) -> tuple[str, ...]:
        """The names of the basis's terms, whether switched on or off."""
        with np.errstate(over="ignore", invalid="ignore"):
            return tuple(name for name, _ in self._terms(self._example))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each feature."""
        return ("1", *(name for name in self.all_terms if name not in self._settings.terms_off))

    @property
    def is_linear(self) -> bool:
        return set(self.names) <= {"1", "x1", "x2"}

    def in_data_units(self, weights: Floats) -> Floats:
        """A linear model's weights for (1, x, y), since x1 = (x - mean) / spread and so on."""
        whole = np.zeros((len(weights), 3))
        whole[:, [("1", "x1", "x2").index(name) for name in self.names]] = weights
        slopes = whole[:, 1:] / self.spread
        return np.column_stack([whole[:, 0] - slopes @ self.mean, slopes])

    def _unit(self, points: Floats) -> Floats:
        return ((points - self._low) / self._extent).T

    def _terms(self, points: Floats) -> Terms:
        basis, x = self._settings.basis, self.standardized(points)
        if isinstance(basis, str):
            options = option_values(self._settings, BASES[basis])
            return BASES[basis].terms(x.T, self._unit(points), **options)
        values = np.asarray(basis(x), dtype=np.float64)
        if values.ndim not in (1, 2) or len(values) != len(x):
            raise InputError(
                f"The basis function returned the shape {values.shape} for {len(x)} points. "
                "It must return one row of features for each point."
            )
        return ((f"h{i}", column) for i, column in enumerate(np.atleast_2d(values.T), start=1))


def basis_terms(settings: Settings) -> tuple[str, ...]:
    """The terms that `Settings.terms_off` may name."""
    return FeatureMap(np.zeros((1, 2)), settings).all_terms
