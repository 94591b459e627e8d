"""The arithmetic of one gradient step, to check with pencil and paper."""

import streamlit as st

from ui.pages.steps import calculator, start, walkthrough
from ui.server import sessions
from ui.widgets import two_columns
from ui.widgets.controls import option

with st.container(key="view-menu"):
    option("calculator", "tab", label_visibility="collapsed")
tab = sessions.project().calculator.tab
if tab == "calculator" or two_columns.available("Working through a step"):
    {"run": walkthrough, "calculator": calculator, "start": start}[tab].show()
