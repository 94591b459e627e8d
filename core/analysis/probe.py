"""How one point is decided, at every step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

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
    # Probabilities, or logistic outputs that pass for them: their name, each class's, their sum.
    shares: tuple[str, Floats, Floats] | None = None


def probe(run: Run, numbers: ArrayLike) -> Probe:
    """For one encoded row, or one point of a plane."""
    problem, shares = run.problem, None
    with np.errstate(over="ignore", invalid="ignore"):
        features = problem.features(as_points(numbers, len(problem.encoding.terms)))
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
            if problem.has_probabilities:
                shares = _summed("Probability", problem.probabilities(run.weights, features))
            elif problem.loss.mechanism == "probabilities":
                shares = _summed("Logistic output", logistic(scores) * problem.contenders[:, None])
    if not problem.contenders.all():
        rule += " A class with no points takes no part."
    by_class = {name: column[..., 0] for name, column in columns.items()}
    return Probe(scores[..., 0], winner, by_class, rule, shares)


def logistic(scores: Floats) -> Floats:
    """1 / (1 + exp(-s)), in a form that cannot overflow."""
    return (1 + np.tanh(scores / 2)) / 2


def _summed(name: str, shares: Floats) -> tuple[str, Floats, Floats]:
    return name, shares[..., 0], shares[..., 0].sum(axis=1)


def _units(problem: Problem) -> str:
    if not problem.features.is_linear:
        return "among the features, not on the stage"
    if problem.settings.standardize:
        return "in standard deviations, not in the axes' units"
    return "in the axes' units"
