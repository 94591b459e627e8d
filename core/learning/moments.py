"""The features' second moments, which give the objective its shape in W.

Where features differ in size or are nearly parallel, as high powers are, the objective is a long
narrow valley. Plain descent crawls along it; dividing the gradient by the moments makes it round.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .lanczos import largest_eigenpairs
from .objective import Objective
from .penalties import l2_curvature

# Each diagonal entry grows by this share, so that M has an inverse even if features repeat one
# another or outnumber the points.
RIDGE = 1e-8


def features_by_class(objective: Objective) -> list[Floats]:
    starts = np.searchsorted(objective.labels, range(1, len(objective.code)))
    return np.split(objective.features, starts, axis=1)


def second_moments(objective: Objective, point_weights: Floats) -> Floats:
    """(classifiers, features, features): the sum over points of a h h^T.

    `point_weights` is (classes, classifiers), and holds a for a point of each class.
    """
    return np.tensordot(
        point_weights.T, np.array([h @ h.T for h in features_by_class(objective)]), 1
    )


def largest_moments(objective: Objective, point_weights: Floats) -> Floats:
    """(classifiers,): the largest eigenvalue of each of `second_moments`, without forming them.

    That takes time in proportion to the features, and not to their square.
    """
    distinct, which = np.unique(point_weights, axis=1, return_inverse=True)

    def times(V: Floats) -> Floats:
        product = np.zeros_like(V)
        for h, a in zip(features_by_class(objective), distinct, strict=True):
            product[a > 0] += a[a > 0, None] * (V[a > 0] @ h @ h.T)
        return product

    return largest_eigenpairs(times, distinct.shape[1], len(objective.features))[0][which.ravel()]


@dataclass(frozen=True, eq=False)
class Whitening:
    """Each classifier's matrix M, and its inverse. Both are (classifiers, features, features)."""

    moments: Floats
    inverse: Floats


def whitening(objective: Objective, l2: float) -> Whitening:
    """M = sum over points of a h h^T, plus lambda I, with the objective's own point weights a.

    So a binary classifier's M covers only the points that it sees. The bias has no lambda.
    """
    moments = second_moments(objective, objective.point_weights)
    features = moments.shape[-1]
    diagonal = moments.diagonal(axis1=1, axis2=2)
    # A feature far smaller than the constant 1 may be mere rounding, and is not magnified. A
    # classifier that sees no points has only zeros, and gets the identity.
    size = np.maximum(diagonal, diagonal[:, :1])
    added = l2_curvature(features, l2) + np.where(size > 0, RIDGE * size, 1)
    moments = moments + added[:, None, :] * np.eye(features)
    # Inverted with a unit diagonal, because the features' sizes span many powers of ten.
    root = np.sqrt(moments.diagonal(axis1=1, axis2=2))
    scale = root[:, :, None] * root[:, None, :]
    return Whitening(moments, np.linalg.inv(moments / scale) / scale)
