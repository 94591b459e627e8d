"""Far-off correct points drag the least-squares boundary, and leave the others be."""

import numpy as np
import streamlit as st

from core import InputError
from core.phrases import counted
from core.project.extent import fitted_extent
from core.project.two_class_options import TwoClassOptions
from core.two_classes.examples import SEPARABLE
from core.two_classes.far_points import Drag, drag
from core.two_classes.pair import Pair

from ...widgets import figures, text
from . import plots
from .controls import cached, field, notice, offer, row

_METHODS = ("Least squares", "Perceptron", "Logistic")
_EXAMPLE = ("Try separable data", SEPARABLE)


def show(pair: Pair, options: TwoClassOptions) -> None:
    with row():
        for name in ("far_count", "far_distance", "close_up"):
            field(name)
    extra = options.far_count, options.far_distance
    try:
        result = cached(drag, pair, *extra)
    except InputError as error:
        text.warn(error)
        offer(*_EXAMPLE)
        return
    everything = np.vstack([pair.data.points, result.points])
    box = plots.extent(pair) if options.close_up else fitted_extent(everything)
    hollow = figures.marker(pair.data.styles[0])
    hollow["symbol"] += "-open"
    for column, name, before, after in zip(
        st.columns(3), _METHODS, result.before, result.after, strict=True
    ):
        title = f"{name}: {pair.mistakes(before):,} → {counted(pair.mistakes(after), 'mistake')}"
        plot = plots.points(title, pair, box)
        if not options.close_up:
            plots.mark(plot, result.points, "Added", hollow)
        plots.boundary(plot, pair, after, "After")
        plots.boundary(plot, pair, before, "Before", plots.SECOND)
        with column:
            alt = f"{name}: the boundary before and after the far-off points are added"
            figures.show(plot, f"two-far-{name}", alt)
    notice(_words(pair, result), None if result.separable else _EXAMPLE)


def _words(pair: Pair, result: Drag) -> str:
    if not len(result.points):
        return "Add some far-off points, and watch which of the three boundaries moves."
    squares, perceptron, logistic = result.switched
    words = (
        f"Squared error punishes scores that are too right. With {len(result.points)} more of "
        f"{text.markdown(pair.data.class_names[0])}, its boundary sweeps over "
        f"**{counted(squares, 'original point')}**; the perceptron's over {perceptron:,} and the "
        f"logistic one over {logistic:,}."
    )
    if result.separable:
        return f"{words} Those two lose next to nothing on a point that is far on its own side."
    return f"{words} No line separates these classes, so the perceptron's is only its best so far."
