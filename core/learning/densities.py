"""LDA, QDA and Gaussian naive Bayes: a normal density for each class, and the scores that follow.

A class's score is its log prior plus its log density, which up to a shared constant is

    log prior - 1/2 log |S| - 1/2 (x - m)^T S^-1 (x - m)

for its mean m and covariance S. The three models differ only in the S that they allow. Each
estimate is the one of greatest likelihood, which divides by the number of points.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

# A variance below this share of the whole data's, in the same direction, counts as none.
FLAT = 1e-10
# Naive Bayes adds this share of the largest column's variance to each, as scikit-learn does.
SMOOTHING = 1e-9


@dataclass(frozen=True, eq=False)
class Densities:
    """One for each class that has points."""

    priors: Floats  # (classes,)
    means: Floats  # (classes, terms)
    covariances: Floats  # (classes, terms, terms)
    # (terms, directions): in these the data has a spread of 1 and no correlation. Directions in
    # which it never varies are left out, since they say nothing and no S has an inverse there.
    axes: Floats
    borrowed: Ints  # The classes whose own points could not give them a covariance.

    def scores(self) -> tuple[Floats, Floats, Floats]:
        """Each class's c, b and A, where its score is c + b.x + x^T A x."""
        variances, directions = np.linalg.eigh(self.axes.T @ self.covariances @ self.axes)
        variances = np.maximum(variances, FLAT**2)
        roots = self.axes @ directions / np.sqrt(variances)[:, None, :]
        inverses = roots @ roots.transpose(0, 2, 1)
        b = np.einsum("kij,kj->ki", inverses, self.means)
        log_determinants = np.log(variances).sum(axis=1)
        c = np.log(self.priors) - log_determinants / 2 - (b * self.means).sum(axis=1) / 2
        return c, b, -inverses / 2


def lda(classes: list[Floats]) -> Densities:
    """All classes share one covariance. Each class's points are (points, terms)."""
    shared = np.array([_pooled(classes)] * len(classes))
    return _densities(classes, shared, _varying_axes(classes), [])


def qda(classes: list[Floats]) -> Densities:
    """Each class has its own covariance.

    A class that is flat in some direction, as one with few points always is, would have a density
    of zero nearly everywhere. It gets one more point's worth of the shared covariance.
    """
    axes, shared = _varying_axes(classes), _pooled(classes)
    covariances, borrowed = [], []
    for k, points in enumerate(classes):
        scatter, count = _scatter(points), len(points)
        if (np.linalg.eigvalsh(axes.T @ scatter @ axes) < FLAT * count).any():
            scatter, count = scatter + shared, count + 1
            borrowed.append(k)
        covariances.append(scatter / count)
    return _densities(classes, np.array(covariances), axes, borrowed)


def naive_bayes(classes: list[Floats]) -> Densities:
    """Each class has its own variances, and within a class the columns are taken as independent.

    A class of one point has no variances, and gets the shared ones.
    """
    spreads = _spreads(np.vstack(classes))
    shared = _pooled(classes).diagonal()
    variances = np.array([points.var(axis=0) if len(points) > 1 else shared for points in classes])
    variances += SMOOTHING * spreads.max() ** 2
    axes = np.eye(len(spreads))[:, spreads > 0] / spreads[spreads > 0]
    borrowed = [k for k, points in enumerate(classes) if len(points) == 1]
    return _densities(classes, variances[:, None] * np.eye(len(spreads)), axes, borrowed)


def _densities(
    classes: list[Floats], covariances: Floats, axes: Floats, borrowed: list[int]
) -> Densities:
    counts = np.array([len(points) for points in classes])
    means = np.array([points.mean(axis=0) for points in classes])
    return Densities(counts / counts.sum(), means, covariances, axes, np.array(borrowed, dtype=int))


def _scatter(points: Floats) -> Floats:
    deviations = points - points.mean(axis=0)
    return np.asarray(deviations.T @ deviations)


def _pooled(classes: list[Floats]) -> Floats:
    """The covariance within the classes. A trace of the whole data's keeps it from being flat."""
    everything = np.vstack(classes)
    within = np.sum([_scatter(points) for points in classes], axis=0)
    return np.asarray((within + FLAT * _scatter(everything)) / len(everything))


def _spreads(points: Floats) -> Floats:
    """Each column's standard deviation, or 0 if its values differ only by rounding."""
    varies = np.ptp(points, axis=0) > 1e-14 * np.abs(points).max(axis=0)
    return np.where(varies, points.std(axis=0), 0)


def _varying_axes(classes: list[Floats]) -> Floats:
    everything = np.vstack(classes)
    spreads = _spreads(everything)
    scaling = np.eye(len(spreads))[:, spreads > 0] / spreads[spreads > 0]
    variances, directions = np.linalg.eigh(_scatter(everything @ scaling) / len(everything))
    varies = variances > FLAT
    return np.asarray(scaling @ directions[:, varies] / np.sqrt(variances[varies]))


@dataclass(frozen=True)
class DensityModel:
    label: str
    estimate: Callable[[list[Floats]], Densities]
    degree: int  # Where S is shared, so is x^T A x, which then decides nothing.


DENSITY_MODELS = {
    "lda": DensityModel("LDA", lda, degree=1),
    "qda": DensityModel("QDA", qda, degree=2),
    "naive_bayes": DensityModel("Naive Bayes", naive_bayes, degree=2),
}
