"""One update in words and about three digits, for someone who has just met the gradient."""

import html
import math

import numpy as np

from core.analysis.arithmetic import PointArithmetic, StepArithmetic
from core.arrays import Floats
from core.learning.optimizers import plain
from core.phrases import scientific
from player.notation import pretty_term

from .typeset import Sheet

DIGITS = 3
_MOST_DECIMALS = 6


def rounded(values: Floats, change: Floats | None = None) -> list[str]:
    """To the same decimal place: the largest has three digits, and any `change` shows in them.

    >>> rounded(np.array([-1.0383, 0.00008853])), rounded(np.array([3.0, -2.0]))
    (['−1.04', '0.00'], ['3', '−2'])
    """
    decimals = _decimals(values, DIGITS)
    if not -DIGITS <= decimals <= _MOST_DECIMALS:
        return [scientific(value, DIGITS) for value in values]
    if change is not None and _decimals(change, 1) <= _MOST_DECIMALS:
        decimals = max(decimals, min(_decimals(change, 2), _MOST_DECIMALS))
    if not (values % 1).any():
        decimals = 0
    return [f"{value:z,.{max(decimals, 0)}f}".replace("-", "−") for value in values]


def _decimals(values: Floats, digits: int) -> int:
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    return digits - 1 - math.floor(math.log10(largest)) if largest else 0


def scores(sheet: Sheet, point: PointArithmetic) -> str:
    """Each score, and which way the point wants it to go."""
    rows = [j for j in sheet.rows if point.targets[j] or not sheet.problem.strategy.binary]
    columns = {"Score": rounded(point.scores)}
    if point.probabilities is not None:
        columns["Probability"] = [f"{share:.1%}" for share in point.probabilities]
    columns["Gradient"] = rounded(point.slopes)
    wishes = {-1.0: "↑ higher", 1.0: "↓ lower"}
    columns["It wants the score"] = [wishes.get(s, "as it is") for s in np.sign(point.slopes)]
    words = (
        "A score's <b>gradient</b> is how fast this point's loss rises as that score rises. "
        "Where it is negative, a higher score would lower the loss."
    )
    table = Sheet(sheet.problem, rows, sheet.columns).by_classifier("wishes", dict(columns))
    return _beside(table, words)


def classifier_to_follow(step: StepArithmetic, point: PointArithmetic) -> int:
    """The point's own class, or of its binary classifiers the one that it pushes hardest."""
    if not step.run.problem.strategy.binary:
        return point.label
    return int(np.where(point.targets != 0, np.abs(point.slopes), -1).argmax())


def weights(sheet: Sheet, step: StepArithmetic, point: PointArithmetic) -> str:
    """One classifier's weights, and the working for the one that moves most."""
    j, shown = classifier_to_follow(step, point), list(sheet.columns)
    before, after = step.before[j, shown], step.after[j, shown]
    change = after - before
    starts, changes, ends = np.reshape(rounded(np.r_[before, change, after], change), (3, -1))
    if _decimals(before, 1) > _decimals(np.r_[change, after], 2):  # They would read as zeros.
        starts = np.array(rounded(before))
    gradients = rounded(step.gradient[j, shown].round(12))  # At a minimum, only rounding is left.
    names = ["bias" if f == 0 else pretty_term(sheet.problem.features.names[f]) for f in shown]
    columns = {"Before": starts, "Gradient": gradients, "Change": changes, "After": ends}
    table = sheet.by_weight("moves", j, names, {name: list(c) for name, c in columns.items()})

    most = int(np.abs(change).argmax())
    which = "the bias" if shown[most] == 0 else names[most]
    numbers = point.slopes[j], point.features[shown[most]], point.gradient[j, shown[most]]
    slope, value, product = (rounded(np.array([each]))[0] for each in numbers)
    gradient = (
        "A weight has a <b>gradient</b> too. Each point has a say in it: the score's gradient "
        f"times the point's value (1 for the bias). {_rescaling(step, point)}For {which}, it says "
        f"{slope} × {_bracketed(value)} = {product}. {_gathering(step)} <b>{gradients[most]}</b>."
    )
    if step.run.problem.optimizer.direction is plain and not step.run.settings.l1:
        update = (
            "Each weight then moves the other way, by the <b>learning rate</b> times its gradient: "
            f'<span data-name="example">{starts[most]} − {scientific(step.rate, DIGITS)} × '
            f"{_bracketed(gradients[most])} = <b>{ends[most]}</b>.</span>"
        )
    else:
        update = (
            f"The change is not just the learning rate times that, because {_extras(step)} in use. "
            "The full working shows how."
        )
    return f"<p>{gradient}</p>{_beside(table, update)}"


def _rescaling(step: StepArithmetic, point: PointArithmetic) -> str:
    """Why the values in the sums are not those on the picture's axes."""
    if not step.run.settings.standardize:
        return ""
    place, values = (
        ", ".join(rounded(np.array([each]))[0] for each in pair)
        for pair in (step.run.data.points[point.row], point.standardized)
    )
    return f"Training rescales the axes, so this point at ({place}) has (x₁, x₂) = ({values}). "


def _gathering(step: StepArithmetic) -> str:
    """How the points' says become a gradient."""
    settings, problem = step.run.settings, step.run.problem
    points = "the one point" if len(step.batch) == 1 else f"the {len(step.batch):,} points"
    if problem.strategy.votes:
        points = "this classifier's points"
    how = f"{'weighted ' * step.weighted}{settings.reduction}"
    return f"The {how} over {points} of this step{', plus the penalty,' * bool(settings.l2)} is"


def _extras(step: StepArithmetic) -> str:
    optimizer = step.run.problem.optimizer
    extras = [] if optimizer.direction is plain else [f"the optimiser “{optimizer.label}”"]
    if step.run.settings.l1:
        extras.append("an L1 penalty")
    return html.escape(" and ".join(extras)) + (" is" if len(extras) == 1 else " are")


def _beside(table: str, words: str) -> str:
    return f'<div class="bl-explained">{table}<p>{words}</p></div>'


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("−") else number
