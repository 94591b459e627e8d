"""One scale on both axes, for data whose two coordinates have no units of their own.

An extent says what must be in view. A stage of another shape shows more on either side of it.
"""

import math

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..learning.run import Run
from .extent import Box

# A stage's width over its height. One that is narrower or wider still is stretched.
STAGE_SHAPES = (0.4, 5.0)
_NAMES_WITHOUT_UNITS = (("x", "y"), ("x1", "x2"), ("x₁", "x₂"))
_MOST_UNLIKE = 10  # Ranges that differ by more than this factor are taken to differ in units.


def has_one_scale(data: Dataset, box: Box) -> bool:
    """True of drawn and generated data, and of a table that names its columns as they do."""
    if not data.is_plain_pair:
        return False
    names = tuple(name.lower() for name in data.axis_names)
    shorter, longer = sorted(_sides(box))
    return names in _NAMES_WITHOUT_UNITS and longer <= _MOST_UNLIKE * shorter


def has_own_distances(run: Run, box: Box) -> bool:
    """Whether a margin is measured in the columns' own units, and not among the features."""
    data = run.data
    is_one_number = data.n_features == 1 and not data.has_categories
    has_one_unit = has_one_scale(data, box) or is_one_number
    return run.problem.features.is_linear and (has_one_unit or not run.settings.standardize)


def widened(box: Box, shape: float) -> Box:
    """The smallest box of this width over height that holds `box` at its centre.

    >>> widened((0, 4, 0, 2), 1)
    (0.0, 4.0, -1.0, 3.0)
    """
    width, height = _sides(box)
    across, up = max(shape * height - width, 0) / 2, max(width / shape - height, 0) / 2
    return box[0] - across, box[1] + across, box[2] - up, box[3] + up


def reach(box: Box) -> Box:
    """All that a stage of any shape may show around a box."""
    tall, wide = (widened(box, shape) for shape in STAGE_SHAPES)
    return wide[0], wide[1], tall[2], tall[3]


def grown_to_hold(box: Box, points: Floats) -> Box:
    """Evenly on both sides, so that a stage which already shows the points holds still.

    >>> grown_to_hold((0, 4, 0, 2), np.array([[5.0, 1.0]]))
    (-1.0, 5.0, 0, 2)
    """
    sides: list[float] = []
    for low, high, values in zip(box[::2], box[1::2], points.T, strict=True):
        beyond = float(np.maximum(low - values, values - high).max(initial=0))
        # Without the noise of the subtractions, since links carry the extent.
        grown = [float(f"{side:.14g}") for side in (low - beyond, high + beyond)]
        sides += grown if beyond else [low, high]
    left, right, bottom, top = sides
    return left, right, bottom, top


def is_grown(one: Box, other: Box) -> bool:
    """Whether either box is the other one, at most grown along a single axis."""
    same_centre = all(
        math.isclose(one[low] + one[low + 1], other[low] + other[low + 1], abs_tol=1e-9)
        for low in (0, 2)
    )
    return same_centre and (one[:2] == other[:2] or one[2:] == other[2:])


def _sides(box: Box) -> tuple[float, float]:
    return box[1] - box[0], box[3] - box[2]
