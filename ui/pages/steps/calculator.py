"""Type weights and a point, and take steps under three losses side by side."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core import Settings
from core.analysis import narration
from core.analysis.arithmetic import calculate
from core.controls import Number
from core.learning.settings import Weights
from core.project.options import CASE_RATE, LAST_CALCULATED_STEP, Calculator
from core.validation import controls
from player.workspace.actions.visits import ShowExample

from ...server import sessions
from ...widgets import text
from ...widgets.binding import bound, callback, change_options, refusals, setting
from ...widgets.controls import control
from ...widgets.grid import editable
from . import arithmetic
from .typeset import Sheet, equation, vector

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


def _change(**changes: Any) -> None:
    change_options("calculator", **changes)


def _demonstrate(name: str) -> None:
    """Entries that the user has typed are set aside. Another example is simply replaced."""
    project, example = sessions.project(), _EXAMPLES[name]
    if (
        project.calculator.replace(step=1, working=False) in _EXAMPLES.values()
        and not sessions.work().visit
    ):
        _change(**example.as_dict())
    else:
        sessions.act(ShowExample(project.replace(calculator=example), name))


def show() -> None:
    options = sessions.project().calculator
    if sessions.work().enlargement:  # Presenting: the arithmetic needs the room.
        _steps(options)
    else:
        left, right = st.columns([2, 3], gap="medium")
        with left:
            _weights(options)
        with right:
            _point(options)
            _steps(options)
            _examples()
    for case, column in enumerate(st.columns(len(options.cases), border=True)):
        with column, st.container(key=f"case-{case}", gap="xsmall"), refusals():
            _case(options, case)


def _weights(options: Calculator) -> None:
    terms = ["bias", "x₁", "x₂"]

    def change(rows: pd.DataFrame) -> Weights:
        _change(weights=rows.to_numpy(dtype=float), step=1)
        return sessions.project().calculator.weights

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
    )


def _point(options: Calculator) -> None:
    def coordinate(axis: int) -> None:
        def change(value: float) -> None:
            x, y = sessions.project().calculator.point
            _change(point=(x, value) if axis else (value, y), step=1)

        described = Number(f"Point's x{'₁₂'[axis]}", "The features are h = (1, x₁, x₂).", step=1.0)
        control(described, f"point-{axis}", options.point[axis], change)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        coordinate(0)
        coordinate(1)


def _steps(options: Calculator) -> None:
    step = options.step
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", on_click=setting("calculator", step=step - 1), disabled=step == 1)
        st.button(
            "Next step",
            type="primary",
            on_click=setting("calculator", step=step + 1),
            disabled=step == LAST_CALCULATED_STEP,
        )
        st.markdown(f"**Update {step}**", width="content")


def _examples() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Worked examples:", width="content")
        for name in _EXAMPLES:
            st.button(name, type="tertiary", on_click=callback(partial(_demonstrate, name)))


def _case(options: Calculator, case: int) -> None:
    loss, label, rate = options.cases[case]
    label = min(label, len(options.weights) - 1)

    def change(position: int, new: Any) -> None:
        cases = [list(each) for each in sessions.project().calculator.cases]
        cases[case][position] = new
        _change(cases=cases)

    with st.container(horizontal=True, gap="xsmall", wrap=False):
        control(controls(Settings)["loss"], f"case-{case}-0", loss, partial(change, 0))
        bound(
            st.selectbox,
            "Class",
            f"case-{case}-1",
            label,
            partial(change, 1),
            options=range(len(options.weights)),
            format_func=lambda k: str(k + 1),
            width=72,
            help="The point's true class.",
        )
        control(CASE_RATE, f"case-{case}-2", rate, partial(change, 2), width=72)

    step = calculate(options.weights, options.point, label, loss, rate, options.step)
    point = step.point(0)
    sheet = Sheet(step.run.problem, range(len(options.weights)), range(3))
    sentence = text.markdown(narration.describe_point(step, point))
    (st.warning if narration.overshoots(step, point) else st.info)(sentence)
    outcome = (
        f'<p class="bl-outcome">Scores before: {vector(point.scores)}<br>'
        f'Scores after: <b data-name="scores-after">{vector(point.scores_after)}</b></p>'
    )
    if sessions.work().enlargement:  # The whole working would run off a projector's screen.
        moved = sheet.matrix(
            "difference", "The change in W", step.after - step.before, 2, named=True
        )
        st.html(outcome + equation(moved))
        return
    st.html(outcome + arithmetic.scores(sheet, point))
    st.latex(arithmetic.loss_tex(sheet, point, digits=12))
    st.html(
        arithmetic.features(sheet, point)
        + arithmetic.point_gradient(sheet, point)
        + arithmetic.update(sheet, step)
    )
