"""Basis functions. Each yields (name, column) for its terms; the constant 1 is added for it.

A basis receives the two coordinates twice: `x`, standardised if that is on, and `u`, which runs
from 0 to 1 across the training points. Both are (2, points).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..arrays import Floats

Terms = Iterator[tuple[str, Floats]]


def polynomial(x: Floats, _u: Floats, degree: int) -> Terms:
    """Every monomial up to the degree: x1, x2, x1^2, x1 x2, x2^2, ..."""
    powers = [np.ones_like(x)]
    for total in range(1, degree + 1):
        powers.append(powers[-1] * x)
        for j in range(total + 1):
            i = total - j
            yield f"{_power('x1', i)} {_power('x2', j)}".strip(), powers[i][0] * powers[j][1]


def radial(_x: Floats, u: Floats, centres: int, width: float) -> Terms:
    """exp(-|u - centre|^2 / (2 sigma^2)), with the centres on a square grid."""
    spacing = 1 / centres
    sigma = width * spacing
    for i, j in product(range(centres), repeat=2):
        distance2 = (u[0] - (i + 0.5) * spacing) ** 2 + (u[1] - (j + 0.5) * spacing) ** 2
        yield f"g({i + 1},{j + 1})", np.exp(-distance2 / (2 * sigma**2))


def fourier(_x: Floats, u: Floats, frequency: int) -> Terms:
    """sin and cos of pi (a u1 + b u2), for whole a and b with |a| + |b| up to the frequency."""
    for total in range(1, frequency + 1):
        for b in range(total, -total, -1):
            a = total - abs(b)
            angle = np.pi * (a * u[0] + b * u[1])
            yield f"sin({a},{b})", np.sin(angle)
            yield f"cos({a},{b})", np.cos(angle)


def _power(name: str, exponent: int) -> str:
    return {0: "", 1: name}.get(exponent, f"{name}^{exponent}")


@dataclass(frozen=True)
class Basis:
    label: str
    help: str
    terms: Callable[..., Terms]
    options: tuple[str, ...] = ()  # The fields of `Settings` that `terms` is also given.


BASES = {
    "polynomial": Basis(
        "Polynomial", "Products of powers of the two coordinates.", polynomial, ("degree",)
    ),
    "radial": Basis(
        "Gaussian bumps",
        "g(i,j) is a bell curve on column i, row j of a grid over the data.",
        radial,
        ("centres", "width"),
    ),
    "fourier": Basis(
        "Sines and cosines",
        "sin(a,b) is sin(π(a u₁ + b u₂)), where u runs from 0 to 1 across the data.",
        fourier,
        ("frequency",),
    ),
}
