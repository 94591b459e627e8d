"""How one place in the plane is decided, at every step."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, as_points
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.strategies import columns_against


@dataclass(frozen=True)
class Probe:
    """How one place is decided."""

    scores: Floats  # (steps + 1, classifiers)
    winner: Ints  # (steps + 1,)
    # By class, each (steps + 1, classes), under the heading that describes it.
    columns: dict[str, Floats]
    rule: str


def probe(run: Run, place: tuple[float, float]) -> Probe:
    problem = run.problem
    with np.errstate(over="ignore", invalid="ignore"):
        features = problem.features(as_points(place))
        scores = run.weights @ features
        winner = problem.classify(run.weights, features)[:, 0]
        if problem.strategy.votes:
            code = problem.deciding_code
            duels = np.abs(code).sum(axis=1, keepdims=True)
            columns = {
                "Votes": duels - columns_against(code, scores),
                "Summed score": code @ scores,
            }
            rule = "Most votes wins; a tie goes to the highest summed score."
            if problem.tree is not None:
                rule = "From the root, a positive score goes up and a negative one down."
        else:
            columns, rule = {"Score": scores}, "The highest score wins."
            if problem.by_distance:
                columns["Distance"] = problem.deciding_weights(run.weights) @ features
                rule = f"The highest distance, score / |w|, wins. It is measured {_units(problem)}."
            elif problem.has_probabilities:
                columns["Probability"] = problem.probabilities(scores)
    if not problem.contenders.all():
        rule += " A class with no points takes no part."
    return Probe(scores[..., 0], winner, {name: c[..., 0] for name, c in columns.items()}, rule)


def _units(problem: Problem) -> str:
    if not problem.features.is_linear:
        return "among the features, not on the stage"
    if problem.settings.standardize:
        return "in standard deviations, not in the axes' units"
    return "in the axes' units"
