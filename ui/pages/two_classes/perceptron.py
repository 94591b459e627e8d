"""The perceptron's updates, against the bound on their number."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.arrays import Ints
from core.phrases import counted
from core.project.two_class_options import TwoClassOptions
from core.two_classes.examples import OVERLAPPING, SEPARABLE
from core.two_classes.pair import Pair
from core.two_classes.perceptron import Convergence, converge

from ...widgets import figures
from ...widgets.binding import bound
from . import plots
from .controls import cached, change, field, notice, row

_MOST_DRAWN = 1000


def show(pair: Pair, options: TwoClassOptions) -> None:
    seed = options.shuffle
    run = cached(converge, pair.signed, seed)
    now = run.updates if options.update is None else min(options.update, run.updates)
    with row():
        bound(
            st.slider,
            "Update",
            "two_classes-update",
            now,
            lambda update: change(update=None if update == run.updates else update),
            min_value=0,
            max_value=run.updates,
            help="From zero weights, each update adds one misclassified point's t·h to them.",
        )
        field("shuffle", width=150)
    left, middle, right = st.columns([8, 6, 7])
    with left:
        title = f"After {counted(now, 'update')}: {counted(run.mistakes[now], 'mistake')}"
        plot = plots.points(title, pair, plots.extent(pair))
        plots.boundary(plot, pair, run.weights[now], "Boundary")
        if now < run.updates:
            plots.mark(plot, pair.data.points[run.culprits[now]], "Next update", plots.RING)
        figures.show(plot, "two-perceptron-boundary", "The points, and the perceptron's boundary")
    drawn = np.union1d(np.linspace(0, run.updates, _MOST_DRAWN).astype(int), [now, run.pocket])
    with middle:
        plot = plots.chart("Mistakes after each update", "Updates", "Mistakes")
        thin = {"color": plots.GREY, "width": 1.5}
        plots.line(plot, drawn, run.mistakes[drawn], "Mistakes", thin, showlegend=False)
        plots.mark(plot, (now, run.mistakes[now]), "On show", plots.RING)
        plots.from_zero(plot, run.mistakes.max())
        figures.show(plot, "two-mistakes", "The number of mistakes after each update")
    with right:
        alt = "The length of the weights after each update, between the limits of the proof"
        figures.show(_squeeze(run, drawn[1:]), "two-bound", alt)
    other = (
        ("Try overlapping data", OVERLAPPING) if run.gamma else ("Try separable data", SEPARABLE)
    )
    notice(_words(run), other)


def _squeeze(run: Convergence, drawn: Ints) -> go.Figure:
    title = "Why it must stop" if run.bound else "No margin, so no bound"
    plot = plots.chart(title, "Updates k (log scale)", "Length of the weights (log scale)")
    ends = np.array([1, 2 * (run.bound or run.updates)])
    floor, ceiling = run.limits(ends)
    plots.line(plot, ends, ceiling, "At most R√k", plots.SECOND)
    if run.bound:
        plots.line(plot, ends, floor, "At least kγ", plots.THIRD)
        meeting = (run.bound, float(run.limits(np.array(run.bound))[0]))
        cross = {"symbol": "x", "size": 12, "color": plots.GREY}
        plots.mark(plot, meeting, f"(R/γ)² = {_bound(run.bound)}", cross)
    dots = "lines+markers" if run.updates < 40 else "lines"
    plots.line(plot, drawn, run.lengths[drawn], "This run", {**plots.MAIN, "width": 2}, mode=dots)
    log = {"type": "log", "minorloglabels": "complete"}
    plot.update_xaxes(log, dtick=1 if ends[1] > 20 else "D2")
    return plot.update_yaxes(log, dtick=1 if ends[1] > 1e3 else "D2")


def _bound(value: float) -> str:
    return f"{value:,.1f}" if value < 100 else f"{value:,.0f}" if value < 1e7 else f"{value:.2g}"


def _words(run: Convergence) -> str:
    made = counted(run.updates, "update")
    if not run.bound:
        return (
            f"**No line separates these classes**, so the perceptron never stops. After {made} it "
            f"makes {counted(run.mistakes[-1], 'mistake')}; its best was "
            f"{run.mistakes[run.pocket]:,}, at update {run.pocket:,}. "
            "The updates undo each other instead of adding up."
        )
    promise = (
        f"The longest point has R = {run.radius:.3g} and the widest margin is γ = {run.gamma:.3g}, "
        f"so it can make at most (R/γ)² = **{_bound(run.bound)}**, where the two limits meet."
    )
    if run.converged:
        return f"The perceptron stopped by itself after **{made}**, with no mistakes. {promise}"
    return f"The gap is so narrow that the run was cut off at **{made}**. It would stop. {promise}"
