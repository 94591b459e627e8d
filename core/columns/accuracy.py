"""How well a linear model tells the classes apart."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from ..data.folds import NEVER_TESTED, stratified_folds
from ..progress import Progress, no_progress
from .projections import Projection
from .scaling import standardised
from .softmax import fit_softmax

FOLDS = 5
# scikit-learn's C. The penalty is light, since the Playground has none unless asked.
INVERSE_PENALTY = 10.0


def predictions(z: Floats, labels: Ints, new: Floats, balanced: bool = False) -> Ints:
    """The classes that softmax regression, fitted to `z` and `labels`, gives the `new` points."""
    classes, labels = np.unique(labels, return_inverse=True)
    weights = fit_softmax(z, labels, INVERSE_PENALTY, balanced)
    return classes[(weights[:, 0] + new @ weights[:, 1:].T).argmax(axis=1)]


def cross_validated_accuracy(
    values: Floats,
    labels: Ints,
    project: Callable[[Floats, Ints], Projection] | None = None,
    progress: Progress = no_progress,
    groups: Ints | None = None,
    balanced: bool = False,
) -> float:
    """The fraction of points classified rightly by a model that has not seen their fold.

    The scaling, and the projection if there is one, have not seen it either. A class's only point
    is not counted. Each of the `groups` lies in one fold. If `balanced`, the classes count
    equally, both in the fit and in the result, which is then the mean of their recalls.
    """
    folds = stratified_folds(labels, FOLDS, seed=0, groups=groups)
    right = np.zeros(len(labels), dtype=bool)
    for fold in range(folds.max() + 1):
        progress(fold / FOLDS)
        training = folds != fold
        z = standardised(values, training)
        if project:
            z = standardised(z @ project(z[training], labels[training]).loadings, training)
        predicted = predictions(z[training], labels[training], z[~training], balanced)
        right[~training] = predicted == labels[~training]
    tested = folds != NEVER_TESTED
    if balanced and tested.any():
        recalls = [right[tested & (labels == k)].mean() for k in np.unique(labels[tested])]
        return float(np.mean(recalls))
    return float(right.sum() / max(tested.sum(), 1))
