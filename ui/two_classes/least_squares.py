"""Least squares in closed form, beside gradient descent on the same cost."""

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.project.two_class_options import DESCENT_STEPS, TwoClassOptions
from core.two_classes.examples import UNEQUAL
from core.two_classes.pair import Pair
from core.two_classes.squares import Squares, solve

from ..widgets import figures
from ..widgets.binding import choice, stops
from . import plots
from .controls import cached, count, field, notice, row

_TARGETS = {"signs": "+1 and −1", "fisher": "Fisher's: n/n₁ and −n/n₂"}
_STEPS = (*range(11), 15, 20, 30, 50, 75, 100, 200, DESCENT_STEPS)


def show(pair: Pair, options: TwoClassOptions) -> None:
    fit = cached(pair, ("squares", options.targets), lambda _: solve(pair, options.targets))
    step = options.step
    with row():
        field(
            choice,
            "Targets",
            "targets",
            options=list(_TARGETS),
            format_func=_TARGETS.__getitem__,
            help="The score that each class is pulled toward. Fisher's are larger for the smaller "
            "class, and put the boundary through the mean of all the points.",
        )
        along = "How many steps gradient descent has taken, starting from zero weights."
        field(st.select_slider, "Descent step", "step", options=stops(_STEPS, step), help=along)
    left, middle, right = st.columns([7, 7, 6])
    with left:
        title = f"Closed form: {count(pair.mistakes(fit.solution), 'mistake')}"
        plot = plots.points(title, pair, plots.extent(pair))
        plots.boundary(plot, pair, fit.solution, "w = (HᵀH)⁻¹Hᵀt")
        figures.show(plot, "two-closed", "The points, and the least-squares boundary")
    with middle:
        title = f"Descent, step {step}: {count(pair.mistakes(fit.path[step]), 'mistake')}"
        plot = plots.points(title, pair, plots.extent(pair))
        plots.boundary(plot, pair, fit.path[step], "Descent")
        plots.boundary(plot, pair, fit.solution, "Closed form", plots.SECOND)
        figures.show(plot, "two-descent", "The boundary during descent, and the closed form's")
    with right:
        last = max(10, step, DESCENT_STEPS if fit.arrival is None else fit.arrival)
        plot = plots.chart(f"Cost at rate {fit.rate:g}", "Step", "Mean of ½(s − target)²")
        plots.line(plot, np.arange(last + 1), fit.costs[: last + 1], "Descent", plots.MAIN)
        plots.line(plot, [0, last], [fit.least_cost] * 2, "Closed form", plots.SECOND)
        plots.mark(plot, (step, fit.costs[step]), "", plots.RING)
        figures.show(plot, "two-cost", "The cost at each step, falling to the closed form's")
    equal = len(set(pair.data.counts)) == 1
    notice(_words(fit, step, equal), ("Try unequal classes", UNEQUAL) if equal else None)


def _words(fit: Squares, step: int, equal: bool) -> str:
    arrival = f"is within 0.1% of it by step {fit.arrival}"
    if fit.arrival is None:
        arrival = f"is still on its way at step {DESCENT_STEPS}"
    targets = "The other targets give a parallel boundary: both use Fisher's direction."
    if not fit.solution[1:].any():
        targets = "The two classes have the same mean, so least squares finds no boundary."
    elif equal:
        targets = "The classes are equal in size, so both kinds of target give the same boundary."
    return (
        f"With targets {fit.targets[0]:+.3g} and {fit.targets[1]:.3g}, one solve gives "
        f"w = **{_vector(fit.solution)}** on the standardised axes, bias first. Descent is at "
        f"{_vector(fit.path[step])} and {arrival}. {targets}"
    )


def _vector(weights: Floats) -> str:
    return f"({', '.join(f'{weight:z.3f}' for weight in weights)})"
