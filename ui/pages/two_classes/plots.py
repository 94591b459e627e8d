"""The figures that the topics share. Lines differ in dash as well as in colour."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from core import Dataset
from core.arrays import Floats
from core.project.extent import Box, fitted_extent
from core.project.scale import has_one_scale
from core.two_classes.geometry import corners, cut
from core.two_classes.pair import Pair
from player import palette

from ...server import sessions
from ...widgets import figures, text

TINT = 0.13
# These read on both the light and the dark theme.
ACCENT, GREY = "#E0356B", "#838B98"
MAIN = {"color": ACCENT, "width": 3}
SECOND = {"color": GREY, "width": 3, "dash": "dash"}
THIRD = {"color": GREY, "width": 2, "dash": "dot"}
RING = {"symbol": "circle-open", "size": 17, "color": ACCENT, "line": {"width": 3}}
_LONGEST_NAME = 26


def _height() -> int:
    """Presenting hides the choice of data, which leaves more room."""
    return 450 if sessions.work().enlargement else 380


def chart(title: str, x_title: str, y_title: str) -> go.Figure:
    return _dressed(figures.figure(x_title, y_title, _height()), title)


def points(title: str, pair: Pair, box: Box, data: Dataset | None = None) -> go.Figure:
    """The pair's points, or `data` in their colours."""
    data = data or pair.data
    plot = _dressed(figures.scatter(data, _height()), title)
    for trace, name in zip(plot.data, data.class_names, strict=True):
        trace.update(name=short(name), marker={"size": 7, "opacity": 0.85}, zorder=1)
    plot.update_xaxes(range=box[:2], showgrid=False, title_text=short(data.axis_names[0], 45))
    plot.update_yaxes(range=box[2:], showgrid=False, title_text=short(data.axis_names[1], 45))
    if has_one_scale(data, box):  # The plot shrinks to fit, since the regions end at the box.
        plot.update_xaxes(constrain="domain").update_yaxes(scaleanchor="x", constrain="domain")
    return plot


def _dressed(plot: go.Figure, title: str) -> go.Figure:
    # A fixed range lets a finger scroll the page, and keeps a stray drag from losing the picture.
    axis = {"fixedrange": True, "automargin": True, "title_standoff": 6, "exponentformat": "e"}
    still = {"itemclick": False, "itemdoubleclick": False}
    return plot.update_layout(
        title={"text": title, "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 6}, "font_size": 15},
        font_size=13,
        margin={"t": 30, "b": 92},
        legend={"yref": "container", "y": 0, "xref": "container", "x": 0.04, **still},
        showlegend=True,
        xaxis=axis,
        yaxis=axis,
    )


def from_zero(plot: go.Figure, most: float) -> None:
    """A vertical axis that includes zero, with room for a marker there."""
    top = float(most) or 1.0
    plot.update_yaxes(range=[-0.05 * top, 1.08 * top])


def short(name: str, most: int = _LONGEST_NAME) -> str:
    """The end of a long name is only hidden, so that a saved figure can write it out."""
    start, end = text.plotly(name[: most - 1]), text.plotly(name[most - 1 :])
    return start + end if len(name) <= most else f'{start}<span style="display:none">{end}</span>…'


def extent(pair: Pair) -> Box:
    return fitted_extent(pair.data.points)


def line(plot: go.Figure, x: Any, y: Any, name: str, style: dict[str, Any], **more: Any) -> None:
    more = {"mode": "lines", "showlegend": bool(name), "zorder": 2, **more}
    plot.add_scatter(x=x, y=y, name=name, line=style, **more)


def mark(plot: go.Figure, place: Any, name: str, style: dict[str, Any], **more: Any) -> None:
    x, y = np.reshape(place, (-1, 2)).T
    more = {"showlegend": bool(name), "zorder": 3, "hoverinfo": "skip", **more}
    plot.add_scatter(x=x, y=y, mode="markers", name=name, marker=style, **more)


def tint(label: int, opacity: float = TINT) -> str:
    red, green, blue = bytes.fromhex(palette.color(label)[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def area(plot: go.Figure, outline: Floats, pair: Pair, k: int) -> None:
    """Tint a part of the plane that is given to one of the pair's classes."""
    x, y = outline.T
    filled = {"mode": "none", "fill": "toself", "fillcolor": tint(pair.classes[k])}
    name = f"Given to {short(pair.data.class_names[k])}"
    plot.add_scatter(x=x, y=y, name=name, hoverinfo="skip", showlegend=False, **filled)


def boundary(
    plot: go.Figure, pair: Pair, weights: Floats, name: str, style: dict[str, Any] = MAIN
) -> None:
    """Draw a boundary on a figure from `points`. The main one has its two sides tinted."""
    box = (*plot.layout.xaxis.range, *plot.layout.yaxis.range)
    parts = cut(box, weights @ pair.features(corners(box)))
    if style is MAIN:
        for k, side in enumerate((parts.positive, parts.negative)):
            area(plot, side, pair, k)
    x, y = parts.line.T
    line(plot, x, y, name, style, hoverinfo="skip")
