"""Columns in different units, made comparable."""

import numpy as np

from ..arrays import Bools, Floats


def standardised(values: Floats, training: Bools | None = None) -> Floats:
    """Each column with mean 0 and variance 1 on the training rows, which by default are all.

    A gap (NaN) counts as the mean, and a column that is constant on those rows becomes 0.
    """
    rows = slice(None) if training is None else training
    # Measured from one of its own values, a constant column is exactly 0.
    centred = values - np.fmax.reduce(values[rows], axis=0)
    n_present = np.isfinite(centred[rows]).sum(axis=0)
    centred -= np.nansum(centred[rows], axis=0) / np.maximum(n_present, 1)
    centred[np.isnan(centred)] = 0
    for measure in (np.ptp, np.std):  # The range first, or squares of tiny values would vanish.
        spread = measure(centred[rows], axis=0)
        centred /= np.where(spread > 0, spread, np.inf)
    return centred
