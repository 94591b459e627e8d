"""The softmax and hinge losses in the one form that their solvers need.

Each is built from straight pieces, offset + slope . s, of a point's scores s. A hinge loss takes
the largest piece of each group and adds the groups up; softmax takes logsumexp in its place.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints


@dataclass(frozen=True)
class Pieces:
    """One objective over weights (scores, features), whose first column is the free bias."""

    features: Floats  # (points, features)
    slopes: Floats  # (points, groups, pieces, scores)
    offsets: Floats  # (points, groups, pieces)
    shares: Floats  # (points, 1, 1): the factor on each point's loss
    l2: float

    def change(self, step: Floats) -> Floats:
        """How far each piece moves when the weights move by `step`."""
        return np.einsum("ngps,ns->ngp", self.slopes, self.features @ step.T)

    def penalty(self, weights: Floats) -> float:
        return self.l2 / 2 * float((weights[:, 1:] ** 2).sum())

    def gradient(self, weights: Floats, pulls: Floats) -> Floats:
        """Of the penalty plus the sum of the pieces, each multiplied by its pull."""
        gradient = np.einsum("ngp,ngps->sn", pulls, self.slopes) @ self.features
        gradient[:, 1:] += self.l2 * weights[:, 1:]
        return gradient

    def hessian(self, stiffness: Floats) -> Floats:
        """The penalty's, plus the spread of each group's slopes, weighted by `stiffness`."""
        h, (n, width), scores = self.features, self.features.shape, self.slopes.shape[-1]
        portion = stiffness / stiffness.sum(axis=-1, keepdims=True)
        centred = self.slopes - np.einsum("ngp,ngps->ngs", portion, self.slopes)[:, :, None]
        root = (centred * np.sqrt(stiffness)[..., None]).reshape(n, -1, scores)
        bend = root.transpose(0, 2, 1) @ root
        hessian = np.empty((scores * width, scores * width))
        for k in range(scores):
            band = h.T @ (bend[:, k, k:, None] * h[:, None]).reshape(n, -1)
            start, end = k * width, (k + 1) * width
            hessian[start:, start:end], hessian[start:end, start:] = band.T, band
        hessian.flat[:: len(hessian) + 1] += self.l2 * (np.arange(len(hessian)) % width > 0)
        return hessian


def binary_pieces(signs: Floats) -> tuple[Floats, Floats]:
    """The slopes and offsets of max(0, 1 - t s)."""
    wrong = np.tile([0.0, 1.0], (len(signs), 1, 1))
    return (-signs[:, None, None] * wrong)[..., None], wrong


def joint_pieces(labels: Ints, axes: Floats, grouped: bool) -> tuple[Floats, Floats]:
    """The slopes and offsets of 1 + s_k - s_c for each wrong class k, and 0 for the true one.

    They make one group, or if `grouped`, one for each wrong class, paired with the 0. The
    classes' scores are `axes @ s`.
    """
    classes = np.arange(len(axes))
    order = np.column_stack([0 * classes[1:], classes[1:]]) if grouped else classes[None]
    rivals = (labels[:, None, None] + order) % len(axes)
    return axes[rivals] - axes[labels, None, None], 1.0 * (rivals != labels[:, None, None])


def zero_sum_axes(classes: int) -> Floats:
    """(classes, classes - 1) orthonormal columns that each add up to zero.

    These losses see only differences of scores, so the penalty makes the rows of W add up to
    zero. Solving along these axes leaves out a direction in which the loss is flat.
    """
    return np.linalg.qr(np.eye(classes)[:, 1:] - 1 / classes)[0]
