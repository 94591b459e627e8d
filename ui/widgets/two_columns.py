"""For the views that are about points in a plane."""

from functools import partial

import streamlit as st

from player.workspace import columns

from ..server import sessions
from .binding import action


def available(view: str) -> bool:
    """If the data has more columns, says that `view` needs two, and offers the way to them."""
    work = sessions.work()
    if (data := work.project.data).is_wide:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"{view} needs two columns, and this data has {data.n_features:,}.", width="content"
            )
            use_two = action(partial(columns.use, work, "two"))
            st.button("Use two columns", type="primary", on_click=use_two)
    return not data.is_wide
