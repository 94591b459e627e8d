"""For the views that are about points in a plane."""

import streamlit as st

from player.workspace.actions.tables import UseColumns

from ..server import sessions
from .binding import acting


def available(view: str) -> bool:
    """If the data has more columns, says that `view` needs two, and offers the way to them."""
    if (data := sessions.project().data).is_wide:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"{view} needs two columns, and this data has {data.n_features:,}.", width="content"
            )
            st.button("Use two columns", type="primary", on_click=acting(UseColumns("two")))
    return not data.is_wide
