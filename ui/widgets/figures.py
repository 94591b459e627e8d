"""What Plotly figures share, so that a class looks the same as on the stage."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core import Dataset
from core.data.sampling import stratified_sample
from player import palette

from ..server import components, sessions
from . import text

# Plotly draws each marker as an SVG element, which grows slow beyond this.
MOST_MARKERS = 1500

_save_menu = components.component("chartMenu")


def figure(x_title: str, y_title: str, height: int = 380) -> go.Figure:
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "xaxis": {"title": text.plotly(x_title), "zeroline": False},
            "yaxis": {"title": text.plotly(y_title), "zeroline": False},
            "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.0, "x": 0},
        }
    )


def marker(style: int) -> dict[str, Any]:
    return {"color": palette.color(style), "symbol": palette.shape(style), "size": 8}


def scatter(data: Dataset, height: int = 380) -> go.Figure:
    """The points, or a stratified sample."""
    plot = figure(data.axis_names[0], data.axis_names[1], height)
    shown = data.subset(stratified_sample(data.labels, MOST_MARKERS))
    if len(shown) < len(data):  # For a saved copy to say.
        plot.layout.meta = {"note": f"{len(shown):,} of the {len(data):,} points are drawn."}
    for k, name in enumerate(data.class_names):
        x, y = shown.points[shown.labels == k].T
        style = marker(data.styles[k])
        plot.add_scatter(x=x, y=y, mode="markers", name=text.plotly(name), marker=style)
    return plot


def show(plot: go.Figure, key: str, alt: str, title: str = "", **more: Any) -> Any:
    """`alt` is the picture's text alternative.

    A saved copy is headed by `title`, or else the plot's own, or else `alt`. Its key lists every
    trace and shape that has a name, even one that the screen's legend leaves out.
    """
    if enlargement := sessions.work().enlargement:
        _enlarge(plot, enlargement)
    with st.container(key=f"figure-{key}", gap=None):
        chart = st.plotly_chart(plot, key=key, alt=alt, config={"displayModeBar": False}, **more)
        about = {
            "name": key.lower().replace(" ", "-"),
            "title": title or plot.layout.title.text or alt,
        }
        _save_menu(key=f"save-{key}", data=about, width="content")
    return chart


def _enlarge(plot: go.Figure, factor: float) -> None:
    """For a projector: taller, with larger type. The margins grow to hold that."""
    layout, font = plot.layout, {"size": 15 * factor}
    margin = {side: 1.15 * factor * layout.margin[side] for side in "tb"}
    plot.update_layout(height=round(factor * layout.height), font=font, margin=margin)
    plot.update_layout(legend_font=font, title_font_size=17 * factor)
    for update in (plot.update_xaxes, plot.update_yaxes):
        update(tickfont=font, title_font=font, automargin=True)
