"""The page's figures. Training is solid with filled dots; validation is dashed with hollow ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.arrays import Floats
from core.overfitting.cross_validation import CrossValidation
from core.overfitting.regression import Samples, curve, sine
from player import palette
from player.notation import penalty

from ...widgets import figures

# Each stands out on both the light and the dark theme.
GREY, PINK, BLUE, GREEN = "#7C8394", palette.CONTRAST, "#5A6DE0", "#009E73"
_TRAINING = {"name": "training", "line": {"color": GREY, "width": 2.5}, "marker": {"size": 8}}
_VALIDATION = {
    "name": "validation",
    "line": {"color": PINK, "width": 2.5, "dash": "dash"},
    "marker": {"symbol": "circle-open", "size": 9, "line": {"width": 2}},
}


@dataclass(frozen=True)
class Axis:
    """The swept values, at even distances, with the chosen one marked."""

    title: str
    labels: Sequence[str]
    chosen: int

    @classmethod
    def of(cls, swept: str, values: Sequence[float], chosen: float) -> "Axis":
        if swept == "degree":
            return cls("Degree", [f"{value:g}" for value in values], values.index(chosen))
        return cls("Penalty λ", [penalty(value) for value in values], values.index(chosen))

    def figure(self, y_title: str, height: int) -> go.Figure:
        plot = figures.figure(self.title, y_title, height)
        plot.update_xaxes(type="category", showgrid=False, title_standoff=6)
        if len(self.labels) > 11:
            plot.update_xaxes(tickvals=self.labels[self.chosen % 2 :: 2])
        plot.add_vrect(
            self.chosen - 0.4,
            self.chosen + 0.4,
            fillcolor=BLUE,
            opacity=0.18,
            name=f"{self.title} {self.labels[self.chosen]}",
        )
        plot.update_shapes(line_width=0, layer="below")
        return _finished(plot.update_layout(hovermode="x unified"))


def _finished(plot: go.Figure) -> go.Figure:
    """Text large enough to project, and no zooming by an accidental drag."""
    axis = {"fixedrange": True, "automargin": True, "tickfont_size": 13}
    return plot.update_xaxes(axis).update_yaxes(axis).update_layout(legend_font_size=14)


def errors(axis: Axis, training: Floats, validation: Floats | None, height: int) -> go.Figure:
    """The share of points misclassified."""
    plot = _curves(axis, "Error", training, validation, height)
    return plot.update_yaxes(tickformat=".1~%", hoverformat=".1%", rangemode="tozero")


def rms_errors(axis: Axis, training: Floats, validation: Floats, height: int) -> go.Figure:
    plot = _curves(axis, "RMS error", training, validation, height)
    return plot.update_yaxes(hoverformat=".3f", rangemode="tozero")


def _curves(
    axis: Axis, title: str, training: Floats, validation: Floats | None, height: int
) -> go.Figure:
    plot = axis.figure(title, height).update_layout(showlegend=True)
    for values, style in ((training, _TRAINING), (validation, _VALIDATION)):
        if values is not None:
            plot.add_scatter(x=axis.labels, y=values, mode="lines+markers", **style)
    return plot.update_traces(cliponaxis=False)


def weight_sizes(axis: Axis, sizes: Floats, height: int) -> go.Figure:
    plot = axis.figure("Weight size ‖W‖", height).update_layout(margin_t=8)
    style = {"line": {"color": BLUE, "width": 2.5}, "marker": {"symbol": "square", "size": 7}}
    plot.add_scatter(x=axis.labels, y=sizes, mode="lines+markers", name="‖W‖", **style)
    plot.update_yaxes(hoverformat=".3~g", rangemode="tozero")
    if sizes.min() > 1e-9 and sizes.max() > 100 * sizes.min():
        decades = math.ceil(math.log10(sizes.max() / sizes.min()) / 4)
        plot.update_yaxes(type="log", dtick=decades, tickformat="~g")
    return plot


def score_grid(scores: CrossValidation, height: int) -> go.Figure:
    """Each cell shows its number, so the shading is only a guide."""
    plot = figures.figure("Degree", "Penalty λ", height)
    mean, (row, column) = 100 * scores.mean.T, scores.best
    plot.add_heatmap(
        x=[str(degree) for degree in scores.degrees],
        y=[penalty(l2) for l2 in scores.penalties],
        z=mean,
        text=[[f"{value:.1f}" for value in line] for line in mean],
        customdata=100 * scores.spread.T,
        texttemplate="%{text}",
        textfont={"color": "#1A1C24"},
        hovertemplate="Degree %{x}, λ = %{y}<br>%{z:.1f}% ± %{customdata:.1f}%<extra></extra>",
        colorscale=[[0, "#F4F6FD"], [1, "#EE77A4"]],
        # A few very poor cells would leave all the others one shade.
        zmin=mean.min(),
        zmax=max(np.quantile(mean, 0.9), mean.min() + 1),
        showscale=False,
        xgap=1,
        ygap=1,
    )
    box = {"x0": row - 0.5, "x1": row + 0.5, "y0": column - 0.5, "y1": column + 0.5}
    plot.add_shape(type="rect", name="winner", line={"color": "#3B52C4", "width": 4}, **box)
    plot.update_xaxes(type="category", title_standoff=6).update_yaxes(type="category")
    title = {"text": "Mean error (%), the winner boxed", "font": {"size": 14}, "x": 0}
    return _finished(plot.update_layout(title=title))


def fold_spread(scores: CrossValidation, height: int) -> go.Figure:
    """Every fold's error at each degree, for the winning penalty."""
    (degree, l2), column = scores.winner, scores.best[1]
    axis, folds = Axis.of("degree", scores.degrees, degree), scores.errors.shape[-1]
    plot = axis.figure(f"Error at λ = {penalty(l2)}", height).update_layout(hovermode="closest")
    places = np.arange(len(scores.degrees))
    plot.add_scatter(
        x=(places[:, None] + np.linspace(-0.22, 0.22, folds)).ravel(),
        y=scores.errors[:, column].ravel(),
        mode="markers",
        name="one fold",
        marker={"color": GREY, "size": 5},
        hoverinfo="y+name",
    )
    plot.add_scatter(
        x=places,
        y=scores.mean[:, column],
        error_y={"array": scores.spread[:, column], "thickness": 1.5},
        mode="lines+markers",
        hoverinfo="y+name",
        **{**_VALIDATION, "name": "mean ± standard deviation"},
    )
    plot.update_xaxes(type="linear", tickvals=places, ticktext=axis.labels)
    return plot.update_yaxes(tickformat=".1~%", rangemode="nonnegative")


def fitted_curve(training: Samples, held: Samples, coefficients: Floats, height: int) -> go.Figure:
    plot, x = figures.figure("x", "t", height), np.linspace(0, 1, 400)
    hollow: dict[str, Any] = {"symbol": "circle-open", "color": PINK, "size": 6, "opacity": 0.7}
    plot.add_scatter(x=held.x, y=held.t, mode="markers", name="validation", marker=hollow)
    plot.add_scatter(x=x, y=sine(x), name="sin(2πx)", line={"color": GREEN, "dash": "dot"})
    plot.add_scatter(x=x, y=curve(coefficients, x), name="fit", line={"color": BLUE, "width": 3.5})
    solid = {"color": GREY, "size": 12 if len(training.x) <= 40 else 7}
    plot.add_scatter(x=training.x, y=training.t, mode="markers", name="training", marker=solid)
    # The scale follows the points alone, so that it holds still while the fit swings.
    reach = 0.2 + max(1.5, np.abs(training.t).max(), np.abs(held.t).max())
    plot.update_xaxes(range=[-0.03, 1.03], title_standoff=6, hoverformat=".2f")
    return _finished(plot.update_yaxes(range=[-reach, reach], hoverformat=".2f"))
