"""For the views that are about points in a plane."""

import streamlit as st

from core import InputError, Recipe
from core.data.dataset import require_two_columns
from player.workspace.actions.data import UseExample
from player.workspace.actions.tables import UseColumns
from player.workspace.columns import has_two_of_numbers

from ..server import sessions
from . import text
from .binding import acting


def available(view: str) -> bool:
    """Unless the data is two columns of numbers, says that `view` needs those, and offers a way."""
    work = sessions.work()
    try:
        require_two_columns(work.project.data, view)
    except InputError as error:
        reason, _, _advice = str(error).rpartition(". ")  # The button takes the advice's place.
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(text.markdown(f"{reason}."), width="content")
            if has_two_of_numbers(work):
                st.button("Use two columns", type="primary", on_click=acting(UseColumns("two")))
            else:
                words = "This data does not have two columns of numbers. Undo brings it back."
                example = acting(UseExample(Recipe()))
                st.button("Use an example", type="primary", help=words, on_click=example)
        return False
    return True
