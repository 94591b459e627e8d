"""The sum that makes a score at one place, written out: each weight times its term's value."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..learning.problem import Problem
from .formulas import formula_names, formula_weights
from .own_units import OwnUnits, has_own_units
from .weight_table import digits_for

MOST_TERMS = 6  # Of a longer sum, only the largest parts are written out.


@dataclass(frozen=True, eq=False)
class ScoreSum:
    """At each step, one formula's bias + weights × values + rest = score."""

    formulas: tuple[str, ...]
    terms: tuple[str, ...]  # Without the constant, and without categories that do not apply.
    values: Floats  # (terms,)
    own_units: bool  # Otherwise the terms are the features that were trained.
    digits: int
    formula: Ints  # (steps,): which is written out.
    bias: Floats  # (steps,)
    written: Ints  # (steps, up to MOST_TERMS): which terms are.
    weights: Floats  # Like `written`.
    rest: Floats  # (steps,): what the other terms add up to.
    score: Floats  # (steps,)


@np.errstate(over="ignore", invalid="ignore")
def score_sum(problem: Problem, weights: Floats, numbers: Floats, winners: Ints) -> ScoreSum:
    """For a stack of weights, one encoded row, and the class that it is given at each step.

    It is in the data's own units up to degree 2. Higher powers of those are too large to read.
    Of two classes, the score is the sought one's.
    """
    trained, features = formula_weights(problem, weights), problem.features(numbers[None])[:, 0]
    steps, scores = np.arange(len(weights)), trained @ features
    formula = _deciding_formula(problem, scores, winners)
    chosen, score = trained[steps, formula], scores[steps, formula]

    names, values, is_category = problem.features.names, features, np.zeros(len(features), bool)
    own_units = has_own_units(problem) and problem.settings.degree <= 2
    if own_units:
        units = OwnUnits(problem)
        names, values, chosen = units.names, units.values(numbers), units.weights(chosen)
        is_category = units.has_category
    applies = 1 + np.flatnonzero(~(is_category & (values == 0))[1:])
    bias, chosen, values = chosen[:, 0], chosen[:, applies], values[applies]

    parts = chosen * values
    by_size = np.argsort(-np.abs(parts), axis=1, kind="stable")
    written = np.sort(by_size[:, :MOST_TERMS], axis=1)
    return ScoreSum(
        formulas=formula_names(problem),
        terms=tuple(names[term] for term in applies),
        values=values,
        own_units=own_units,
        # A score near 0 is the small difference of its parts, and needs no more digits for that.
        digits=digits_for(np.append(parts[-1], bias[-1]), np.append(score[-1], 1)),
        formula=formula,
        bias=bias,
        written=written,
        weights=np.take_along_axis(chosen, written, axis=1),
        rest=np.take_along_axis(parts, by_size[:, MOST_TERMS:], axis=1).sum(axis=1),
        score=score,
    )


def _deciding_formula(problem: Problem, scores: Floats, winners: Ints) -> Ints:
    """The winner's own, or where classifiers vote, its closest contest."""
    if problem.has_one_boundary:
        return np.zeros(len(winners), dtype=np.int64)
    if not problem.strategy.votes:
        return winners.astype(np.int64)
    sides = problem.deciding_code[winners]
    return np.where(sides != 0, sides * scores, np.inf).argmin(axis=1)
