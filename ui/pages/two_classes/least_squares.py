"""Least squares in closed form, beside gradient descent on the same cost."""

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.phrases import counted
from core.project.two_class_options import DESCENT_STEPS, TwoClassOptions
from core.two_classes.examples import UNEQUAL
from core.two_classes.pair import Pair
from core.two_classes.squares import Squares, solve

from ...widgets import figures
from . import plots
from .controls import cached, field, notice, row


def show(pair: Pair, options: TwoClassOptions) -> None:
    fit = cached(solve, pair, options.targets)
    step = options.step
    with row():
        field("targets")
        field("step")
    left, middle, right = st.columns([7, 7, 6])
    with left:
        title = f"Closed form: {counted(pair.mistakes(fit.solution), 'mistake')}"
        plot = plots.points(title, pair, plots.extent(pair))
        plots.boundary(plot, pair, fit.solution, "w = (HᵀH)⁻¹Hᵀt")
        figures.show(plot, "two-closed", "The points, and the least-squares boundary")
    with middle:
        title = f"Descent, step {step}: {counted(pair.mistakes(fit.path[step]), 'mistake')}"
        plot = plots.points(title, pair, plots.extent(pair))
        plots.boundary(plot, pair, fit.path[step], "Descent")
        plots.boundary(plot, pair, fit.solution, "Closed form", plots.SECOND)
        figures.show(plot, "two-descent", "The boundary during descent, and the closed form's")
    with right:
        last = max(10, step, DESCENT_STEPS if fit.arrival is None else fit.arrival)
        plot = plots.chart(f"Cost at rate {fit.rate:g}", "Step", "Mean of ½(s − target)²")
        plots.line(plot, np.arange(last + 1), fit.costs[: last + 1], "Descent", plots.MAIN)
        plots.line(plot, [0, last], [fit.least_cost] * 2, "Closed form", plots.SECOND)
        plots.mark(plot, (step, fit.costs[step]), "On show", plots.RING, showlegend=False)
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
