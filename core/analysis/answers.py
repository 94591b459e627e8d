"""Answers from a model that refuses a whole batch if it has no answer for one place in it.

A logarithm has none below zero, for example. A refused batch is halved until its parts are
answered, or have no answer at their corners or where they come nearest to the data.
"""

from collections import deque
from collections.abc import Callable
from functools import cache

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError

NO_ANSWER = -1
MOST_BATCHES = 600  # Those that are still unsettled after so many are left with no answer.


def answers(ask: Callable[[Floats], Ints], places: Floats, points: Floats) -> Ints:
    """`ask(places)`, with `NO_ANSWER` wherever it raises. It is known to answer at `points`."""
    found = np.full(len(places), NO_ANSWER)

    def succeeds(rows: Ints) -> bool:
        try:
            found[rows] = ask(places[rows])
        except InputError:
            return False
        return True

    @cache
    def has_answer(row: int) -> bool:
        return succeeds(np.array([row]))

    batches: deque[Ints] = deque([np.arange(len(places))] if len(places) else [])
    for _ in range(MOST_BATCHES):
        if not batches:
            break
        if succeeds(rows := batches.popleft()):
            continue
        batch = places[rows]
        low, sides = batch.min(axis=0), np.ptp(batch, axis=0)
        within = (batch - low) / np.where(sides > 0, sides, 1)
        corners = np.array(
            [[has_answer(rows[(within @ (x, y)).argmax()]) for y in (-1, 1)] for x in (-1, 1)]
        )
        if sides.any() and (corners.any() or has_answer(rows[_nearest(batch, points)])):
            first = within[:, _axis_to_halve(corners, sides, places)] < 0.5
            batches += [rows[first], rows[~first]]
    return found


def _nearest(batch: Floats, points: Floats) -> np.intp:
    """The batch's place that is nearest to the points, if the batch fills a rectangle."""
    edges = np.clip(points, batch.min(axis=0), batch.max(axis=0))
    edge = edges[np.hypot(*(points - edges).T).argmin()]
    return np.hypot(*(batch - edge).T).argmin()


def _axis_to_halve(corners: Bools, sides: Floats, places: Floats) -> int:
    """The one along which the corners differ, to find a straight edge soon; or the longer."""
    differs = [(corners[0] != corners[1]).any(), (corners[:, 0] != corners[:, 1]).any()]
    shares = sides / np.maximum(np.ptp(places, axis=0), np.finfo(float).tiny)
    return max((0, 1), key=lambda axis: (differs[axis], shares[axis]))
