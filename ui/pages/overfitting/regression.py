"""The Regression view: a polynomial through noisy samples of a sine."""

import numpy as np
import streamlit as st

from core.arrays import Floats
from core.overfitting.regression import training_and_validation
from core.project.overfitting_options import CURVE_DEGREES, CURVE_PENALTIES

from ...server import sessions
from ...widgets import figures
from ...widgets.binding import stops
from . import charts, controls


def show() -> None:
    options = sessions.project().overfitting
    degree, l2 = options.curve_degree, options.curve_l2
    training, held = training_and_validation(options)
    if options.across == "degree":
        axis = charts.Axis.of("degree", CURVE_DEGREES, degree)
        fits = [training.fit(each, l2) for each in CURVE_DEGREES]
    else:
        penalties = stops(CURVE_PENALTIES, l2)
        axis = charts.Axis.of("penalty", penalties, l2)
        fits = [training.fit(degree, each) for each in penalties]
    fitted, checked = (np.array([part.error(fit) for fit in fits]) for part in (training, held))

    _controls()
    picture, curves = st.columns(2, gap="medium")
    with picture:
        alt = f"A polynomial of degree {degree}, the points it was fitted to, and the true sine"
        figures.show(charts.fitted_curve(training, held, fits[axis.chosen], 290), "fit", alt)
    with curves:
        plot = charts.rms_errors(axis, fitted, checked, 290)
        for trace, errors in zip(plot.data, (fitted, checked), strict=True):
            trace.name += f" <b>{errors[axis.chosen]:.3f}</b>"
        figures.show(plot, "rms", f"Training and validation error against the {options.across}")
    st.html(_table(axis, fits))


def _controls() -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        controls.field("curve_degree")
        controls.penalty_slider("curve_l2")
        controls.field("across")
        with st.popover("Points"):
            _sample_controls()


def _sample_controls() -> None:
    controls.field("sample")
    if sessions.project().overfitting.sample == "bishop":
        st.caption("From C. M. Bishop, *Pattern Recognition and Machine Learning* (2006).")
        return
    for name in ("size", "noise", "seed"):
        controls.field(name)


def _table(axis: charts.Axis, fits: list[Floats]) -> str:
    """A row for each coefficient and a column for each fit, as in the book."""

    def row(head: str, tag: str, cells: list[str]) -> str:
        marks = [' class="bl-chosen"' * (i == axis.chosen) for i in range(len(cells))]
        rest = (f"<{tag}{mark}>{cell}</{tag}>" for mark, cell in zip(marks, cells, strict=True))
        return f"<tr><th>{head}</th>{''.join(rest)}</tr>"

    body = "".join(
        row(f"w<sub>{k}</sub>", "td", [f"{fit[k]:z.2f}" if k < len(fit) else "" for fit in fits])
        for k in range(max(map(len, fits)))
    )
    return (
        '<div class="bl-coefficients" tabindex="0"><table aria-label="Coefficients">'
        f"<thead>{row(axis.title, 'th', list(axis.labels))}</thead><tbody>{body}</tbody>"
        "</table></div>"
    )
