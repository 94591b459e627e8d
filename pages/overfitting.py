"""How the degree and the penalty trade fitting the points against predicting new ones."""

from ui import layout, state
from ui.overfitting import folds, frame, regression, sweep
from ui.widgets import refusals

view = state.project().overfitting.view
frame.view_menu()
if view == "regression":
    regression.show()
else:
    layout.top_row()
    frame.sidebar()  # Before the long work, so that its controls can interrupt it.
    with refusals():
        (folds if view == "cross_validation" else sweep).show()
