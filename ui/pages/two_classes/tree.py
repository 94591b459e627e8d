"""A decision tree's staircase, beside one slanted line."""

import numpy as np
import streamlit as st

from core.phrases import counted
from core.project.two_class_options import MOST_DEPTH, TwoClassOptions
from core.two_classes.examples import SEPARABLE
from core.two_classes.pair import Pair
from core.two_classes.solvers import logistic
from core.two_classes.tree import mistakes_by_depth, staircase

from ...widgets import figures
from . import plots
from .controls import cached, field, notice, row


def show(pair: Pair, options: TwoClassOptions) -> None:
    depth = options.depth
    with row():
        field("depth")
    tree = cached(staircase, pair, depth)
    by_depth = cached(mistakes_by_depth, pair)
    weights = cached(logistic, pair.signed)
    wrong = pair.mistakes(weights)
    left, middle, right = st.columns([7, 7, 5])
    with left:
        title = f"Tree of depth {depth}: {counted(tree.mistakes, 'mistake')}"
        plot = plots.points(title, pair, plots.extent(pair))
        shades = {"colorscale": list(map(plots.tint, pair.classes)), "zmin": 0, "zmax": 1}
        plot.add_heatmap(
            x=tree.x, y=tree.y, z=tree.cells, **shades, showscale=False, hoverinfo="skip"
        )
        for k in (0, 1):  # Only for the key: the heat map does the tinting.
            plots.area(plot, np.full((1, 2), np.nan), pair, k)
        x, y = tree.outline.T
        style = {**plots.MAIN, "width": 3 if tree.questions < 12 else 1.5}
        plots.line(plot, x, y, "Staircase", style, hoverinfo="skip")
        figures.show(plot, "two-tree", "The points, and the decision tree's regions")
    with middle:
        plot = plots.points(f"One line: {counted(wrong, 'mistake')}", pair, plots.extent(pair))
        plots.boundary(plot, pair, weights, "Logistic boundary")
        figures.show(plot, "two-line", "The points, and one straight boundary")
    with right:
        plot = plots.chart("Mistakes by depth", "Depth", "Mistakes")
        depths = np.arange(1, MOST_DEPTH + 1)
        plots.line(plot, depths, by_depth, "Tree", plots.MAIN, mode="lines+markers")
        plots.line(plot, [1, MOST_DEPTH], [wrong, wrong], "One line", plots.SECOND)
        plots.mark(plot, (depth, tree.mistakes), "On show", plots.RING, showlegend=False)
        plots.from_zero(plot, max(by_depth[0], wrong))
        figures.show(plot, "two-depths", "The tree's mistakes at each depth, and the line's")
    matches = depths[by_depth <= wrong]
    if not len(matches):
        lesson = f"Even depth {MOST_DEPTH} does not catch up with the line."
    elif matches[0] == 1:
        lesson = "Here one cut along an axis does as well as the line, so no staircase is needed."
    else:
        lesson = (
            f"Every cut runs along an axis, so it takes depth {matches[0]} to match the line on "
            "these points; deeper trees may only be memorising them."
        )
    notice(
        f"The tree asks **{counted(tree.questions, 'question')}** and makes "
        f"{counted(tree.mistakes, 'mistake')}; the line, with three weights, makes {wrong:,}. "
        + lesson,
        ("Try a slanted gap", SEPARABLE) if by_depth[0] <= wrong else None,
    )
