"""Any two classes of the data: costs, the perceptron, least squares, Fisher and a tree."""

import streamlit as st

from ui.pages.two_classes import menu
from ui.server import sessions
from ui.widgets import two_columns
from ui.widgets.binding import refusals
from ui.widgets.controls import option

project = sessions.project()
if two_columns.available("This page"):
    with st.container(horizontal=True, vertical_alignment="bottom", key="view-menu"):
        option("two_classes", "topic", label_visibility="collapsed")
        menu.class_pickers(project)
    with refusals():
        menu.topic(project)
