"""Moves points apart where values repeat, so that one colour does not hide another.

This is for the eye only. No number is worked out from where a point is drawn.
"""

import numpy as np

from ..arrays import Bools, Floats, Ints

# The furthest that a point moves, as a share of the way to the next value or category.
REACH = 0.33

_FEW_VALUES = 12  # A column with no more is spread as a whole, as categories are.
_FEWEST_POINTS = 10  # Among fewer, two points in one place were put there on purpose.
# As shares of the range of an axis of numbers.
_MOST_MOVE, _UNSEEN_MOVE, _NEAR = 0.05, 0.002, 0.01


def offsets(
    places: Floats, labels: Ints, banded: tuple[bool, bool] = (False, False), blended: bool = False
) -> Floats:
    """(points, 2): how far from its place each point is drawn. The same data gives the same.

    Along an axis of categories, which is `banded`, every point moves. Along one of numbers, points
    move only if its values repeat and some lie on a point of another class. The axes of a
    `blended` plane have no values of their own to stay near.
    """
    reach = np.zeros(places.shape)
    if len(places):
        for axis in (0, 1):
            reach[:, axis] = REACH if banded[axis] else _reach(places, labels, axis, blended)
    return reach * scatter(len(places))


def scatter(count: int) -> Floats:
    """(count, 2) seeded numbers from -1 to 1. More points leave the earlier ones' as they were."""
    return np.random.RandomState(0).uniform(-1, 1, (count, 2))


def repeats(values: Floats) -> bool:
    """Whether each value comes at least twice on average, which drawn points' never do."""
    return len(values) >= _FEWEST_POINTS and 2 * len(np.unique(values)) <= len(values)


def _reach(places: Floats, labels: Ints, axis: int, blended: bool) -> Floats:
    """How far each point may move along an axis of numbers."""
    along, other = places[:, axis], places[:, 1 - axis]
    if not (span := np.ptp(along)) or not repeats(along):
        return np.zeros(len(along))
    values, value_of = np.unique(along, return_inverse=True)
    steps = np.diff(values, prepend=-np.inf, append=np.inf)
    reach = np.minimum(REACH * np.minimum(steps[:-1], steps[1:]), _MOST_MOVE * span)
    if blended:
        reach = np.maximum(reach, _NEAR * span)
    reach[reach < _UNSEEN_MOVE * span] = 0
    if len(values) > _FEW_VALUES:
        return reach[value_of] * _shares_a_place(value_of, other, labels)
    # All points stand on a few lines, where one hides another that is merely near it.
    roughly = np.rint((other - other.min()) / (_NEAR * np.ptp(other) or 1))
    return reach[value_of] * _shares_a_place(value_of, roughly, labels).any()


def _shares_a_place(one: Ints, other: Floats, labels: Ints) -> Bools:
    """For each point, whether a point of another class has both of its coordinates."""
    _, second = np.unique(other, return_inverse=True)
    _, first, place = np.unique(one * len(one) + second, return_index=True, return_inverse=True)
    is_mixed: Bools = np.bincount(place, labels != labels[first][place]) > 0
    return is_mixed[place]
