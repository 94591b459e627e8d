"""Squared error has its minimum in closed form."""

import numpy as np

from ...arrays import Floats
from ..penalties import l2_curvature


def least_squares(
    h: Floats, targets: Floats, point_weights: Floats | None = None, l2: float = 0
) -> Floats:
    """The w at the minimum of 1/2 sum a (w.h - t)^2 plus the L2 penalty; the shortest, if many are.

    h is (points, features). Targets are (points,), or (points, scores) for a w to each score.

    >>> least_squares(np.array([[1.0, 0], [1, 2]]), np.array([1.0, 5])).round(9).tolist()
    [1.0, 2.0]
    """
    root = np.ones(len(h)) if point_weights is None else np.sqrt(point_weights)
    rows, wanted = (root * h.T).T, (root * targets.T).T
    if not l2:
        return np.asarray(np.linalg.lstsq(rows, wanted, rcond=1e-10)[0].T, dtype=float)
    # The penalty joins as extra rows, since the normal equations would square the condition number.
    rows = np.vstack([rows, np.diag(np.sqrt(l2_curvature(h.shape[1], l2)))])
    wanted = np.concatenate([wanted, np.zeros((h.shape[1], *targets.shape[1:]))])
    lengths = np.linalg.norm(rows, axis=0)  # High powers differ in size by many powers of ten.
    return np.linalg.lstsq(rows / lengths, wanted)[0].T / lengths
