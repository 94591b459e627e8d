"""What the page's views share: the menu of views, the sidebar, and the wording of values."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from core.learning.strategies import STRATEGIES
from core.overfitting.setup import example

from ..panels import layout
from ..panels.settings import Form, project_form
from ..visit import state
from ..widgets import text
from ..widgets.binding import Widget, action, choice, fold, option, stops

_VIEWS = {
    "degree": "Degree",
    "penalty": "Penalty λ",
    "cross_validation": "Cross-validation",
    "regression": "Regression",
}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class _SolverForm(Form):
    """A solver has no steps or rate, and the page sets the features and the penalty itself."""

    def sections(self) -> None:
        if STRATEGIES[self.settings.strategy].binary:
            fold("Strategy options", self.strategy_options)


def sidebar() -> None:
    form = project_form()
    layout.sidebar(_SolverForm(form.settings, form.change))


def view_menu() -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        field(
            choice,
            "View",
            "view",
            options=list(_VIEWS),
            format_func=_VIEWS.__getitem__,
            label_visibility="collapsed",
            wrap=True,
            help="Vary the degree or the penalty, let cross-validation pick both, or fit a curve.",
        )
        if state.project().overfitting.view != "regression":
            st.button(
                "Show me overfitting",
                icon=":material/lightbulb:",
                on_click=action(_open_example),
                help="Loads a few noisy points, half of them held out. "
                "Your own points stay in the Data menu.",
            )


def _open_example() -> None:
    work = state.current()
    work.open(example(work.project))


def field(widget: Widget, label: str, name: str, **more: Any) -> None:
    option(widget, label, "overfitting", name, **more)


def setting(section: str, **changes: Any) -> Callable[[], None]:
    return action(lambda: state.current().change(section, **changes))


def penalty_slider(name: str, usual: Iterable[float]) -> None:
    field(
        st.select_slider,
        "Penalty λ",
        name,
        options=stops(usual, getattr(state.project().overfitting, name)),
        format_func=penalty,
        help="The price of large weights. Too little lets the fit chase noise; too much makes it "
        "too stiff to follow the pattern.",
    )


def penalty(l2: float) -> str:
    """Small powers of ten as such, and anything else as a plain number."""
    if 0 < l2 < 0.01 and l2 == float(f"1e{(power := round(math.log10(l2)))}"):
        return "10" + str(power).translate(_SUPERSCRIPTS)
    return f"{l2:.3g}"


def notes(messages: Iterable[str]) -> None:
    if joined := " ".join(messages):
        st.markdown(f":material/info: {text.markdown(joined)}")
