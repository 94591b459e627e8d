"""Whether the points held out for validation helped to choose the axes."""

import numpy as np

from ..data.dataset import Dataset
from ..data.splits import TOGETHER, held_out_rows
from .projections import FISHER_AXIS

_ROUNDING = 1e-9


def validation_warning(
    data: Dataset, validation_fraction: float, seed: int, split: str = TOGETHER
) -> str:
    """Why the validation score of this split cannot be trusted, or "" if it can.

    Fisher's axes are centred on the points that they were fitted to. So the points themselves show
    whether those are the training points, and no file or link has to record the split.
    """
    if not any(map(FISHER_AXIS.fullmatch, data.axis_names)):
        return ""
    held_out = held_out_rows(data, validation_fraction, seed, split)
    if not held_out.any():
        return ""
    training = data.points[~held_out]
    if (np.abs(training.mean(axis=0)) <= _ROUNDING * np.abs(training).max(axis=0)).all():
        return ""
    return (
        "The validation score cannot be trusted, and may be far too high. Fisher's axes were "
        "fitted with the labels before the split or the points changed, so they may have seen "
        "points that are now held out. Choose the axes again from the table."
    )
