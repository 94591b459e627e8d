"""A model as a reader meets it: a formula for each classifier, or just one for two classes."""

from ..arrays import Floats
from ..learning.problem import Problem
from .sought import sought_class, sought_sign


def formula_names(problem: Problem) -> tuple[str, ...]:
    if problem.has_one_boundary:
        names, sought = problem.data.class_names, sought_class(problem.data)
        return (f"{names[sought]} vs {names[1 - sought]}",)
    return problem.classifier_names


def formula_weights(problem: Problem, weights: Floats) -> Floats:
    """(..., formulas, features), from one set of weights or a stack.

    The one formula of two classes is the sought one's against the other.
    """
    if not problem.has_one_boundary:
        return weights
    return sought_sign(problem.data) * problem.boundary(weights)[..., None, :]
