"""Models that are solved outright. Each becomes a run with one set of weights and no steps."""

from dataclasses import replace
from numbers import Real

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset, require_dataset
from ..errors import InputError
from ..phrases import listed, quoted
from . import newton
from .densities import DENSITY_MODELS, Densities
from .features import unsuited
from .problem import Problem
from .run import Run
from .settings import Settings
from .solvers.minimum import minimum
from .training import check_size, train

# The squares of a column that lies so many spreads from 0 keep too few digits of its variation.
_FARTHEST_FROM_ZERO = 1e6


def fit(
    data: Dataset, model: str, C: float = 1.0, *, validation_fraction: float = 0.0, seed: int = 0
) -> Run:
    """Solve "lda", "qda", "naive_bayes" or "svm", in the data's own units.

    C is the support vector machine's price for each point's hinge loss.

    >>> data = Dataset([[0, 0], [0, 1], [4, 0], [4, 1]], [0, 0, 1, 1], ["left", "right"])
    >>> fit(data, "svm", C=100).coefficients().round(4) + 0
    array([[ 1. , -0.5,  0. ]])
    """
    require_dataset(data)
    split = Settings(validation_fraction=validation_fraction, seed=seed)
    if model == "svm":
        return _support_vector_machine(data, split, C)
    if not isinstance(model, str) or model not in DENSITY_MODELS:
        names = listed([quoted(name) for name in (*DENSITY_MODELS, "svm")], "or")
        raise InputError(f"There is no model {quoted(str(model))}. Use {names}.")
    return fit_densities(data, model, split)[0]


def fit_densities(data: Dataset, model: str, split: Settings) -> tuple[Run, Densities, Ints]:
    """On the rows that `split` trains on: the run, its densities, and their classes."""
    entry = DENSITY_MODELS[model]
    settings = _as_it_is(split).replace(degree=entry.degree)
    if reason := unsuited(settings, data):
        if model != "naive_bayes":
            raise InputError(f"{entry.label} needs the terms of degree 2. {reason}")
        settings = settings.replace(basis=_with_squares, degree=1)
    problem = Problem(data, settings)
    check_size(problem)
    numbers, labels = problem.numbers(problem.training_rows), data.labels[problem.training_rows]
    _check_digits(problem, numbers, entry.degree)
    present = np.unique(labels)
    densities = entry.estimate([numbers[labels == k] for k in present])
    rows = _weights(problem, numbers, *densities.scores())
    # A class with no points has no density. It stays far behind another class everywhere.
    weights = np.tile(rows[0], (data.n_classes, 1))
    weights[:, 0] -= 50
    weights[present] = rows
    warning = None
    if len(densities.borrowed):
        names = listed([quoted(data.class_names[k]) for k in present[densities.borrowed]])
        warning = (
            f"The points of {names} do not vary in every direction, so some spread is borrowed "
            "from the other classes."
        )
    return _run_of(problem, weights, warning), densities, present


def _support_vector_machine(data: Dataset, split: Settings, C: float) -> Run:
    """|w|^2 / 2 + C times the summed hinge loss, for each pair of classes."""
    if not isinstance(C, Real) or not C >= 1e-100:
        raise InputError(f"C cannot be {C!r}: it should be a number above 0.")
    settings = _as_it_is(split).replace(
        strategy="all_pairs", loss="hinge", reduction="sum", l2=1 / C, balance=False
    )
    problem = Problem(data, settings)
    check_size(problem)
    if reason := newton.unsuited(problem):
        raise InputError(f"The support vector machine is solved by Newton's method. {reason}")
    weights, converged = minimum(problem)
    stopped = "The solver stopped short of the minimum. Try a smaller C, or columns of like sizes."
    return _run_of(problem, weights, None if converged else stopped)


def _as_it_is(split: Settings) -> Settings:
    """The same training rows, with no standardising and no steps."""
    same = {name: getattr(split, name) for name in ("validation_fraction", "seed", "split")}
    return Settings(standardize=False, steps=0, **same)


def _run_of(problem: Problem, weights: Floats, warning: str | None) -> Run:
    run = train(problem.data, problem.settings.replace(initial_weights=weights))
    return replace(run, warning=warning)


def _with_squares(x: Floats) -> Floats:
    """All that naive Bayes uses of degree 2, for a table too wide to have the products too."""
    return np.hstack([x, x * x])


def _weights(problem: Problem, numbers: Floats, c: Floats, b: Floats, A: Floats) -> Floats:
    """The scores c + b.x + x^T A x, as weights on the problem's features."""
    if problem.settings.basis is _with_squares:
        return np.column_stack([c, b, A.diagonal(axis1=1, axis2=2)])
    places = {name: place for place, name in enumerate(problem.features.names)}
    weights = np.zeros((len(c), len(places)))
    weights[:, : 1 + b.shape[1]] = np.column_stack([c, b])
    if problem.settings.degree == 1:
        return weights
    for i, j in zip(*np.triu_indices(b.shape[1]), strict=True):
        name = f"x{i + 1}^2" if i == j else f"x{i + 1} x{j + 1}"
        weight = A[:, i, j] * (1 if i == j else 2)
        if name in places:
            weights[:, places[name]] = weight
        elif (numbers[:, i] * numbers[:, j]).any():
            # The basis has no products within a column of categories. Each is 0 or its later term.
            weights[:, 1 + j] += weight
    return weights


def _check_digits(problem: Problem, numbers: Floats, degree: int) -> None:
    extents, sizes = np.ptp(numbers, axis=0), np.abs(numbers).max(axis=0)
    is_lost = (sizes > _FARTHEST_FROM_ZERO ** (2 / degree) * extents) | (extents < 1e-60)
    is_lost |= sizes > 1e60
    if (lost := np.flatnonzero(is_lost & ~problem.features.constant)).size:
        raise InputError(
            f"This model works in the data's own units, and those of "
            f"{quoted(problem.encoding.names[lost[0]])} lose too many digits. Shift or scale that "
            "column so that its values lie around 0."
        )
