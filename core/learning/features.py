"""From points in the data's own units to features h(x)."""

from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..limits import MAX_TERMS
from . import blocks
from .bases import BASES, Terms
from .settings import Settings, option_values

# A column is constant if its values agree to this relative precision.
_CONSTANT = 1e-14
_VALUES_AT_ONCE = 1_000_000  # Bounds the temporary copies of a wide table.


class FeatureMap:
    """Standardising and a basis, fitted to some training points."""

    def __init__(self, points: Floats, settings: Settings) -> None:
        if reason := unsuited(settings, points.shape[1]):
            raise InputError(f"{reason} Use the polynomial basis of degree 1, or fewer columns.")
        self._settings = settings
        self._low, high = points.min(axis=0), points.max(axis=0)
        extent, size = high - self._low, np.maximum(np.abs(self._low), np.abs(high))
        self.constant = constant = extent <= _CONSTANT * size
        self._extent = np.where(constant, np.where(size > 0, size, 1), extent)
        self.mean, self.spread = np.zeros(len(size)), np.ones(len(size))
        if settings.standardize:
            self.mean = np.where(constant, self._low, np.ascontiguousarray(points.T).mean(axis=1))
            # Measured on a range of 1, so that tiny coordinates cannot underflow when squared.
            self.spread = self._extent * np.where(constant, 1, self._unit(points).std(axis=1))
        self._example = points[:1].copy()

    def __call__(self, points: Floats) -> Floats:
        """(features, points), the constant 1 first."""
        off = self._settings.terms_off
        features = np.ones((len(self.names), len(points)))
        for part in blocks.slices(len(points), points.shape[1], most=_VALUES_AT_ONCE):
            kept = (column for name, column in self._terms(points[part]) if name not in off)
            for row, column in zip(features[1:], kept, strict=True):
                row[part] = column
        return features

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

    @cached_property
    def linear_names(self) -> tuple[str, ...]:
        """The features of a straight model with no term switched off: 1, x1, x2, ..."""
        return ("1", *(f"x{i + 1}" for i in range(len(self.mean))))

    @cached_property
    def is_linear(self) -> bool:
        return set(self.names) <= set(self.linear_names)

    def in_data_units(self, weights: Floats) -> Floats:
        """A linear model's weights for 1 and the columns, since x1 = (x - mean) / spread."""
        whole = np.zeros((len(weights), len(self.linear_names)))
        whole[:, [self.linear_names.index(name) for name in self.names]] = weights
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


def unsuited(settings: Settings, columns: int) -> str:
    """Why the basis cannot be used on that many columns, or "" if it can."""
    if columns == 2 or callable(settings.basis):
        return ""
    if settings.basis != "polynomial":
        label = BASES[settings.basis].label
        return f"The basis “{label}” needs two columns, and this data has {columns:,}."
    if settings.degree > 2:
        return f"Degree {settings.degree} needs two columns, and this data has {columns:,}."
    if settings.degree == 2 and (terms := columns * (columns + 3) // 2) > MAX_TERMS:
        return (
            f"Degree 2 makes {terms:,} terms of {columns:,} columns, "
            f"and the limit is {MAX_TERMS:,}."
        )
    return ""


def basis_terms(settings: Settings, columns: int = 2) -> tuple[str, ...]:
    """The terms that `Settings.terms_off` may name."""
    return FeatureMap(np.zeros((1, columns)), settings).all_terms
