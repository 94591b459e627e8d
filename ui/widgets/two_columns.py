"""For the views that are about points in a plane."""

import streamlit as st

from core.data.dataset import require_two_columns
from player.workspace.actions.tables import UseColumns

from ..server import sessions
from .binding import acting, refusals


def available(view: str) -> bool:
    """Unless the data is two plain columns, says why `view` cannot show it, and what to do."""
    if (data := sessions.project().data).is_wide:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"{view} needs two columns, and this data has {data.n_features:,}.", width="content"
            )
            st.button("Use two columns", type="primary", on_click=acting(UseColumns("two")))
    elif not data.is_plain_pair:
        with refusals():
            require_two_columns(data, view)
    return data.is_plain_pair
