"""An update in plain words."""

from collections.abc import Sequence

import numpy as np

from ..phrases import listed, scientific
from .arithmetic import PointArithmetic, StepArithmetic


def describe_point(step: StepArithmetic, point: PointArithmetic) -> str:
    """How the point was classified, and what it asks of the weights."""
    problem = step.run.problem
    names = problem.data.class_names
    verdict = (
        f"This point of {names[point.label]} was classified correctly"
        if point.predicted == point.label
        else f"This point of {names[point.label]} was mistaken for {names[point.predicted]}"
    )
    top = point.scores == point.scores.max()
    tied = not problem.strategy.binary and top[point.label] and top.sum() > 1
    if tied:
        verdict = f"This point of {names[point.label]} only tied for the highest score"
    elif not problem.strategy.binary and not top[point.predicted]:
        verdict += f" ({names[int(top.argmax())]} scores higher, but has no points and cannot win)"
    if not point.slopes.any():
        return f"{verdict} and has no gradient, so it changes nothing."
    # Probabilities give every class some slope, so the slight ones are told apart.
    felt = np.abs(point.slopes) >= 0.05 * np.abs(point.slopes).max()
    raised, lowered = (
        _listed([problem.classifier_names[j] for j in np.flatnonzero(felt & side)])
        for side in (point.slopes < 0, point.slopes > 0)
    )
    pushes = (", and " if " and " in raised + lowered else " and ").join(
        f"{way} {which}" for way, which in (("up for", raised), ("down for", lowered)) if which
    )
    if not point.in_batch:
        why = "is held out" if problem.held_out[point.row] else "is not in this batch"
        return f"{verdict} and would push the score {pushes}, but it {why}."
    slight = [problem.classifier_names[j] for j in np.flatnonzero(~felt & (point.slopes != 0))]
    also = f" It moves {_listed(slight)} only slightly." if slight else ""
    if problem.loss.mechanism == "residuals":
        ending = ", far past the targets" if overshoots(step, point) else ""
        reason = "Right or wrong, its scores miss their targets"
        return f"{verdict}. {reason}, so it pushes the score {pushes}{ending}.{also}"
    link = ", yet it still" if point.predicted == point.label and not tied else ", so it"
    return f"{verdict}{link} pushes the score {pushes}.{also}"


def before_and_after(step: StepArithmetic, point: PointArithmetic) -> str:
    """For beside a picture of the step's result, where the point may have another class."""
    before = describe_point(step, point).removeprefix("This")
    given = step.run.data.class_names[point.predicted_after]
    after = (
        "classified correctly" if point.predicted_after == point.label else f"mistaken for {given}"
    )
    return f"Before the step, this{before} After it, as pictured, it is {after}."


def describe_batch(step: StepArithmetic) -> str:
    size, loss = len(step.batch), step.run.loss
    before, after = loss[step.step - 1], loss[step.step]
    # Three digits, or as many as it takes to tell the two apart.
    digits = next((d for d in range(3, 9) if scientific(before, d) != scientific(after, d)), 3)
    old, new = scientific(before, digits), scientific(after, digits)
    way = "fell" if after < before else "rose"
    change = f"stayed at {new}" if old == new else f"{way} from {old} to {new}"
    points = "one point" if size == 1 else f"{size:,} points, {step.mistakes:,} misclassified"
    return f"Update {step.step} learned from {points}; the training loss {change}."


def overshoots(step: StepArithmetic, point: PointArithmetic) -> bool:
    """Whether scores with a target crossed it and ended farther from it than they began."""
    if step.run.problem.loss.mechanism != "residuals" or len(step.batch) > 1:
        return False
    seen = point.slopes != 0
    before, after = (point.scores - point.targets)[seen], (point.scores_after - point.targets)[seen]
    crossed = (np.sign(before) != np.sign(after)).all()
    return bool(crossed and np.abs(after).sum() > np.abs(before).sum())


def _listed(names: Sequence[str]) -> str:
    if len(names) > 3:
        return f"{', '.join(names[:2])} and {len(names) - 2} more"
    return listed(names)
