"""A polynomial model multiplied out, so that its weights apply to the columns as the user has them.

Training sees x = (z - mean) / spread for each encoded number z. Putting that into every term and
collecting the products of the z gives the same scores from other weights.

A column's categories add up to 1, so their weights mean nothing one by one. The first category
is therefore the reference: it is replaced by 1 minus the others, and its weight joins the bias.
"""

import re
from collections import Counter, defaultdict

import numpy as np

from ..arrays import Bools, Floats
from ..learning.problem import Problem
from ..phrases import superscript

Product = tuple[int, ...]  # The encoded numbers that a term multiplies. The constant 1 has none.
Polynomial = dict[Product, float]

_FACTOR = re.compile(r"x(\d+)(?:\^(\d+))?")


def has_own_units(problem: Problem) -> bool:
    """Bumps, waves and a user's own features have no units to go back to."""
    factors = (factor for name in problem.features.names[1:] for factor in name.split())
    return all(map(_FACTOR.fullmatch, factors))


class OwnUnits:
    """The terms of the multiplied-out model, the constant 1 first.

    A row whose category no training row has belongs neither to the reference nor to any other.
    The reference's place stands for that case, and the terms that hold it come last.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem, encoding = problem, problem.encoding
        groups = (
            [i for i in group if not encoding.terms[i].marks_gaps]
            for group in encoding.category_groups
        )
        # For each column of categories, by its reference: the terms of all of its categories.
        self._categories = {group[0]: group for group in groups if group}
        # For each term, how much of each feature's weight it gets.
        self._shares: dict[Product, dict[int, float]] = defaultdict(dict)
        for feature, name in enumerate(problem.features.names):
            for product, share in self._multiplied_out(name).items():
                self._shares[product][feature] = share
        self._products = sorted(self._shares, key=lambda p: (self._is_for_new(p), len(p), p))
        # How many of the terms can be other than 0 for a training row.
        self.count = sum(not self._is_for_new(product) for product in self._products)

    @property
    def names(self) -> tuple[str, ...]:
        """In the user's words: "1", "Age", "Age²", "Age × Sex is male"."""
        return tuple(map(self._name, self._products))

    @property
    def references(self) -> tuple[str, ...]:
        """For each term that is a category, the category that its weight is measured from."""
        return tuple(self._reference(p[0]) if len(p) == 1 else "" for p in self._products)

    @property
    def has_category(self) -> Bools:
        """For each term, whether a category is among its factors."""
        terms = self._problem.encoding.terms
        return np.array([any(terms[i].categories is not None for i in p) for p in self._products])

    @property
    def reference_terms(self) -> list[str]:
        """Each column's reference category, as in "Sex is female"."""
        return [self._problem.encoding.terms[i].name for i in self._categories]

    @property
    def singles(self) -> list[tuple[int, int | None]]:
        """For each term of a linear model after the 1: its encoded number, and its reference's."""
        references = {i: first for first, group in self._categories.items() for i in group}
        return [(i, references.get(i)) for (i,) in self._products[1 : self.count]]

    def weights(self, weights: Floats) -> Floats:
        """(..., terms), from weights (..., features)."""
        own = np.empty((*weights.shape[:-1], len(self._products)))
        with np.errstate(over="ignore", invalid="ignore"):
            for term, product in enumerate(self._products):
                shares = self._shares[product]
                own[..., term] = weights[..., list(shares)] @ np.array(list(shares.values()))
        return own

    def values(self, numbers: Floats) -> Floats:
        """(terms,): what the weights multiply, for one encoded row."""
        z = numbers.copy()
        for reference, group in self._categories.items():
            z[reference] = round(1 - numbers[group].sum(), 9)
        with np.errstate(over="ignore", invalid="ignore"):
            return np.array([z[list(product)].prod() for product in self._products])

    def _multiplied_out(self, feature: str) -> Polynomial:
        result: Polynomial = {(): 1.0}
        for number, power in _FACTOR.findall(feature):
            for _ in range(int(power or 1)):
                result = _times(result, self._standardised(int(number) - 1))
        return result

    def _standardised(self, i: int) -> Polynomial:
        features = self._problem.features
        mean, spread = float(features.mean[i]), float(features.spread[i])
        if i in self._categories:
            return {(): (1 - mean) / spread} | {(j,): -1 / spread for j in self._categories[i]}
        return {(i,): 1 / spread} | ({(): -mean / spread} if mean else {})

    def _is_for_new(self, product: Product) -> bool:
        return any(i in self._categories for i in product)

    def _name(self, product: Product) -> str:
        factors = []
        for i, power in Counter(product).items():
            term = self._problem.encoding.terms[i]
            name = term.name
            if i in self._categories:
                name = f"{self._problem.data.axis_names[term.column]} is a new value"
            factors.append(name + (superscript(power) if power > 1 else ""))
        return " × ".join(factors) or "1"

    def _reference(self, i: int) -> str:
        encoding = self._problem.encoding
        term = encoding.terms[i]
        if (names := self._problem.data.categories[term.column]) is None:
            return ""
        if term.marks_gaps:  # A gap counts as the commonest category, and as this term besides.
            return names[int(encoding.fills[term.column])]
        first = encoding.terms[encoding.terms_of[term.column][0]]
        return names[(first.categories or (0,))[0]]


def _times(one: Polynomial, other: Polynomial) -> Polynomial:
    result: Polynomial = defaultdict(float)
    for left, a in one.items():
        for right, b in other.items():
            result[tuple(sorted(left + right))] += a * b
    return result
