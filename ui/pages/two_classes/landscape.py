"""A cost over a slice of weight space, the boundary at one place on it, and the losses."""

from functools import partial
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.arrays import Floats
from core.phrases import counted
from core.project.two_class_options import Cost, TwoClassOptions
from core.two_classes.examples import SEPARABLE
from core.two_classes.landscape import COSTS, Landscape, survey
from core.two_classes.pair import Pair

from ...server import sessions
from ...widgets import figures
from ...widgets.binding import bound, callback, choice
from . import plots
from .controls import cached, change, notice, row


class _Look(NamedTuple):
    label: str
    color: str  # It reads on both the light and the dark theme.
    dash: str
    help: str


_LOOKS: dict[Cost, _Look] = {
    "mistakes": _Look("Mistakes", plots.GREY, "dot", "counts the points on the wrong side"),
    "perceptron": _Look("Perceptron", "#9463F0", "solid", "grows with how wrong each mistake is"),
    "quadratic": _Look("Squared error", "#1B9E77", "dashdot", "wants every margin to be exactly 1"),
    "softmax": _Look(
        "Logistic", "#2F8FD8", "longdashdot", "always wants a larger margin, but less and less"
    ),
    "hinge": _Look("Hinge", "#D9661F", "dash", "wants every margin to be at least 1, and no more"),
}
_KEY = "two-landscape"
_INK = "#14181F"
_PIVOT = {"symbol": "circle", "size": 9, "color": "white", "line": {"width": 2, "color": _INK}}
# The page shows through, so low ground is pale in the light theme and dark in the dark one.
_SHADES = ["rgba(106, 126, 192, 0.03)", "rgba(106, 126, 192, 0.36)", "rgba(106, 126, 192, 0.9)"]


def show(pair: Pair, options: TwoClassOptions) -> None:
    land = cached(survey, pair, options.cost)
    place = np.clip(options.place, -land.reach, land.reach)
    path = cached(Landscape.descend, land, place)
    _controls(land, place)
    left, middle, right = st.columns([8, 7, 6])
    with left:
        alt = f"{_LOOKS[land.cost].label} over the weights w1 and w2, with the path of descent"
        clicks = {"on_select": callback(_clicked), "selection_mode": "points"}
        figures.show(
            _map(land, path),
            _KEY,
            alt,
            f"{_LOOKS[land.cost].label}: the cost of each pair of weights",
            **clicks,
        )
    with middle:
        plot = plots.points("The boundary for those weights", pair, plots.extent(pair))
        plots.boundary(plot, pair, land.weights(place), "Your place")
        if len(path) > 1:
            plots.boundary(plot, pair, land.weights(path[-1]), "After descent", plots.SECOND)
        plots.mark(plot, pair.in_data_units(land.pivot), "Pivot", _PIVOT)
        figures.show(plot, "two-boundary", "The points, and the boundary at the chosen place")
    with right:
        figures.show(_losses(land.cost), "two-losses", "The five losses against the margin")
    example = ("Try separable data", SEPARABLE) if land.cone is None else None
    notice(_words(pair, land, path), example)


def _controls(land: Landscape, place: Floats) -> None:
    with row():
        bound(
            choice,
            "Cost",
            "two_classes-cost",
            land.cost,
            lambda cost: change(cost=cost),
            options=list(_LOOKS),
            format_func=lambda cost: _LOOKS[cost].label,
            help="\n\n".join(f"**{look.label}** {look.help}." for look in _LOOKS.values()),
            wrap=True,
        )
        for axis, direction in enumerate(("horizontal", "vertical")):
            bound(
                st.slider,
                f"Weight w{axis + 1}",
                f"two_classes-w{axis + 1}",
                float(place[axis]),
                partial(_slide, axis),
                min_value=-land.reach,
                max_value=land.reach,
                step=0.05,
                width=230,
                help=f"The weight on the data's standardised {direction} axis. The bias is set so "
                "that the boundary goes through the pivot.",
            )


def _slide(axis: int, value: float) -> None:
    place = list(sessions.project().two_classes.place)
    place[axis] = round(value, 6)
    change(place=place)


def _clicked() -> None:
    for point in st.session_state[_KEY]["selection"]["points"][:1]:
        change(place=(point["x"], point["y"]))


