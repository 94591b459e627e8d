"""One update, written out in the order that a student would work it."""

import html

import numpy as np

from core.analysis.arithmetic import PointArithmetic, StepArithmetic
from core.arrays import Floats
from core.learning.optimizers import plain
from core.learning.weighting import weighting
from player.notation import pretty_term

from . import newton
from .typeset import Sheet, equation, number, numbers, vector

LISTED_POINTS = 3


def features(sheet: Sheet, point: PointArithmetic) -> str:
    problem = sheet.problem
    parts = [f"x = {vector(problem.data.points[point.row])}"]
    if problem.settings.standardize:
        parts.append(f"standardised {vector(point.standardized)}")
    if len(sheet.columns) == len(point.features):
        parts.append(f"<b>h(x) = {vector(point.features)}</b>")
    else:
        names = problem.features.names
        some = (
            f"{pretty_term(names[f])}&nbsp;=&nbsp;{number(point.features[f])}"
            for f in sheet.columns
        )
        parts.append(f"<b>h(x)</b> includes {', '.join(some)}")
    return f'<p data-name="features">{" → ".join(parts)}</p>'


def scores(sheet: Sheet, point: PointArithmetic) -> str:
    """From the scores to the loss's derivative in each."""
    binary = sheet.problem.strategy.binary
    seen = point.targets != 0 if binary else np.ones(len(point.targets), dtype=bool)

    def where_seen(values: np.ndarray) -> list[str]:
        return [text if ok else "–" for text, ok in zip(numbers(values), seen, strict=True)]

    columns = {"s = W h": numbers(point.scores)}
    if point.probabilities is not None:
        columns["p(+)" if binary else "p"] = where_seen(point.probabilities)
    columns["target t" if binary else "target y"] = where_seen(point.targets)
    if binary:
        columns[f"{sheet.problem.loss_label.lower()} loss"] = where_seen(point.losses)
    columns["∂ℓ/∂s"] = where_seen(point.slopes)
    if sheet.problem.loss.mechanism == "offenders":
        offends = point.slopes != 0 if binary else point.slopes > 0
        columns["offends"] = ["yes" if yes else "" for yes in offends]
    return sheet.by_classifier("scores", {name: tuple(cells) for name, cells in columns.items()})


def loss_tex(sheet: Sheet, point: PointArithmetic, digits: int = 6) -> str:
    loss = sheet.problem.loss
    if sheet.problem.strategy.binary:
        return rf"\ell = {loss.binary_tex}"
    mantissa, _, exponent = f"{point.losses[0] + 0.0:.{digits}g}".partition("e")
    power = rf" \times 10^{{{int(exponent)}}}" if exponent else ""
    return rf"\ell = {loss.joint_tex} = {mantissa}{power}"


def point_gradient(sheet: Sheet, point: PointArithmetic) -> str:
    return sheet.matrix("gradient", "gradient = (∂ℓ/∂s) h<sup>T</sup>", point.gradient)


def batch_sum(sheet: Sheet, step: StepArithmetic, point: PointArithmetic) -> str:
    """The chosen point's share, some others', and the rest together."""
    chosen = [point.row] if point.in_batch else []
    others = step.batch[step.batch != point.row]
    count = len(others) if len(step.batch) <= LISTED_POINTS + 1 else LISTED_POINTS - len(chosen)
    parts = []
    for row in [*chosen, *others[:count].tolist()]:
        caption = "this point's share" if row == point.row else f"point {row + 1}"
        parts += [sheet.matrix("share", caption, step.point(row).contribution), "+"]
    if len(rest := others[count:]):
        parts += [
            sheet.matrix("share", f"the other {len(rest):,}", step.contribution_of(rest)),
            "+",
        ]
    return equation(
        *parts[:-1], "=", sheet.matrix("sum", "the batch's gradient", step.data_gradient)
    )


def share_words(step: StepArithmetic, point: PointArithmetic) -> str:
    settings, binary = step.run.settings, step.run.problem.strategy.binary
    words = "Each point adds its gradient"
    if weighting(settings) == "sides":
        words += ", times its side's balancing weight"
    elif step.weighted:
        words += ", times its class's weight"
    if settings.reduction == "mean":
        count = "the number of batch points that the classifier sees" if binary else len(step.batch)
        words += f", divided by {count}"
    if (binary or step.weighted) and point.in_batch:
        factors = point.factors[point.targets != 0]
        words += f": for this point, times {vector(factors[:6])}{' …' if len(factors) > 6 else ''}"
    return f"{words}."


def direction(sheet: Sheet, step: StepArithmetic) -> str:
    """The penalty's share, and what the optimiser makes of the total."""
    settings, lines = step.run.settings, []
    if settings.l2:
        penalty = f"L2 penalty λW, λ = {number(settings.l2)}"
        lines.append(
            equation(
                sheet.matrix("data", "the batch's gradient", step.data_gradient),
                "+",
                sheet.matrix("l2", penalty, step.l2_gradient),
                "=",
                sheet.matrix("total", "G", step.gradient),
            )
        )
    if (optimizer := step.run.problem.optimizer).direction is not plain:
        states = {"before": step.run.memory[step.step - 1], "now": step.memory}
        lines += [
            equation(
                *(sheet.matrix(name, f"{name} {when}", state[i]) for when, state in states.items())
            )
            for i, name in enumerate(optimizer.memory)
        ]
        if optimizer.second_order:
            lines.append(newton.working(sheet, step))
        if step.moments is not None:
            lines.append(_moments(sheet, step.moments))
        lines.append(equation(sheet.matrix("direction", "d", step.direction)))
    return "".join(lines)


def _moments(sheet: Sheet, moments: Floats) -> str:
    """Whitened descent's M: the first shown classifier's, if each has its own."""
    problem, first = sheet.problem, sheet.rows[0]
    words = (
        "Whitened descent is in use. M holds the features' second moments over all of the training "
        "points, each with its factor a in the objective. The bias takes no λ."
    )
    caption = "M"
    if problem.strategy.binary:
        words += " Each classifier has its own M, from the points that it sees."
        caption += f" for {html.escape(problem.classifier_names[first])}"
    return f"<p>{words}</p>{equation(sheet.by_feature('moments', caption, moments[first]))}"


def result(sheet: Sheet, step: StepArithmetic) -> str:
    """What the update does to W, ahead of the working. Whole numbers leave room for the change."""
    before = sheet.matrix("start", "W before", step.before)
    after = sheet.matrix("result", "W after", step.after)
    if (step.before % 1).any() or (step.after % 1).any():
        return equation(before, "→", after)
    change = sheet.matrix("difference", "the change", step.after - step.before)
    return equation(before, "+", change, "=", after)


def update(sheet: Sheet, step: StepArithmetic) -> str:
    settings = step.run.settings
    symbol = "G" if step.run.problem.optimizer.direction is plain else "d"
    # Enough digits that the change shows in the weights.
    size, change = np.abs(step.before).max(), np.abs(step.after - step.before).max()
    digits = int(np.clip(np.log10(size) - np.log10(change) + 3, 5, 9)) if size and change else 5
    parts = [
        sheet.matrix("before", "W before", step.before, digits),
        "+",
        sheet.matrix("change", f"−α {symbol}, α = {number(step.rate)}", step.descent),
    ]
    if settings.l1:
        parts += ["+", sheet.matrix("l1", "L1 penalty's pull toward 0", step.l1_shrinkage)]
    return equation(*parts, "=", sheet.matrix("after", "W after", step.after, digits))
