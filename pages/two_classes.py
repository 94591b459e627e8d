"""Any two classes of the data: costs, the perceptron, least squares, Fisher and a tree."""

import streamlit as st

from ui.panels import layout
from ui.two_classes import menu
from ui.visit import state
from ui.widgets.binding import refusals

project = state.project()
source, classes = st.container(key="two-source").columns(2)
with source:
    layout.top_row(with_model=False)
with classes:
    menu.class_pickers(project)
with refusals():
    menu.topic(project)
layout.sidebar(None)
