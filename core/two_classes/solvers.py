"""Best lines, found by solvers rather than step by step. `signed` holds t h, a row a point."""

import numpy as np
from scipy.optimize import nnls

from ..arrays import Floats
from ..learning.solvers.least_squares import least_squares
from ..learning.solvers.minimum import logistic_regression

# On separable data the logistic cost has no minimum. This lambda, beside a summed loss, gives one.
LOGISTIC_L2 = 0.01
_TOUCHING = 1e-8


def least_squares_line(h: Floats, targets: Floats) -> Floats:
    return _tidy(least_squares(h, targets))


def logistic(signed: Floats) -> Floats:
    t = signed[:, 0]
    return _tidy(logistic_regression(t[:, None] * signed, t, LOGISTIC_L2))


def _tidy(weights: Floats) -> Floats:
    """Rounding must not pass for a boundary."""
    return np.where(np.abs(weights) < 1e-12, 0, weights)


def widest_margin(signed: Floats) -> Floats | None:
    """The unit weights whose smallest margin is greatest, or None if no line separates.

    They point at the place nearest the origin in the convex hull of the rows. Non-negative least
    squares finds that place, up to its length.
    """
    blend, _ = nnls(np.vstack([signed.T, np.ones(len(signed))]), np.array([0.0, 0, 0, 1]))
    nearest = blend @ signed
    length = np.linalg.norm(nearest)
    return nearest / length if (signed @ nearest).min() > _TOUCHING * length else None
