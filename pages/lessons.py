"""Short guided lessons: predict, try it live, then read why."""

import streamlit as st

from ui.panels import layout, lessons
from ui.widgets import text

for fault in lessons.available()[1]:
    text.warn(fault)
current = lessons.on_show()

with st.container(key="lessons"):
    contents, body = st.columns([2, 3], gap="large")
with contents:
    lessons.contents(current)
with body:
    lessons.show(current)
    st.divider()
    lessons.hand_in()
layout.sharing_sidebar()
