"""An objective in the form that the iterative solvers share.

Softmax and the hinge losses see only differences of scores, so K classes need just K - 1 rows of
weights V: the classes' scores are `axes @ V @ h`. A binary problem is the case of two classes whose
scores are s/2 and -s/2, on which each joint loss equals its binary form.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ..losses import Loss
from ..penalties import l2_curvature, l2_penalty

# A fit has converged when the solver's estimate of the fall still to come is this share of the
# objective.
TOLERANCE = 1e-7
MOST_ITERATIONS = 200

Solution = tuple[Floats, bool]  # The weights, and whether they are the minimum.
Checkpoint = Callable[[], None]  # Called at every iteration. It may raise to abandon the work.

BINARY_AXES = np.array([[0.5], [-0.5]])


def zero_sum_axes(classes: int) -> Floats:
    """(classes, classes - 1) orthonormal columns that each add up to zero.

    The penalty makes the rows of W add up to zero, and along these axes |V| equals |W|.
    """
    return np.linalg.qr(np.eye(classes)[:, 1:] - 1 / classes)[0]


@dataclass(frozen=True)
class Reduced:
    loss: Loss
    axes: Floats  # (classes, rows of V)
    h: Floats  # (features, points), the constant first
    y: Floats  # (classes, points), one-hot
    point_weights: Floats  # (points,)
    l2: float

    def scores(self, V: Floats) -> Floats:
        return self.axes @ V @ self.h

    def cost(self, V: Floats) -> float:
        losses, _ = self.loss.joint(self.scores(V), self.y)
        return float(self.point_weights @ losses + l2_penalty(V, self.l2).sum())

    def hessian(self, vectors: Floats, masses: Floats) -> Floats:
        """In V, if a point's second derivative in V h is the scatter of its groups of vectors.

        Vectors are (points, groups, members, rows of V), and each has a mass. The penalty's own
        second derivative is added.
        """
        h, (width, n), rows = self.h.T, self.h.shape, self.axes.shape[1]
        portion = masses / masses.sum(axis=-1, keepdims=True)
        centred = vectors - np.einsum("ngm,ngmr->ngr", portion, vectors)[:, :, None]
        root = (centred * np.sqrt(masses)[..., None]).reshape(n, -1, rows)
        scatter = root.transpose(0, 2, 1) @ root
        hessian = np.empty((rows * width, rows * width))
        for k in range(rows):
            band = h.T @ (scatter[:, k, k:, None] * h[:, None]).reshape(n, -1)
            start, end = k * width, (k + 1) * width
            hessian[start:, start:end], hessian[start:end, start:] = band.T, band
        hessian.flat[:: len(hessian) + 1] += np.tile(l2_curvature(width, self.l2), rows)
        return hessian


def newton_step(hessian: Floats, gradient: Floats) -> Floats:
    """-H^-1 G, with H scaled to a unit diagonal: the features' sizes span many powers of ten."""
    scale = 1 / np.sqrt(np.maximum(hessian.diagonal(), 1e-100))
    scaled = scale[:, None] * hessian * scale
    np.fill_diagonal(scaled, 1 + 1e-14)
    return -(scale * np.linalg.solve(scaled, scale * gradient.ravel())).reshape(gradient.shape)
