"""Under the hinge losses, the L2 penalty's control also gives a support vector machine's C."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from core import Dataset, InputError, Settings
from core.analysis.margins import c_times_lambda, c_words, has_margins, shares_its_penalty
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.project.project import usable_settings

from .fields import Field, caption


def with_c(field: Field, data: Dataset, settings: Settings) -> Iterator[Field]:
    """The control for λ, and under a hinge loss a line that says how C follows from it."""
    problem = None
    if isinstance(settings.loss, str) and has_margins(LOSSES[settings.loss]):
        with suppress(InputError):  # The stage says why there is no run.
            problem = Problem(data, usable_settings(data, settings)[0])
    if problem is None:
        yield field
        return
    products = c_times_lambda(problem)
    yield replace(field, wording=lambda l2: f"{l2:g}, {c_words(products, l2)}")
    yield caption("l2.c", _explanation(problem))


def _explanation(problem: Problem) -> str:
    top = 2 if shares_its_penalty(problem) else 1
    if problem.settings.reduction == "sum":
        formula = f"{top} / λ"
    elif problem.strategy.votes and not problem.has_one_boundary:
        formula = "1 / (n λ), for the n points that each classifier sees"
    else:
        formula = f"{top} / (n λ), for n = {len(problem.training_rows):,} training points"
    words = f"A support vector machine's C is {formula}."
    if top == 2:
        words += " The 2 comes from keeping half of the line's weights in each class's row."
    return f"{words} A smaller C widens the margin."
