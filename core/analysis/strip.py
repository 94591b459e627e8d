"""A model of one column: its points in a row for each class, and its outputs as curves over them.

Heights are those of the stage. The curves' own axis runs from height 0 to height 1.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.strategies import columns_against
from .probe import logistic
from .sought import sought_class, sought_name, sought_sign

SEVERAL = -1  # In place of a class, for the side of a contest that has more than one.

_MOST_CONTESTS = 15  # More curves than this cannot be told apart, so votes are drawn.
_ROW, _ALL_ROWS = 0.12, 0.6  # The height of one class's row, and at most of them all.


@dataclass(frozen=True)
class Curves:
    name: str
    values: Floats  # (steps + 1, curves, places)
    ranges: Floats  # (steps + 1, 2): the values at heights 0 and 1.
    # For each curve, the class that it speaks for in the upper half, and in the lower half.
    sides: list[tuple[int, int]]


def row_height(classes: int) -> float:
    return min(_ROW, _ALL_ROWS / max(classes, 1))


def heights(data: Dataset) -> Floats:
    """Of each class's row. Of two, the sought lies at 1, as in a textbook. More lie under 0."""
    if (classes := data.n_classes) == 2:
        return np.eye(2)[sought_class(data)]
    return np.arange(1, classes + 1, dtype=np.float64) * -row_height(classes)


def curve_count(problem: Problem) -> int:
    """At most."""
    return max(problem.data.n_classes, min(problem.shape[0], _MOST_CONTESTS))


def curves(run: Run, numbers: Floats, among_data: Bools) -> Curves:
    """At some encoded values of the column. Scores are scaled to fit at those `among_data`."""
    problem = run.problem
    with np.errstate(over="ignore", invalid="ignore"):
        features = problem.features(numbers)
        if problem.has_one_boundary:
            return _boundary(run, features, among_data)
        if problem.strategy.votes:
            return _contests(run, features, among_data)
        return _classes(run, features, among_data)


def _boundary(run: Run, features: Floats, among_data: Bools) -> Curves:
    """Two classes have one curve, which rises towards the row of the sought one."""
    problem, k, name = run.problem, sought_class(run.data), sought_name(run.data)
    if problem.has_probabilities:
        shares = problem.probabilities(run.weights, features)[:, [k]]
        return Curves(f"Probability of {name}", shares, _up_to(run, 1), [(k, k)])
    scores = sought_sign(run.data) * (problem.boundary(run.weights) @ features)[:, None]
    return Curves(f"Score of {name}", scores, _fitting(run, scores[..., among_data]), [(k, 1 - k)])


def _classes(run: Run, features: Floats, among_data: Bools) -> Curves:
    """A curve for each class."""
    problem, classes = run.problem, np.flatnonzero(run.problem.contenders)
    if problem.loss.mechanism != "probabilities" or problem.by_distance:
        scores = problem.deciding_weights(run.weights)[:, classes] @ features
        name = "Distance" if problem.by_distance else "Score"
        return Curves(name, scores, _fitting(run, scores[..., among_data]), _own_sides(classes))
    scores = run.weights @ features
    if problem.has_probabilities:
        name, shares = "Probability", problem.probabilities(run.weights, features)
    else:
        name, shares = "Logistic output", logistic(scores)
    return Curves(name, shares[:, classes], _up_to(run, 1), _own_sides(classes))


def _contests(run: Run, features: Floats, among_data: Bools) -> Curves:
    """A curve for each classifier, or where there are too many, each class's votes."""
    problem = run.problem
    asked = np.flatnonzero(problem.deciding_code.any(axis=0))
    code, weights = problem.deciding_code[:, asked], run.weights[:, asked]
    if len(asked) > _MOST_CONTESTS and problem.tree is None:
        classes, duels = np.flatnonzero(problem.contenders), np.abs(code).sum(axis=1, keepdims=True)
        votes = np.array([duels - columns_against(code, each @ features) for each in weights])
        return Curves("Votes", votes[:, classes], _up_to(run, duels.max()), _own_sides(classes))
    scores, sides = weights @ features, [(_side(each, 1), _side(each, -1)) for each in code.T]
    if problem.loss.mechanism == "probabilities":
        return Curves("Logistic output of each classifier", logistic(scores), _up_to(run, 1), sides)
    return Curves("Score of each classifier", scores, _fitting(run, scores[..., among_data]), sides)


def _own_sides(classes: Ints) -> list[tuple[int, int]]:
    return [(k, k) for k in classes.tolist()]


def _side(column: Floats, sign: int) -> int:
    members = np.flatnonzero(column == sign)
    return int(members[0]) if len(members) == 1 else SEVERAL


def _up_to(run: Run, most: float) -> Floats:
    return np.tile([0.0, most], (len(run.weights), 1))


def _fitting(run: Run, scores: Floats) -> Floats:
    """Centred on zero. It is the last step's where that is enough, so scores are seen to grow."""
    sizes = np.abs(np.nan_to_num(scores)).max(axis=(1, 2), initial=0).clip(max=1e30)
    if not run.diverged:
        sizes = np.maximum(sizes, sizes[-1])
    return np.outer(np.where(sizes > 0, sizes, 1), [-1, 1])
