"""The projection on a direction that the user turns, and Fisher's best one."""

from itertools import pairwise

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core import Dataset
from core.phrases import counted
from core.project.two_class_options import TwoClassOptions
from core.two_classes import fisher
from core.two_classes.fisher import Projection
from core.two_classes.pair import Pair
from player import palette

from ...widgets import figures, text
from ...widgets.binding import bound, callback
from . import plots
from .controls import change, notice, row

_THRESHOLD = {"color": plots.GREY, "width": 2.5}


def show(pair: Pair, options: TwoClassOptions) -> None:
    best = fisher.best_angle(pair)
    angle = (best or 0.0) if options.angle is None else options.angle
    with row():
        bound(
            st.slider,
            "Direction",
            "two_classes-angle",
            round(angle, 1),
            lambda new: change(angle=new),
            min_value=0.0,
            max_value=180.0,
            step=1.0,
            format="%.0f°",
            help="Turns the line that the points are projected on. Both axes are standardised and "
            "drawn to one scale, so angles are true whatever the data's units.",
        )
        st.button(
            "Turn to Fisher's direction",
            on_click=callback(lambda: change(angle=None)),
            disabled=best is None,
            help="The direction that sets the means furthest apart, for the spread of the classes.",
        )
    seen = fisher.project(pair, angle)
    reach = 1.08 * float(np.hypot(*pair.z.T).max())  # Holds every projection, at any angle.
    left, middle, right = st.columns([8, 7, 5])
    with left:
        alt = "The standardised points, their projections on the direction, and the thresholds"
        figures.show(_plane(pair, seen, angle, best, reach), "two-plane", alt)
    with middle:
        alt = "The normal density fitted to each projected class, and where they are equal"
        figures.show(_densities(pair, seen, reach), "two-densities", alt)
    with right:
        figures.show(_criterion(pair, angle, best), "two-criterion", "Separation at every angle")
    notice(f"{_separation(pair, angle, best)} {_rule(pair, seen, reach)}")


def _plane(
    pair: Pair, seen: Projection, angle: float, best: float | None, reach: float
) -> go.Figure:
    names = [f"Standardised {name}" for name in pair.data.axis_names]
    data = Dataset(pair.z, pair.data.labels, pair.data.class_names, names, pair.data.styles)
    plot = plots.points("Projecting the points", pair, (-reach, reach, -reach, reach), data)
    plot.update_xaxes(constrain="domain").update_yaxes(scaleanchor="x", constrain="domain")
    along, ends = seen.direction, np.array([-2 * reach, 2 * reach])
    across = np.outer(ends, [-along[1], along[0]])
    cuts = np.sort(seen.thresholds[np.abs(seen.thresholds) < ends[1]])
    for low, high in pairwise([ends[0], *cuts, ends[1]]):
        if sign := seen.signs(np.array([(low + high) / 2]))[0]:
            band = np.vstack([low * along + across, high * along + across[::-1]])
            plots.area(plot, band, pair, 0 if sign > 0 else 1)
    for cut in cuts:
        x, y = (cut * along + across).T
        plots.line(plot, x, y, "Threshold", _THRESHOLD, showlegend=False)
    if best is not None:
        x, y = np.outer(fisher.unit(best), ends)
        plots.line(plot, x, y, "Fisher's", {**plots.SECOND, "width": 2})
    x, y = np.outer(along, ends)
    plots.line(plot, x, y, "Direction", {**plots.MAIN, "width": 2})
    # Plotly turns a marker clockwise from straight up.
    head = {"symbol": "arrow", "size": 16, "color": plots.ACCENT, "angle": 90 - angle}
    plots.mark(plot, reach * along, "", head)
    for k, label in enumerate(pair.data.styles):
        feet = np.outer(seen.values[pair.data.labels == k], along)
        name = f"{plots.short(pair.data.class_names[k])}, projected"
        plots.mark(plot, feet, name, {**figures.marker(label), "size": 4}, showlegend=False)
    return plot


