"""Which two columns show the classes best."""

from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints
from ..progress import Progress, no_progress
from .accuracy import predictions
from .projections import class_means
from .scaling import standardised

Pair = tuple[int, int]

_SHORTLIST = 30
_FINALISTS = 12
# A pair whose classes stand further apart makes a better picture, and is worth this much accuracy.
_TOLERANCE = 0.015


def best_pairs(values: Floats, labels: Ints, progress: Progress = no_progress) -> list[Pair]:
    """A few pairs of columns, the one to suggest first and the others by falling accuracy.

    Gaussian classes with one covariance judge all pairs quickly, and softmax regression the best.
    """
    z = standardised(values)
    classes, labels = np.unique(labels, return_inverse=True)
    means = class_means(z, labels)
    residuals = z - means[labels]
    covariance = residuals.T @ residuals / len(z) + 1e-6 * np.eye(z.shape[1])
    log_priors = np.log(np.bincount(labels) / len(labels))
    one, other = np.triu_indices(len(classes), k=1)

    def log_error_bound(columns: tuple[int, ...]) -> float:
        """Bhattacharyya's, which gains nothing from moving a well-separated class further off."""
        apart = means[:, columns][one] - means[:, columns][other]
        distances = apart.T * np.linalg.solve(covariance[np.ix_(columns, columns)], apart.T)
        return float(np.logaddexp.reduce(-distances.sum(axis=0) / 8))

    def gaussian_errors(columns: tuple[int, ...]) -> int:
        weights = np.linalg.solve(covariance[np.ix_(columns, columns)], means[:, columns].T)
        biases = log_priors - (means[:, columns].T * weights).sum(axis=0) / 2
        return int(((z[:, columns] @ weights + biases).argmax(axis=1) != labels).sum())

    singles = [(at,) for at in range(z.shape[1])]
    shortlist = {
        at
        for measure in (log_error_bound, gaussian_errors)
        for (at,) in sorted(singles, key=measure)[:_SHORTLIST]
    }
    pairs = sorted(combinations(sorted(shortlist), 2), key=log_error_bound)
    finalists = dict.fromkeys(pairs[:_FINALISTS] + sorted(pairs, key=gaussian_errors)[:_FINALISTS])

    accuracy = {}
    for done, pair in enumerate(finalists):
        progress(done / len(finalists))
        accuracy[pair] = (predictions(z[:, pair], labels, z[:, pair]) == labels).mean()
    accuracy[pairs[0]] += _TOLERANCE
    return sorted(accuracy, key=lambda pair: -accuracy[pair])
