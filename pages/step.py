"""The arithmetic of one gradient step, to check with pencil and paper."""

from ui.panels import layout
from ui.panels.settings import project_form
from ui.steps import calculator, start, walkthrough
from ui.visit import state
from ui.widgets.binding import choice, option

TABS = {"run": "A step of this run", "calculator": "Calculator", "start": "Starting weights"}

option(
    choice,
    "View",
    "calculator",
    "tab",
    options=list(TABS),
    format_func=TABS.get,
    label_visibility="collapsed",
)
tab = state.project().calculator.tab
if tab == "calculator":
    calculator.show()
    layout.sharing_sidebar()
else:
    layout.top_row()
    layout.sidebar(project_form())
    (walkthrough if tab == "run" else start).show()
