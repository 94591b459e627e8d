"""Whether a run's weights are those of the minimum, for whoever reads them as numbers.

The loss is flat around its minimum. So a run can be as accurate as it will ever be, and get no
advice, while a weight is still wrong in its first digit.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.training import most_steps
from ..phrases import quoted, scientific
from ..progress import Progress, no_progress
from .exact import MOST_STEPS, exact_answer
from .shortfall import AFRESH
from .weight_table import WeightTable, weight_table

CLOSE = 0.001  # A weight has settled within this share of the minimum's.
_NO_EFFECT = 1e-4  # A difference that moves the scores by less than this does not count.
_LIGHT_L2 = 0.001  # For each point.


@dataclass(frozen=True)
class Unsettled:
    message: str
    button: str = ""  # The remedy's label, if there is one.
    changes: dict[str, Any] = field(default_factory=dict)  # To the settings.


def unsettled(run: Run, step: int = -1, progress: Progress = no_progress) -> Unsettled | None:
    """None if the weights of that step have settled. It solves for the minimum, once for a run."""
    if run.replayed or np.count_nonzero(run.problem.contenders) < 2:
        return None
    exact = exact_answer(run, "minimum", progress)
    if exact.needs_penalty:
        points = 1 if run.settings.reduction == "mean" else len(run.problem.training_rows)
        changes = _newton(run) | {"l2": _LIGHT_L2 * points}
        message = f"The data does not fix these weights. {exact.note}"
        return Unsettled(message, "Add an L2 penalty", changes)
    if exact.run is None:
        return Unsettled(f"These weights may not have settled. {exact.note}")
    table = weight_table(run, step)
    gap = _widest_gap(run.problem, table, weight_table(exact.run))
    if not gap:
        return None
    when = "the last step" if step in (-1, run.steps) else f"step {step:,}"
    message = f"These weights have not settled. At {when}, {gap} at the minimum of the loss."
    if any(map(any, table.doubts)):
        message += " Those marked † may have no best value, and can move far."
    return Unsettled(message, "Use Newton's method", _newton(run))


def _widest_gap(problem: Problem, table: WeightTable, best: WeightTable) -> str:
    """The weight that is off by the largest share of itself, in words. "" if none is off."""
    weights, wanted = table.weights, best.weights
    if len(weights) > 1 and not problem.strategy.binary and problem.loss.mechanism != "residuals":
        # Adding one number to every class's weight changes nothing, so that is no difference.
        wanted = wanted + (weights - wanted).mean(axis=0)
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = np.nan_to_num(np.abs(weights - wanted), nan=np.inf)
        matters = gaps * table.spreads > _NO_EFFECT
        shares = np.where(matters, gaps / np.maximum(np.abs(weights), np.abs(wanted)), 0)
    # A term that the rows cannot support may have no finite best weight, and is marked already.
    # Through a reference category, it takes the bias along.
    if (doubted := np.array(table.doubts, dtype=bool).any(axis=0)).any():
        shares[:, doubted] = shares[:, 0] = 0
    formula, term = np.unravel_index(shares.argmax(), shares.shape)
    if shares[formula, term] <= CLOSE:
        return ""
    name = quoted(table.terms[term]) if term else "the bias"
    if len(weights) > 1:
        name += f" for {quoted(table.formulas[formula])}"
    now, then = (scientific(each[formula, term], table.digits) for each in (weights, wanted))
    gap, size = float(gaps[formula, term]), abs(float(wanted[formula, term]))
    how_far = f"{100 * gap / size:.1f}%" if gap < size else "far"
    return f"{name} is {how_far} off: {now}, against {then}"


def _newton(run: Run) -> dict[str, Any]:
    """The changes with which the minimum was found."""
    changes = AFRESH | {"optimizer": "newton"}
    most = most_steps(Problem(run.data, run.settings.replace(**changes)))
    steps = min(max(run.settings.steps, MOST_STEPS), most)
    return changes | ({"steps": steps} if steps != run.settings.steps else {})
