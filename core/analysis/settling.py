"""Whether a hinge run ends with the margins and support vectors of its minimum.

Descent can come close to the lowest loss while its margin is still far off, since a hinge has
corners and the penalty that widens the margin is faint. So the loss alone cannot tell.
"""

from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.thresholds import with_threshold
from ..learning.training import train_problem
from .margins import Margins, margins
from .shortfall import TRIAL_POINTS, has_arrived, quickest

# It is "unknown" if the minimum would take more than a moment to find.
Verdict = Literal["settled", "unsettled", "unknown"]

SAME_WIDTH = 0.005  # Margins that differ by less than this share are the same.
_STRETCH = 0.02
_VERDICTS: WeakKeyDictionary[Run, Verdict] = WeakKeyDictionary()


def settling(run: Run) -> Verdict:
    usual = with_threshold(run, None)
    if usual not in _VERDICTS:
        _VERDICTS[usual] = _verdict(usual)
    return _VERDICTS[usual]


def final_steps(run: Run, steps: Ints) -> Bools:
    """Which of some steps have margins that more training would not change."""
    is_last = (run.weights[steps] == run.weights[-1]).all(axis=(1, 2))
    return np.asarray(is_last & (not run.steps or settling(run) == "settled"))


def _verdict(run: Run) -> Verdict:
    if has_arrived(run):
        return "settled"
    if run.diverged or _gains_by_stretching(run.problem, run.weights[-1]):
        return "unsettled"
    changes = quickest(run.problem)
    if changes["optimizer"] != "newton" or len(run.problem.training_rows) > TRIAL_POINTS:
        return "unknown"
    solved = train_problem(Problem(run.data, run.settings.replace(**changes)))
    if not has_arrived(solved):
        return "unknown"
    ours, best = _last_margins(run), _last_margins(solved)
    widths = [(each.narrowest, each.widest) for each in (ours, best)]
    has_same_width = np.allclose(widths[0], widths[1], SAME_WIDTH, atol=0, equal_nan=True)
    has_same_support = np.array_equal(ours.support, best.support)
    return "settled" if has_same_width and has_same_support else "unsettled"


def _last_margins(run: Run) -> Margins:
    return margins(run, np.array([run.steps]), run.problem.training_rows, own_units=False)


@np.errstate(over="ignore", invalid="ignore")
def _gains_by_stretching(problem: Problem, weights: Floats) -> bool:
    """Whether the same boundaries would cost less with slightly wider or narrower margins.

    That shows most unsettled runs for what they are, with no need to solve anything.
    """
    objective = problem.objective()
    here, *stretched = (
        objective(factor * weights)[0] + problem.penalty(factor * weights)
        for factor in (1, 1 - _STRETCH, 1 + _STRETCH)
    )
    return bool((np.minimum(*stretched) < here * (1 - 1e-9)).any())
