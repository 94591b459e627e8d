"""The data term of the objective, and its gradient in W.

W is (classifiers, features), or a stack of those to measure several steps at once. The features h
are (features, points): a column is one point.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ..arrays import Floats, Ints
from . import blocks
from .lookups import looked_up
from .losses import Loss

LossAndGradient = tuple[Floats, Floats]


def joint_term(loss: Loss, W: Floats, h: Floats, y: Floats, a: Floats) -> LossAndGradient:
    """All rows of W share one loss. y holds the one-hot targets.

    a is one number, the weight of each of these points. Classes that differ in their weight are
    given to this function one at a time.

    J = sum over points of a loss(W h, y)
    dJ/dW = sum over points of a (dloss/ds) h^T
    """
    losses, slopes = loss.joint(W @ h, y)
    return a * losses.sum(axis=-1, keepdims=True), a * (slopes @ h.T)


def binary_term(loss: Loss, W: Floats, h: Floats, t: Floats, a: Floats) -> LossAndGradient:
    """Each row w of W has a loss of its own: one-vs-all, all-pairs and the tree all train so.

    For each classifier and point, t is the target, +1 or -1, and a is the point's weight, which
    is 0 if the classifier never sees its class.

        J = sum over points of a loss(t w.h)
        dJ/dw = sum over points of a t (dloss/dm) h
    """
    losses, slopes = loss.binary(t * (W @ h))
    return (a * losses).sum(axis=-1), (a * t * slopes) @ h.T


def balanced_class_weights(counts: Ints) -> Floats:
    """(classes,): n / (K n_k), which makes every class count equally, total unchanged.

    A class with no points is not one of the K, and keeps a weight of 1.

    >>> balanced_class_weights(np.array([1, 4, 0])).tolist()
    [2.5, 0.625, 1.0]
    """
    share = counts.sum() / np.count_nonzero(counts)
    return np.where(counts > 0, share / np.maximum(counts, 1), 1)


def balanced_weights(code: Floats, counts: Ints) -> Floats:
    """(classes, classifiers): point weights that make both sides count equally, total unchanged.

    A problem with an empty side has nothing to balance, and keeps weights of 1.

    >>> balanced_weights(np.array([[1.0], [-1.0]]), np.array([1, 4])).ravel().tolist()
    [2.5, 0.625]
    """
    positives, negatives = counts @ (code > 0), counts @ (code < 0)
    same_side = np.where(code > 0, positives, negatives)
    balanced = (positives + negatives) / (2 * np.maximum(same_side, 1))
    return np.abs(code) * np.where((positives > 0) & (negatives > 0), balanced, 1)


@dataclass(frozen=True, eq=False)
class Objective:
    """One of those two terms, over a fixed set of points that are sorted by class."""

    loss: Loss
    code: Floats  # (classes, classifiers): a class's row holds its targets.
    binary: bool
    # Shaped like the code: 1, or what balancing asks for; 0 if never seen. Under the joint term,
    # a class has the same weight in every column.
    class_weights: Floats
    mean: bool
    features: Floats
    labels: Ints
    # For speed only: the rows of the features that each column of categories has become.
    category_rows: tuple[Ints, ...] = ()

    def __call__(self, weights: Floats) -> LossAndGradient:
        """The losses (..., objectives) and the gradient, which has the shape of the weights."""
        term = binary_term if self.binary else joint_term
        return blocks.add_up(partial(term, self.loss), weights, self._blocks)

    def on(self, features: Floats, labels: Ints) -> "Objective":
        """The same objective, class weights included, over other points."""
        return replace(self, features=features, labels=labels)

    def batch(self, positions: Ints) -> "Objective":
        """The same objective over some of its points; `positions` must be sorted."""
        features, labels = self.features[:, positions], self.labels[positions]
        # A batch is used once, which would not repay building its lookups.
        return replace(self, features=features, labels=labels, category_rows=())

    @property
    def seen(self) -> Ints:
        """How many of the points each classifier sees, or 1 if that is none."""
        counts = np.bincount(self.labels, minlength=len(self.code))
        return np.maximum(counts @ (self.class_weights > 0), 1)

    @property
    def point_weights(self) -> Floats:
        """(classes, classifiers): the factor a on the loss of one point of that class."""
        return self.class_weights / self.seen if self.mean else self.class_weights

    @cached_property
    def _blocks(self) -> list[blocks.Block]:
        split = blocks.for_binary_term if self.binary else blocks.for_joint_term
        parts = split(self.features, self.labels, self.code, self.point_weights)
        if not self.category_rows:
            return parts
        return [
            part._replace(features=looked_up(part.features, self.category_rows)) for part in parts
        ]
