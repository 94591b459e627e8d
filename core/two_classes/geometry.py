"""Where a straight boundary crosses a picture."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..project.extent import Box


class Cut(NamedTuple):
    """Each is (corners, 2), and may be empty."""

    line: Floats
    positive: Floats
    negative: Floats


def corners(box: Box) -> Floats:
    left, right, bottom, top = box
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def cut(box: Box, scores: Floats) -> Cut:
    """Split a box by the sign of a linear score, given its values at the `corners`.

    >>> cut((0, 4, 0, 1), np.array([-1.0, 3, 3, -1])).line.tolist()
    [[1.0, 0.0], [1.0, 1.0]]
    """
    line: list[Floats] = []
    sides: tuple[list[Floats], list[Floats]] = ([], [])
    if scores.any():
        places = corners(box)
        for i, j in ((0, 1), (1, 2), (2, 3), (3, 0)):
            sides[0 if scores[i] > 0 else 1].append(places[i])
            if (scores[i] > 0) != (scores[j] > 0):
                crossing = places[i] + (places[j] - places[i]) * scores[i] / (scores[i] - scores[j])
                for part in (line, *sides):
                    part.append(crossing)
    return Cut(*(np.reshape(part, (-1, 2)) for part in (line, *sides)))
