"""Controls and messages that the topics share."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Recipe
from player.workspace.actions.data import UseExample

from ...server import jobs, sessions
from ...widgets.binding import callback, change_options
from ...widgets.controls import option

T = TypeVar("T")


def change(**changes: Any) -> None:
    change_options("two_classes", **changes)


def field(name: str, **more: Any) -> None:
    option("two_classes", name, **more)


def row() -> DeltaGenerator:
    """Controls side by side, which wrap on a phone."""
    return st.container(horizontal=True, vertical_alignment="center", gap="medium")


def cached(function: Callable[..., T], *arguments: Any) -> T:
    return jobs.compute(function, *arguments, label="Fitting")


def notice(words: str, example: tuple[str, Recipe] | None = None) -> None:
    """What to notice, in Markdown, and perhaps a button for data that shows something else."""
    with st.container(key="two-notice"):
        columns = st.columns([5, 1] if example else 1)
    columns[0].markdown(words)
    if example:
        with columns[1]:
            offer(*example)


def offer(label: str, recipe: Recipe) -> None:
    def load() -> None:
        sessions.act(UseExample(recipe))
        change(classes=(0, 1), update=None)

    kept = "Replaces the data on every page. Points of your own stay in the Data menu."
    st.button(label, on_click=callback(load), help=kept)
