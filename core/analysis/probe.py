"""How one point is decided, at every step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, as_points
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.strategies import columns_against
from ..learning.weighting import weighting
from ..phrases import scientific
from .sought import sought_class, sought_name, sought_threshold


@dataclass(frozen=True)
class Probe:
    """How one place is decided."""

    scores: Floats  # (steps + 1, classifiers)
    winner: Ints  # (steps + 1,)
    # By class, each (steps + 1, classes), under the heading that describes it.
    columns: dict[str, Floats]
    listed: list[int]  # The classes worth a line each. Of two, the sought one says all.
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
        if problem.has_one_boundary:
            columns, rule = _by_one_score(run, features)
        elif problem.strategy.votes:
            columns, rule = _by_votes(problem, scores)
        else:
            columns, rule = _by_highest(run, features)
        if problem.has_probabilities:
            shares = _summed("Probability", problem.probabilities(run.weights, features))
        elif problem.loss.mechanism == "probabilities" and not problem.strategy.votes:
            shares = _summed("Logistic output", logistic(scores) * problem.contenders[:, None])
    if problem.has_probabilities and weighting(run.settings) != "points":
        rule += " Balanced probabilities take the classes to be equally common."
    if not problem.contenders.all():
        rule += " A class with no points takes no part."
    by_class = {name: column[..., 0] for name, column in columns.items()}
    contenders = np.flatnonzero(problem.contenders).tolist()
    listed = [sought_class(run.data)] if problem.has_one_boundary else contenders
    return Probe(scores[..., 0], winner, by_class, listed, rule, shares)


def score_name(problem: Problem) -> str:
    return "Log-odds" if problem.has_one_boundary and problem.has_probabilities else "Score"


def _by_one_score(run: Run, features: Floats) -> tuple[dict[str, Floats], str]:
    problem, name, needed = run.problem, sought_name(run.data), sought_threshold(run.problem)
    score = problem.boundary(run.weights) @ features
    rule = f"{name} needs a score above {scientific(needed, 3)}."
    if problem.has_probabilities:
        rule = f"{name} needs a probability above {100 * needed:.3g}%."
    return {score_name(problem): np.stack([-score, score], axis=1)}, rule


def _by_votes(problem: Problem, scores: Floats) -> tuple[dict[str, Floats], str]:
    code = problem.deciding_code
    duels = np.abs(code).sum(axis=1, keepdims=True)
    columns = {"Votes": duels - columns_against(code, scores), "Summed score": code @ scores}
    if problem.tree is not None:
        return columns, "From the root, a positive score goes up and a negative one down."
    return columns, "Most votes wins; a tie goes to the highest summed score."


def _by_highest(run: Run, features: Floats) -> tuple[dict[str, Floats], str]:
    problem, columns = run.problem, {"Score": run.weights @ features}
    if not problem.by_distance:
        return columns, "The highest score wins."
    columns["Distance"] = problem.deciding_weights(run.weights) @ features
    return columns, f"The highest distance, score / |w|, wins. It is measured {_units(problem)}."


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
