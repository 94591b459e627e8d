"""Best lines, found by solvers rather than step by step. `signed` holds t h, a row a point."""

import numpy as np
from scipy.optimize import minimize, nnls

from ..arrays import Floats
from ..learning.losses import binary_softmax

# On separable data the logistic cost has no minimum. This lambda, beside a summed loss, gives one.
LOGISTIC_L2 = 0.01
_TOUCHING = 1e-8


def least_squares(h: Floats, targets: Floats) -> Floats:
    """(H'H)^-1 H' t, or the shortest of the solutions if there are many."""
    weights = np.linalg.lstsq(h, targets, rcond=1e-10)[0]
    return np.where(np.abs(weights) < 1e-12, 0, weights)  # Rounding must not pass for a boundary.


def logistic(signed: Floats) -> Floats:
    def objective(weights: Floats) -> tuple[float, Floats]:
        losses, slopes = binary_softmax(signed @ weights)
        pull = LOGISTIC_L2 * weights * [0, 1, 1]
        return losses.sum() + pull @ weights / 2, slopes @ signed + pull

    return minimize(objective, np.zeros(3), jac=True, method="BFGS", options={"gtol": 1e-7}).x


def widest_margin(signed: Floats) -> Floats | None:
    """The unit weights whose smallest margin is greatest, or None if no line separates.

    They point at the place nearest the origin in the convex hull of the rows. Non-negative least
    squares finds that place, up to its length.
    """
    shares, _ = nnls(np.vstack([signed.T, np.ones(len(signed))]), np.array([0.0, 0, 0, 1]))
    nearest = shares @ signed
    length = np.linalg.norm(nearest)
    return nearest / length if (signed @ nearest).min() > _TOUCHING * length else None
