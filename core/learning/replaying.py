"""A run made of the weights that someone's own training loop found."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..data.dataset import Dataset
from ..errors import InputError
from ..phrases import counted, listed, quoted
from .history import record
from .own_loss import LossFunction
from .problem import Problem
from .run import Run
from .settings import Settings
from .training import most_steps


def replay(
    data: Dataset, weights: Iterable[ArrayLike], loss: str | LossFunction = "softmax"
) -> Run:
    """Each step is a (classes, 1 + terms) matrix: bias first, in the data's own units.

    The highest score wins. `loss` is what the loop minimised, as `Settings` takes it, and the run
    holds its mean over all of the points.

    >>> data = Dataset([[-1, 0], [1, 0]], [0, 1], ["left", "right"])
    >>> replay(data, [[[0, 1, 0], [0, -1, 0]], [[0, -1, 0], [0, 1, 0]]]).accuracy.tolist()
    [0.0, 1.0]
    """
    settings = Settings(loss=loss, standardize=False)
    untrained = Problem(data, settings)
    most = most_steps(untrained)
    stack = _stacked(weights, untrained)
    steps = len(stack) - 1
    if steps > most:
        raise InputError(
            f"{steps:,} steps are too many: the limit for this data is {most:,}. "
            f"Keep some of them, as with weights[::{steps // most + 1}]."
        )
    if not np.isfinite(stack[0]).all():
        raise InputError("The first matrix holds NaN or infinity. Start from finite weights.")
    problem = Problem(data, settings.replace(steps=steps, initial_weights=stack[0]))
    run = record(problem, problem.objective(), stack, rates=np.full(steps, np.nan))
    if not np.isfinite(run.loss[0]):
        raise InputError("The loss overflows at the first matrix. Start from smaller weights.")
    warning = None
    if run.diverged:
        warning = (
            f"The weights or their loss are NaN or infinite at step {run.steps + 1}, so the run "
            "ends before it. Try a smaller learning rate, and check that exp cannot overflow."
        )
    elif steps and (stack == stack[0]).all():
        warning = (
            f"All {len(stack):,} matrices are the same. Either the loop never moves W, or it "
            "changes W in place, as W -= ... does, and must keep W.copy() at each step."
        )
    return replace(run, replayed=True, warning=warning)


def _stacked(weights: Iterable[ArrayLike], problem: Problem) -> Floats:
    data, terms = problem.data, problem.encoding.names
    shape = data.n_classes, 1 + len(terms)
    if data.is_plain_pair:
        columns = "bias, x and y"
    elif data.has_categories:
        columns = listed(["bias", *map(quoted, terms)])
    else:
        columns = f"bias and the {counted(len(terms), 'feature')}"
    wanted = (
        f"Give a list of {shape} matrices, one a step, each with a row for each class "
        f"and the columns {columns}."
    )
    try:
        # Copied one by one, since a generator may yield the same array again and again.
        stack = np.array([np.asarray(matrix, dtype=np.float64).copy() for matrix in weights])
    except (TypeError, ValueError) as error:
        raise InputError(f"{wanted} These are not all numbers, or not of one shape.") from error
    if not len(stack):
        raise InputError(f"{wanted} This list is empty.")
    if stack.shape[1:] != shape:
        found = f"These have the shape {stack.shape[1:]}."
        if stack.shape == shape:
            found = "This is one matrix: put it in a list."
        elif stack.shape[1:] == shape[::-1]:
            found += " Transpose each."
        elif stack.shape[1:] == (data.n_classes, len(terms)):
            found += " Put the biases in front, or a column of zeros."
        raise InputError(f"{wanted} {found}")
    return stack
