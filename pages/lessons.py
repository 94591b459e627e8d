"""Short guided lessons: predict, try it live, then read why. The shell draws them."""

import streamlit as st

from ui.pages import marking
from ui.widgets.binding import refusals

if not st.context.is_embedded:
    section = st.expander(
        "For teachers: mark hand-ins", key="marking", type="compact", on_change="rerun"
    )
    if section.open:
        with section, refusals():
            marking.show()
