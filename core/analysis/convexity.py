"""Convexity: the regions that a segment passes through, and whether it returns to one."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import require_two_columns
from ..data.sampling import stratified_sample
from ..learning.history import stretches
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.settings import STRAIGHT
from ..phrases import listed
from ..progress import Progress, no_progress
from .suitability import Offer

Segment = tuple[float, float, float, float]  # x and y of its start, then of its end.

SAMPLES = 401  # Along a segment. A sliver of a region between two of them goes unseen.
CANDIDATE_ENDS = 20


@dataclass(frozen=True)
class Routes:
    """What happens along a segment. At step t it is `sentences[by_step[t]]`."""

    sentences: tuple[str, ...]
    by_step: Ints


def guarantee(problem: Problem) -> str | Offer:
    """Why this model's regions must be convex; or why they need not be, and a model whose must."""
    joint = ("Use a joint linear model", STRAIGHT | {"strategy": "joint"})
    if not problem.features.is_linear:
        return Offer(
            "Curved scores can cross twice, so a region can be left and met again.", *joint
        )
    if problem.tree is not None:
        return (
            "A region lies on one side of each straight boundary on its way down the tree, so no "
            "segment can leave it and come back."
        )
    if problem.strategy.votes and problem.contenders.sum() > 2:
        return Offer("Where votes tie, a region can have a dent that a segment crosses.", *joint)
    return (
        "Along a segment each score is a straight line. Two lines cross only once, so a class "
        "that loses the lead never regains it."
    )


def routes(run: Run, segment: Segment, progress: Progress = no_progress) -> Routes:
    require_two_columns(run.data, "A segment")
    problem, known, by_step = run.problem, dict[tuple[int, ...], int](), []
    with np.errstate(over="ignore", invalid="ignore"):
        features = problem.features(np.linspace(segment[:2], segment[2:], SAMPLES))
        for steps in stretches(run.steps + 1, SAMPLES * problem.shape[0], progress):
            winners = problem.classify(run.weights[steps], features)
            entered = np.diff(winners.astype(int), prepend=-1) != 0
            for classes, firsts in zip(winners, entered, strict=True):
                by_step.append(known.setdefault(tuple(classes[firsts].tolist()), len(known)))
    sentences = (_sentence([run.data.class_names[k] for k in route]) for route in known)
    return Routes(tuple(sentences), np.array(by_step))


def example_segment(run: Run) -> Segment:
    """Of some segments between points, the longest that crosses the most final boundaries."""
    data = run.data
    require_two_columns(data, "A segment")
    points = data.points[stratified_sample(data.labels, CANDIDATE_ENDS)]
    ends: Floats = np.array(list(combinations(points, 2)) or [(points[0], points[0])])
    places = np.linspace(ends[:, 0], ends[:, 1], 25, axis=1)
    winners = run.predict(places.reshape(-1, 2)).reshape(len(ends), -1)
    crossings = np.count_nonzero(np.diff(winners), axis=1)
    lengths = np.hypot(*((ends[:, 1] - ends[:, 0]) / run.problem.features.spread).T)
    (x0, y0), (x1, y1) = sorted(ends[np.lexsort((lengths, crossings))[-1]].tolist())
    return x0, y0, x1, y1


def _sentence(route: list[str]) -> str:
    if len(route) == 1:
        return f"The segment stays within {route[0]}."
    through = f"The segment passes through {listed(route, 'and then')}"
    if again := [name for name in dict.fromkeys(route) if route.count(name) > 1]:
        return f"{through}. It comes back to {again[0]}, so that region is not convex."
    return f"{through}, and never comes back to one."
