"""Score surfaces: each class's score as a height over the plane, where the highest wins."""

import numpy as np

from ..arrays import Floats
from ..data.dataset import require_two_columns
from ..data.sampling import stratified_sample
from ..learning.history import stretches
from ..learning.problem import Problem
from ..learning.run import Run
from ..progress import Progress, no_progress
from .suitability import Offer

SAMPLED_POINTS = 100


def unsuited(problem: Problem) -> Offer | None:
    if not problem.strategy.votes:
        return None
    reason = (
        f"{problem.strategy.label} scores contests between classes, not the classes themselves, "
        "so a class has no surface of its own."
    )
    return Offer(reason, "Use the joint strategy", {"strategy": "joint"})


def height_name(problem: Problem) -> str:
    return "distance" if problem.by_distance else "score"


def height_range(run: Run, corners: Floats, progress: Progress = no_progress) -> Floats:
    """(steps + 1, 2): the lowest and highest heights worth showing over a box.

    A plane's extremes are at the corners. A curved surface soars away from the data, so it is
    measured at the points instead, and has to be cut off.
    """
    problem, data = run.problem, run.data
    require_two_columns(data, "A score surface")
    sample = data.points[stratified_sample(data.labels, SAMPLED_POINTS)]
    ranges = []
    with np.errstate(over="ignore", invalid="ignore"):
        features = problem.features(corners if problem.features.is_linear else sample)
        weights = problem.deciding_weights(run.weights)[:, problem.contenders]
        for steps in stretches(len(weights), weights.shape[1] * features.shape[1], progress):
            heights = weights[steps] @ features
            ranges.append(np.column_stack([heights.min(axis=(1, 2)), heights.max(axis=(1, 2))]))
    return np.concatenate(ranges)
