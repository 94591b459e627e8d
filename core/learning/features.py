"""From encoded numbers, in the data's own units, to features h(x)."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from ..errors import InputError
from ..limits import MAX_TERMS
from . import blocks
from .bases import BASES, Terms
from .encoding import most_terms
from .settings import Settings, option_values

# A column is constant if its values agree to this relative precision.
_CONSTANT = 1e-14
_VALUES_AT_ONCE = 1_000_000  # Bounds the temporary copies of a wide table.


class FeatureMap:
    """Standardising and a basis, fitted to some training points.

    Each of the `category_groups` holds the positions of the terms of one column of categories.
    """

    def __init__(
        self, points: Floats, settings: Settings, category_groups: Sequence[range] = ()
    ) -> None:
        self._settings, self._category_groups = settings, category_groups
        self._redundant = _redundant_products(category_groups) if settings.degree > 1 else set()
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

    @cached_property
    def category_rows(self) -> tuple[Ints, ...]:
        """For each column of categories, the features that are its terms themselves."""
        groups = ([f"x{i + 1}" for i in group] for group in self._category_groups)
        rows = (np.flatnonzero(np.isin(self.names, names)) for names in groups if names)
        return tuple(each for each in rows if len(each))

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
            terms = BASES[basis].terms(x.T, self._unit(points), **options)
            return ((name, column) for name, column in terms if name not in self._redundant)
        values = np.asarray(basis(x), dtype=np.float64)
        if values.ndim not in (1, 2) or len(values) != len(x):
            raise InputError(
                f"The basis function returned the shape {values.shape} for {len(x)} points. "
                "It must return one row of features for each point."
            )
        return ((f"h{i}", column) for i, column in enumerate(np.atleast_2d(values.T), start=1))


def _redundant_products(category_groups: Sequence[range]) -> set[str]:
    """A category's term is 0 or 1, so its square is itself, and its product with another of the
    same column is 0, or else the term for that column's gaps. Neither adds anything to a model.
    """
    squares = {f"x{i + 1}^2" for group in category_groups for i in group}
    pairs = (pair for group in category_groups for pair in combinations(group, 2))
    return squares | {f"x{i + 1} x{j + 1}" for i, j in pairs}


def unsuited(settings: Settings, data: Dataset) -> str:
    """Why the basis cannot be used on the data's columns, or "" if it can."""
    if callable(settings.basis):
        return ""
    basis, columns = BASES[settings.basis], data.n_features
    if not data.has_categories and (columns == 2 or (columns == 1 and basis.one_column)):
        return ""
    needs = f"needs two columns, and this data has {columns:,}."
    if data.has_categories and columns <= 2:
        needs = "needs columns of numbers, and this data has categories."
    if settings.basis != "polynomial":
        return f"The basis “{basis.label}” {needs}"
    if settings.degree > 2:
        return f"Degree {settings.degree} {needs}"
    if settings.degree == 2 and (terms := _terms_of_degree_2(data)) > MAX_TERMS:
        return (
            f"Degree 2 makes {terms:,} terms of {columns:,} columns, "
            f"and the limit is {MAX_TERMS:,}."
        )
    return ""


def _terms_of_degree_2(data: Dataset) -> int:
    """The encoded numbers, their products across columns, and the squares of plain numbers."""
    sizes = most_terms(data)
    products = (sum(sizes) ** 2 - sum(size**2 for size in sizes)) // 2
    return sum(sizes) + products + data.categories.count(None)


def basis_terms(settings: Settings, columns: int = 2) -> tuple[str, ...]:
    """The terms that `Settings.terms_off` may name."""
    return FeatureMap(np.zeros((1, columns)), settings).all_terms