def _densities(pair: Pair, seen: Projection, reach: float) -> go.Figure:
    plot = plots.chart("Fitted densities", "Place along the arrow", "Density")
    top = 1.0
    if seen.has_densities:
        places, curves = seen.curves(-reach, reach)
        top = curves.max()
        for k, (label, dash) in enumerate(zip(pair.data.styles, ("solid", "dash"), strict=True)):
            style = {"color": palette.color(label), "width": 2.5, "dash": dash}
            name = f"Density of {plots.short(pair.data.class_names[k])}"
            filled = {"fill": "tozeroy", "fillcolor": plots.tint(label), "showlegend": False}
            plots.line(plot, places, curves[k], name, style, **filled)
    for k, (label, name) in enumerate(zip(pair.data.styles, pair.data.class_names, strict=True)):
        of_class = seen.values[pair.data.labels == k]
        rug = np.column_stack([of_class, np.full(len(of_class), -0.05 * (k + 1) * top)])
        plots.mark(plot, rug, plots.short(name), {**figures.marker(label), "size": 6})
    for i, cut in enumerate(seen.thresholds[np.abs(seen.thresholds) < reach]):
        plots.line(plot, [cut, cut], [-0.14 * top, top], "" if i else "Threshold", _THRESHOLD)
    return plot.update_xaxes(range=[-reach, reach])


def _criterion(pair: Pair, angle: float, best: float | None) -> go.Figure:
    plot = plots.chart("Separation J", "Direction (degrees)", "Gap² / variance within")
    angles = np.union1d(np.linspace(0, 180, 361), [angle, best or 0])
    scores = fisher.criterion(pair, angles)
    plots.line(plot, angles, scores, "J", {"color": plots.GREY, "width": 2}, showlegend=False)
    plots.mark(plot, (angle, scores[angles == angle][0]), "Yours", plots.RING)
    if best is not None:
        star = {"symbol": "star", "size": 11, "color": plots.GREY}
        plots.mark(plot, (best, scores[angles == best][0]), "Fisher's", star)
    plots.from_zero(plot, scores.max())
    return plot.update_xaxes(range=[-10, 190], dtick=45)


def _separation(pair: Pair, angle: float, best: float | None) -> str:
    if best is None:
        return "The two classes have the same mean, so no direction sets the means apart."
    yours, most = (
        f"{score:.3g}" if score < 1e12 else "∞"
        for score in fisher.criterion(pair, np.array([angle, best]))
    )
    on_columns = "weights ({:.3g}, {:.3g}) on the data's own columns".format(
        *fisher.in_data_units(pair, best)
    )
    if angle == best:
        return f"This is Fisher's direction, {best:.1f}°, or {on_columns}: J peaks at **{most}**."
    return (
        f"At {angle:.0f}° the separation is J = **{yours}**; Fisher's, at {best:.1f}°, has {most}."
    )


def _rule(pair: Pair, seen: Projection, reach: float) -> str:
    if not len(seen.thresholds):
        return "Along this direction nothing tells the classes apart, so there is no threshold."
    cuts = " and ".join(
        f"{round(cut, 9) + 0:.3g}{'' if abs(cut) < reach else ' (off the picture)'}"
        for cut in seen.thresholds
    )
    wrong = f"**{counted(int((seen.signs(seen.values) != pair.t).sum()), 'mistake')}**"
    if not seen.has_densities:
        flat = text.markdown(pair.data.class_names[seen.spreads.argmin()])
        return (
            f"{flat} has no spread along this direction, so no density fits it. The midpoint of "
            f"the means, {cuts}, stands in as the threshold and makes {wrong}."
        )
    if len(seen.thresholds) == 1:
        return f"Equal spreads put the one threshold midway, at {cuts}. It makes {wrong}."
    return f"The spreads differ, so the densities cross twice, at {cuts}. That rule makes {wrong}."
