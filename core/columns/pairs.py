"""Which two columns show the classes best."""

from itertools import chain, combinations

import numpy as np

from ..arrays import Floats, Ints
from ..progress import Progress, no_progress
from .accuracy import predictions
from .projections import class_means, scatter
from .scaling import standardised

Pair = tuple[int, int]

_SHORTLIST = 30
_FINALISTS = 12
# A pair whose classes stand further apart makes a better picture, and is worth this much accuracy.
_TOLERANCE = 0.015
LUCKY_ROWS = 2.5  # In a short table, a lead of fewer rows than this is luck too.


def best_pair(
    values: Floats, labels: Ints, progress: Progress = no_progress, lucky_rows: float = LUCKY_ROWS
) -> Pair:
    """The pair of columns to suggest: the most accurate of the promising, or nearly so."""
    z = standardised(values)
    finalists = promising_pairs(values, labels, 2 * _FINALISTS)
    accuracy = {}
    for done, pair in enumerate(finalists):
        progress(done / len(finalists))
        accuracy[pair] = (predictions(z[:, pair], labels, z[:, pair]) == labels).mean()
    accuracy[finalists[0]] += max(_TOLERANCE, lucky_rows / len(labels))
    return max(accuracy, key=accuracy.__getitem__)


def promising_pairs(values: Floats, labels: Ints, count: int) -> list[Pair]:
    """That many pairs of columns, or all. The one whose classes stand furthest apart is first.

    They are judged quickly, as Gaussian classes with one covariance.
    """
    z = standardised(values)
    classes, labels = np.unique(labels, return_inverse=True)
    means = class_means(z, labels)
    covariance = scatter(z - means[labels]) / len(z) + 1e-6 * np.eye(z.shape[1])
    priors = np.bincount(labels) / len(labels)
    one, other = np.triu_indices(len(classes), k=1)

    def log_error_bound(columns: tuple[int, ...]) -> float:
        """Bhattacharyya's, which gains nothing from moving a well-separated class further off."""
        apart = means[:, columns][one] - means[:, columns][other]
        distances = apart.T * np.linalg.solve(covariance[np.ix_(columns, columns)], apart.T)
        return float(np.logaddexp.reduce(-distances.sum(axis=0) / 8))

    def gaussian_errors(columns: tuple[int, ...]) -> int:
        weights = np.linalg.solve(covariance[np.ix_(columns, columns)], means[:, columns].T)
        biases = np.log(priors) - (means[:, columns].T * weights).sum(axis=0) / 2
        return int(((z[:, columns] @ weights + biases).argmax(axis=1) != labels).sum())

    singles = [(at,) for at in range(z.shape[1])]
    shortlist = {
        at
        for measure in (log_error_bound, gaussian_errors)
        for (at,) in sorted(singles, key=measure)[:_SHORTLIST]
    }
    # Two columns can separate the classes together though each is useless alone.
    together = _most_separated(covariance, scatter(means * np.sqrt(priors)[:, None]))
    pairs = sorted(sorted({*combinations(sorted(shortlist), 2), *together}), key=log_error_bound)
    in_turn = zip(pairs, sorted(pairs, key=gaussian_errors), strict=True)
    return list(dict.fromkeys(chain.from_iterable(in_turn)))[:count]


def _most_separated(within: Floats, between: Floats) -> list[Pair]:
    """The leaders of all pairs by Fisher's criterion, trace(S_w⁻¹ S_b), written out for 2 × 2."""
    i, j = np.triu_indices(len(within), k=1)
    trace = within[j, j] * between[i, i] + within[i, i] * between[j, j]
    trace -= 2 * within[i, j] * between[i, j]
    criterion = trace / (within[i, i] * within[j, j] - within[i, j] ** 2)
    return [(int(i[at]), int(j[at])) for at in np.argsort(-criterion)[: _SHORTLIST**2 // 2]]
