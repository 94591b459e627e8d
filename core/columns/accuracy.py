"""How well a linear model tells the classes apart."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from ..data.sampling import shuffled_classes
from ..progress import Progress, no_progress
from .projections import Projection
from .scaling import standardised

FOLDS = 5
# scikit-learn's C. The penalty is light, since the Playground has none unless asked.
INVERSE_PENALTY = 10.0


def predictions(z: Floats, labels: Ints, new: Floats) -> Ints:
    """The classes that softmax regression, fitted to `z` and `labels`, gives the `new` points."""
    from sklearn.linear_model import LogisticRegression

    if (labels == labels[0]).all():
        return np.full(len(new), labels[0])
    return LogisticRegression(C=INVERSE_PENALTY, max_iter=1000).fit(z, labels).predict(new)


def stratified_folds(labels: Ints) -> Ints:
    """Each point's fold: the classes are shuffled, and dealt out in turn."""
    folds = np.empty(len(labels), dtype=int)
    folds[np.concatenate(list(shuffled_classes(labels, seed=0)))] = np.arange(len(labels)) % FOLDS
    return folds


def cross_validated_accuracy(
    values: Floats,
    labels: Ints,
    project: Callable[[Floats, Ints], Projection] | None = None,
    progress: Progress = no_progress,
) -> float:
    """The fraction of points classified rightly by a model that has not seen their fold.

    The scaling, and the projection if there is one, have not seen it either.
    """
    folds = stratified_folds(labels)
    right = 0
    for fold in np.unique(folds):
        progress(fold / FOLDS)
        training = folds != fold
        z = standardised(values, training)
        if project:
            z = standardised(z @ project(z[training], labels[training]).loadings, training)
        predicted = predictions(z[training], labels[training], z[~training])
        right += (predicted == labels[~training]).sum()
    return float(right / len(labels))
