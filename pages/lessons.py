"""Short guided lessons: predict, try it live, then read why."""

import streamlit as st

from ui.panels import layout, lessons
from ui.visit import state
from ui.widgets import text
from ui.widgets.binding import bound

found, faults = lessons.available()
for fault in faults:
    text.warn(fault)
by_name = {lesson.name: lesson for lesson in found}
titles = {name: f"{i}\\. {lesson.title}" for i, (name, lesson) in enumerate(by_name.items(), 1)}
current = by_name.get(state.project().lesson, found[0])

contents, body = st.columns([1, 2], gap="large")
with contents:
    bound(
        st.radio,
        "Lessons",
        "lesson-menu",
        current.name,
        lessons.choose,
        options=list(titles),
        format_func=titles.get,
    )
with body:
    lessons.show(current)
layout.sharing_sidebar()
