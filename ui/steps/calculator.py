"""Type weights and a point, and take steps under three losses side by side."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from core.analysis import narration
from core.analysis.arithmetic import calculate
from core.learning.losses import LOSSES
from core.learning.settings import Weights
from core.project.options import Calculator

from ..visit import state
from ..widgets import text
from ..widgets.binding import action, bound, menu, refusals
from ..widgets.grid import editable
from . import arithmetic
from .typeset import Sheet, vector

_EXAMPLES = {
    "Three updates": Calculator(tab="calculator"),
    "A costly mistake": Calculator(
        tab="calculator",
        point=(7, 4),
        cases=(("quadratic", 3, 0.01), ("perceptron", 3, 1), ("softmax", 3, 0.1)),
    ),
    "Scores to probabilities": Calculator(
        tab="calculator",
        weights=((-3, 0, 0), (2, 0, 0), (1, 0, 0)),
        point=(0, 0),
        cases=(("softmax", 1, 1), ("hinge", 0, 1), ("crammer_singer", 0, 1)),
    ),
}
_LAST_STEP = 1000


def _change(**changes: Any) -> None:
    state.current().change("calculator", **changes)


def _setting(**changes: Any) -> Callable[[], None]:
    return action(lambda: _change(**changes))


def show() -> None:
    options = state.project().calculator
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _weights(options)
    with right:
        _point_and_steps(options)
    for case, column in enumerate(st.columns(len(options.cases), border=True)):
        with column, st.container(key=f"case-{case}", gap="xsmall"), refusals():
            _case(options, case)


def _weights(options: Calculator) -> None:
    terms = ["bias", "x₁", "x₂"]

    def change(rows: pd.DataFrame) -> Weights:
        _change(weights=rows.to_numpy(dtype=float), step=1)
        return state.project().calculator.weights

    st.caption("W, a row for each class")
    editable(
        "calculator-weights",
        options.weights,
        lambda weights: pd.DataFrame(weights, columns=terms),
        change,
        num_rows="dynamic",
        hide_index=True,
        row_height=27,
        alt="The weight matrix W, a row for each class",
        column_config={term: st.column_config.NumberColumn(required=True) for term in terms},
    )


def _point_and_steps(options: Calculator) -> None:
    def coordinate(axis: int) -> None:
        def change(value: float) -> None:
            x, y = state.project().calculator.point
            _change(point=(x, value) if axis else (value, y), step=1)

        label, words = f"Point's x{'₁₂'[axis]}", "The features are h = (1, x₁, x₂)."
        value = options.point[axis]
        bound(
            st.number_input,
            label,
            f"point-{axis}",
            value,
            change,
            step=1.0,
            format="%g",
            help=words,
        )

    step = options.step
    with st.container(horizontal=True, vertical_alignment="bottom"):
        coordinate(0)
        coordinate(1)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", on_click=_setting(step=step - 1), disabled=step == 1)
        st.button(
            "Next step",
            type="primary",
            on_click=_setting(step=step + 1),
            disabled=step == _LAST_STEP,
        )
        st.markdown(f"**Update {step}**", width="content")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Worked examples:", width="content")
        for name, example in _EXAMPLES.items():
            st.button(name, type="tertiary", on_click=_setting(**example.as_dict()))


def _case(options: Calculator, case: int) -> None:
    loss, label, rate = options.cases[case]
    label = min(label, len(options.weights) - 1)

    def field(widget: Any, name: str, position: int, value: Any, **more: Any) -> None:
        def change(new: Any) -> None:
            cases = [list(each) for each in state.project().calculator.cases]
            cases[case][position] = new
            _change(cases=cases)

        bound(widget, name, f"case-{case}-{position}", value, change, **more)

    with st.container(horizontal=True, gap="xsmall", wrap=False):
        field(st.selectbox, "Loss", 0, loss, **menu(LOSSES))
        field(
            st.selectbox,
            "Class",
            1,
            label,
            options=range(len(options.weights)),
            format_func=lambda k: str(k + 1),
            width=72,
            help="The point's true class.",
        )
        field(st.number_input, "Rate", 2, rate, format="%g", width=72, help="α, the step's size.")

    step = calculate(options.weights, options.point, label, loss, rate, options.step)
    point = step.point(0)
    sheet = Sheet(step.run.problem, range(len(options.weights)), range(3))
    sentence = text.markdown(narration.describe_point(step, point))
    (st.warning if narration.overshoots(step, point) else st.info)(sentence)
    st.html(
        f'<p class="bl-outcome">Scores before: {vector(point.scores)}<br>'
        f'Scores after: <b data-name="scores-after">{vector(point.scores_after)}</b></p>'
        + arithmetic.scores(sheet, point)
    )
    st.latex(arithmetic.loss_tex(sheet, point, digits=12))
    st.html(
        arithmetic.features(sheet, point)
        + arithmetic.point_gradient(sheet, point)
        + arithmetic.update(sheet, step)
    )
