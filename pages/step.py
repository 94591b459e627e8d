"""The arithmetic of one gradient step, to check with pencil and paper."""

from ui.panels import layout
from ui.panels.settings import project_form
from ui.steps import calculator, start, walkthrough
from ui.visit import state
from ui.widgets.controls import option

option("calculator", "tab", label_visibility="collapsed")
tab = state.project().calculator.tab
if tab == "calculator":
    calculator.show()
    layout.sharing_sidebar()
else:
    layout.top_row()
    layout.sidebar(project_form())
    (walkthrough if tab == "run" else start).show()