def _map(land: Landscape, path: Floats) -> go.Figure:
    plot = plots.chart(f"{_LOOKS[land.cost].label}: click anywhere", "w1", "w2")
    # Shading by the square root spends more contours on the low ground, where descent ends.
    least = land.heights.min()
    shade = np.sqrt(land.heights - least).astype(np.float32)
    ticks = np.linspace(0, shade.max(), 4)
    labels = [
        f"{h:.0f}" if h >= 10 or land.cost == "mistakes" else f"{h:.2g}" for h in least + ticks**2
    ]
    bar = {"tickvals": ticks, "ticktext": labels, "thickness": 10, "outlinewidth": 0, "xpad": 4}
    ground = {"x": land.axis, "y": land.axis, "z": shade, "colorscale": _SHADES, "colorbar": bar}
    if land.cost == "mistakes":
        plot.add_heatmap(**ground, hoverinfo="skip")
    else:
        lines = {"width": 0.6, "color": "#6672A0"}
        smooth = {"coloring": "heatmap"}  # Filled contours lie on each other, and would be opaque.
        plot.add_contour(**ground, ncontours=16, contours=smooth, line=lines, hoverinfo="skip")
    if land.cone is not None and land.cost in ("mistakes", "perceptron"):
        # Out to beyond the corners, by way of the middle in case the wedge is nearly a half-plane.
        middle = land.cone.sum(axis=0) + (land.cone[1] - land.cone[0])[::-1] * [1, -1]
        rays = np.array([[0, 0], land.cone[0], middle, land.cone[1], [0, 0]]) * 3 * land.reach
        x, y = rays.T
        hatch = {
            "shape": "/",
            "fgcolor": "#1B8A5A",
            "bgcolor": "rgba(27, 138, 90, 0.18)",
            "size": 7,
        }
        wedge = {"fill": "toself", "fillpattern": hatch, "hoverinfo": "skip"}
        plots.line(plot, x, y, "Zero cost", {"color": "#1B8A5A", "width": 1.5}, **wedge)
    x, y = path.T
    steps = {"mode": "lines+markers", "marker_size": 5, "hoverinfo": "skip"}
    plots.line(
        plot, x, y, "Descent" if len(path) > 1 else "", {"color": plots.ACCENT, "width": 2}, **steps
    )
    plots.mark(plot, path[0], "Your place", {**plots.RING, "size": 14})
    if len(path) > 1 and np.abs(path[-1]).max() <= land.reach:
        star = {
            "symbol": "star",
            "size": 13,
            "color": "white",
            "line": {"width": 1.5, "color": _INK},
        }
        plots.mark(plot, path[-1], "End", star)
    # Only markers can be selected. These cover the map; all take clicks, though one is drawn.
    w1, w2 = np.meshgrid(land.axis, land.axis)
    plot.add_scatter(
        x=w1.ravel(),
        y=w2.ravel(),
        customdata=land.heights.ravel().astype(np.float32),
        mode="markers",
        marker={"opacity": 0, "maxdisplayed": 1, "color": _INK},
        hovertemplate="(%{x:.2f}, %{y:.2f}): %{customdata:.3~g}<extra></extra>",
        showlegend=False,
        zorder=4,
    )
    span = {"range": [-land.reach, land.reach], "showgrid": False}
    return plot.update_layout(xaxis=span, yaxis=span, hovermode="closest")


def _losses(chosen: Cost) -> go.Figure:
    plot = plots.chart("One point's loss", "Margin t·s (wrong below 0)", "Loss")
    margins = np.union1d(np.linspace(-2, 3, 101).round(2), [1e-9])
    for cost, look in _LOOKS.items():
        style = {"color": look.color, "dash": look.dash, "width": 5 if cost == chosen else 2}
        plots.line(plot, margins, COSTS[cost](margins)[0], look.label, style)
    return plot.update_yaxes(range=[-0.1, 3])


def _words(pair: Pair, land: Landscape, path: Floats) -> str:
    start, end = path[0], path[-1]
    wrong, left = (counted(pair.mistakes(land.weights(w)), "mistake") for w in (start, end))
    here = f"At ({start[0]:.2f}, {start[1]:.2f}) the boundary makes **{wrong}**."
    if land.cost == "mistakes":
        apart = " No line separates these classes." if land.cone is None else ""
        flat = (
            "The count is flat between its jumps, so descent has no slope to follow and stays put."
        )
        return f"{here} {flat}{apart}"
    descent = "Descent finds too little slope to follow, and stays put."
    if len(path) > 1:
        beyond = ", off the map" if np.abs(end).max() > land.reach else ""
        descent = (
            f"In {counted(len(path) - 1, 'step')} descent takes the cost from "
            f"{land.height(start):.3f} to **{land.height(end):.3f}** and {left}{beyond}."
        )
    if land.cost == "quadratic":
        lesson = "There is one bowl, but its bottom need not have the fewest mistakes."
    elif land.cost == "hinge":
        lesson = "The hinge is the perceptron's loss moved right by 1: a point that is only just "
        lesson += "right still pays, so the boundary keeps its distance from both classes."
    elif land.cost == "softmax":
        lesson = _on_growing(land, end)
    elif land.cone is None:
        lesson = "No line separates these classes, so there is no zero-cost wedge: the cost "
        lesson += "falls as the weights shrink toward (0, 0)."
    else:
        lesson = "Everywhere in the hatched wedge the cost is zero, so descent stops on entering."
    return f"{here} {descent} {lesson}"


def _on_growing(land: Landscape, end: Floats) -> str:
    doubled = f"Twice those weights cost {land.height(2 * end):.3f}"
    return {
        "for_ever": "That boundary separates the classes, so the cost falls for ever as its "
        "weights grow.",
        "for_now": f"{doubled}, so growing still pays, until the cost of the mistakes takes over.",
        "no": f"{doubled}: growing does not pay, because it makes each mistake cost more.",
    }[land.growing_pays(end)]
