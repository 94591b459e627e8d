"""What the app has to say about the user's last action."""

import streamlit as st

from core.phrases import listed
from player.workspace import OWN_SECTIONS

from ..visit import state
from ..widgets import text
from ..widgets.binding import action
from . import lessons


def show() -> None:
    """Notices float over the page, so they are in view wherever it has been scrolled to."""
    with st.container(key="notices", horizontal=True, wrap=False, gap=None):
        if notices := state.current().notices:
            with st.container(gap="xxsmall"):
                for notice in notices:
                    text.warn(notice)
            st.button("Dismiss", type="tertiary", on_click=action(lambda: None))


def set_aside() -> None:
    """The way back from a demonstration. An open lesson has its own."""
    work = state.current()
    with st.container(key="aside", horizontal=True, vertical_alignment="center", gap="small"):
        if work.aside and not lessons.is_open():
            st.caption(
                f"Your own {listed([OWN_SECTIONS[s] for s in work.aside])} are set aside.",
                width="content",
            )
            st.button("Bring mine back", type="tertiary", on_click=action(work.take_back))
            st.button("Keep these", type="tertiary", on_click=action(work.aside.clear))
