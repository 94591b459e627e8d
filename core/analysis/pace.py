"""How fast to play a run: slowly where its regions move, and quickly where they do not.

A position is a step, or a fraction of the way to the next. Between two steps the picture glides
through blends of their weights, each scaled to length 1, which changes no region. A blend of the
raw weights would not glide: a first step dwarfs the small weights that it starts from.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..learning.run import Run
from .planes import Plane, plane_for

SECONDS_A_SWEEP = 5  # For as much movement as every place changing class once.
MOVING_SECONDS = (4, 10)  # The least and the most that all of the movement takes.
STEPPING_SECONDS = 4  # Shared evenly by the steps, so that a still stretch is seen to pass.

_STEPWISE_SECONDS = 7
_MOST_STEPS_SAMPLED = 600
_LARGEST_SHARE = 1 / 50  # A stretch with more of the movement than this is looked at in halves.
_HALVINGS = 8
_MOST_SCORES = 1e7


@dataclass(frozen=True)
class Pace:
    """Playing reaches `positions[i]` after `seconds[i]`, and goes evenly in between."""

    positions: Floats
    seconds: Floats


def automatic_pace(
    runs: Sequence[Run], box: tuple[float, float, float, float], plane: Plane | None = None
) -> Pace:
    """One pace for runs that play together, judged by their regions within `box`.

    The box is in the coordinates of `plane`, which by default is the first run's plane of scores.
    """
    last = max((run.steps for run in runs), default=0)
    if not last:
        return Pace(np.zeros(1), np.zeros(1))
    positions = np.unique(np.rint(last * np.linspace(0, 1, _MOST_STEPS_SAMPLED + 1) ** 2))
    plane = plane or plane_for(runs[0].data, "scores", runs[0])
    features = [_features_across(run, box, plane, len(positions)) for run in runs]
    pictures = [_regions(run, h, positions) for run, h in zip(runs, features, strict=True)]
    for _ in range(_HALVINGS):
        shares, _ = _movement(pictures)
        busy = np.flatnonzero(shares > _LARGEST_SHARE)
        if not len(busy):
            break
        middles = (positions[busy] + positions[busy + 1]) / 2
        positions = np.insert(positions, busy + 1, middles)
        pictures = [
            np.insert(picture, busy + 1, _regions(run, h, middles), axis=0)
            for run, h, picture in zip(runs, features, pictures, strict=True)
        ]
    shares, sweeps = _movement(pictures)
    moving = np.clip(SECONDS_A_SWEEP * sweeps * shares.sum(), *MOVING_SECONDS)
    stepping = min(STEPPING_SECONDS, last / 5)
    seconds = moving * shares / max(shares.sum(), 1) + stepping * np.diff(positions) / last
    return Pace(positions, np.append(0, seconds.cumsum()))


def stepwise_pace(last: int) -> Pace:
    """For a picture that shows whole steps only. The first few, which move most, stay longest."""
    stays = np.maximum(1 / np.arange(1, last + 1), _STEPWISE_SECONDS / max(last, 1))
    return Pace(np.arange(last + 1.0), np.append(0, stays.cumsum()))


def lengths(weights: Floats) -> Floats:
    """(steps, 1, 1): the length of each step's whole matrix, or 1 where it is all zeros."""
    length = np.hypot.reduce(weights.reshape(len(weights), -1), axis=1, initial=0)
    return np.where(length > 0, length, 1)[:, None, None]


def glide(run: Run, positions: Floats) -> Floats:
    """The weights that decide the picture at each position. A run rests at its last step."""
    positions = np.minimum(positions, run.steps)
    before, after = (
        run.problem.deciding_weights(run.weights[step.astype(int)])
        for step in (np.floor(positions), np.ceil(positions))
    )
    part = (positions % 1)[:, None, None]
    return (1 - part) * before / lengths(before) + part * after / lengths(after)


def _movement(pictures: list[Ints]) -> tuple[Floats, float]:
    """Each stretch's largest share of a run's movement, and the most that any run moves."""
    changed = np.array([(picture[1:] != picture[:-1]).mean(axis=1) for picture in pictures])
    totals = changed.sum(axis=1, keepdims=True)
    return (changed / np.where(totals > 0, totals, 1)).max(axis=0), float(totals.max())


def _regions(run: Run, features: Floats, positions: Floats) -> Ints:
    """(positions, places): the class that wins."""
    with np.errstate(over="ignore", invalid="ignore"):
        return run.problem.decide(glide(run, positions), features)


def _features_across(
    run: Run, box: tuple[float, float, float, float], plane: Plane, pictures: int
) -> Floats:
    """At places on a golden-ratio lattice, which has no rows for a boundary to cross at once."""
    count = int(np.clip(_MOST_SCORES / (pictures * run.problem.shape[0]), 50, 400))
    index = np.arange(count) + 0.5
    across, up = index / count, index * (np.sqrt(5) - 1) / 2 % 1
    left, right, bottom, top = box
    places = np.column_stack([left + across * (right - left), bottom + up * (top - bottom)])
    with np.errstate(over="ignore", invalid="ignore"):
        return run.problem.features(plane.lift(places, run.problem.encoding))
