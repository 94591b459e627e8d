"""What the page's views share: the menu of views and the wording of values."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from core.overfitting.setup import example
from player.notation import penalty
from player.workspace.actions.visits import ShowExample

from ...server import sessions
from ...widgets import text
from ...widgets.binding import callback
from ...widgets.controls import option


def view_menu() -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="view-menu"):
        field("view", label_visibility="collapsed")
        if sessions.project().overfitting.view != "regression":
            st.button(
                "Show me overfitting",
                icon=":material/lightbulb:",
                on_click=callback(_open_example),
                help="Loads a few noisy points, half of them held out. "
                "Bring mine back then returns to your own work.",
            )


def _open_example() -> None:
    sessions.act(ShowExample(example(sessions.project()), "Overfitting"))


def field(name: str, **more: Any) -> None:
    option("overfitting", name, **more)


def penalty_slider(name: str) -> None:
    field(name, format_func=penalty)


def notes(messages: Iterable[str]) -> None:
    if joined := " ".join(filter(None, messages)):
        st.markdown(f":material/info: {text.markdown(joined)}")
