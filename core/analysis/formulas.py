"""A model as a reader meets it: a formula for each classifier, or just one for two classes."""

from ..arrays import Floats
from ..learning.problem import Problem


def formula_names(problem: Problem) -> tuple[str, ...]:
    if problem.has_one_boundary:
        first, second = problem.data.class_names
        return (f"{second} vs {first}",)
    return problem.classifier_names


def formula_weights(problem: Problem, weights: Floats) -> Floats:
    """(..., formulas, features), from one set of weights or a stack."""
    return problem.boundary(weights)[..., None, :] if problem.has_one_boundary else weights
