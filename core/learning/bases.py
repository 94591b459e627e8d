"""Basis functions. Each yields (name, column) for its terms; the constant 1 is added for it.

A basis receives the coordinates twice: `x`, standardised if that is on, and `u`, which runs
from 0 to 1 across the training points. Both are (columns, points). Only the polynomial basis is
ever given more than two columns, and only a basis with `one_column` is given one.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations_with_replacement, product

import numpy as np

from ..arrays import Floats

Terms = Iterator[tuple[str, Floats]]


def polynomial(x: Floats, _u: Floats, degree: int) -> Terms:
    """Every monomial up to the degree: x1, x2, x1^2, x1 x2, x2^2, ..."""
    powers = {1: x}
    for total in range(1, degree + 1):
        if total > 1:
            powers[total] = powers[total - 1] * x
        for factors in combinations_with_replacement(range(len(x)), total):
            exponents = Counter(factors).items()
            name = " ".join(f"x{i + 1}^{power}".removesuffix("^1") for i, power in exponents)
            yield name, reduce(np.multiply, [powers[power][i] for i, power in exponents])


def radial(_x: Floats, u: Floats, centres: int, width: float) -> Terms:
    """exp(-|u - centre|^2 / (2 sigma^2)), with the centres on a square grid, or in a row."""
    spacing = 1 / centres
    sigma = width * spacing
    for place in product(range(centres), repeat=len(u)):
        centre = (np.array(place) + 0.5) * spacing
        distance2 = ((u - centre[:, None]) ** 2).sum(axis=0)
        name = ",".join(str(i + 1) for i in place)
        yield f"g({name})", np.exp(-distance2 / (2 * sigma**2))


def fourier(_x: Floats, u: Floats, frequency: int) -> Terms:
    """sin and cos of pi (a u1 + b u2), for whole a and b with |a| + |b| up to the frequency."""
    for total in range(1, frequency + 1):
        if len(u) == 1:
            yield f"sin({total})", np.sin(np.pi * total * u[0])
            yield f"cos({total})", np.cos(np.pi * total * u[0])
            continue
        for b in range(total, -total, -1):
            a = total - abs(b)
            angle = np.pi * (a * u[0] + b * u[1])
            yield f"sin({a},{b})", np.sin(angle)
            yield f"cos({a},{b})", np.cos(angle)


@dataclass(frozen=True)
class Basis:
    label: str
    help: str
    terms: Callable[..., Terms]
    options: tuple[str, ...] = ()  # The fields of `Settings` that `terms` is also given.
    one_column: bool = False  # Whether `terms` also works along a single column.


BASES = {
    "polynomial": Basis(
        "Polynomial",
        "Products of powers of the coordinates.",
        polynomial,
        ("degree",),
        one_column=True,
    ),
    "radial": Basis(
        "Gaussian bumps",
        "g(i,j) is a bell curve on column i, row j of a grid over the data.",
        radial,
        ("centres", "width"),
        one_column=True,
    ),
    "fourier": Basis(
        "Sines and cosines",
        "sin(a,b) is sin(π(a u₁ + b u₂)), where u runs from 0 to 1 across the data.",
        fourier,
        ("frequency",),
        one_column=True,
    ),
}
