"""Two axes that each blend all columns. `z` is (points, columns), standardised."""

import re
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError

# Keeps S_w invertible when columns repeat one another or outnumber the points.
_RIDGE = 1e-6
# Saved projects are known by this name to have Fisher's axes, so it must not change.
FISHER_AXIS = re.compile(r"LD[12] \(\d+% of separation\)")


@dataclass(frozen=True, eq=False)
class Projection:
    """The points' coordinates are `z @ loadings`, and `loadings` is (columns, 2)."""

    loadings: Floats
    axis_names: tuple[str, str]


def principal_components(z: Floats) -> Projection:
    """The two directions of greatest variance."""
    _check_spread(z, "Principal components")
    variances, directions = _eigenpairs(scatter(z))
    first, second = np.abs(variances[:2]) / variances.sum()
    names = f"PC1 ({first:.0%} of variance)", f"PC2 ({second:.0%} of variance)"
    return Projection(_signed(directions[:, :2]), names)


def fisher_axes(z: Floats, labels: Ints) -> Projection:
    """The two leading solutions of S_b w = λ S_w w, each with variance 1 within the classes.

    Two classes have only one. The second axis is then the direction of greatest variance among
    those uncorrelated with the first.
    """
    _check_spread(z, "Fisher's axes")
    classes, labels = np.unique(labels, return_inverse=True)
    class_mean = class_means(z, labels)[labels]
    within = scatter(z - class_mean) / len(z) + _RIDGE * np.eye(z.shape[1])
    between = scatter(class_mean) / len(z)
    if len(classes) < 2 or np.trace(between) < 1e-20:
        raise InputError("Fisher's axes need classes whose means differ. Choose x and y instead.")

    # Where S_w is the identity, the problem is an ordinary one of eigenvectors.
    variances, directions = _eigenpairs(within)
    whitening = directions / np.sqrt(variances)
    ratios, directions = _eigenpairs(whitening.T @ between @ whitening)
    loadings = whitening @ directions[:, :2]
    first, second = np.abs(ratios[:2]) / ratios.sum()
    names = f"LD1 ({first:.0%} of separation)", f"LD2 ({second:.0%} of separation)"
    if len(classes) == 2:
        total = scatter(z)
        covariances = total @ loadings[:, 0]
        away = np.eye(z.shape[1]) - np.outer(covariances, covariances) / (covariances @ covariances)
        loadings[:, 1] = _eigenpairs(away @ total @ away)[1][:, 0]
        names = names[0], "PC1 of the rest"
    return Projection(_signed(loadings), names)


def scatter(z: Floats) -> Floats:
    """zᵀz. In the browser, where NumPy has no BLAS, it is far quicker on contiguous columns."""
    columns = np.ascontiguousarray(z.T)
    return columns @ columns.T


def class_means(z: Floats, labels: Ints) -> Floats:
    """(classes, columns), for labels 0, 1, ... that all have points."""
    return np.array([z[labels == label].mean(axis=0) for label in range(labels.max() + 1)])


def _check_spread(z: Floats, subject: str) -> None:
    if z.any(axis=0).sum() < 2:
        raise InputError(f"{subject} need two columns that vary. Choose x and y instead.")


def _eigenpairs(symmetric: Floats) -> tuple[Floats, Floats]:
    """Largest first."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], vectors[:, ::-1]


def _signed(loadings: Floats) -> Floats:
    """A direction's sign is arbitrary: make its largest loading positive."""
    return loadings * np.sign(loadings[np.abs(loadings).argmax(axis=0), [0, 1]])
