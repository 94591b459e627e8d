"""How the degree and the penalty trade fitting the points against predicting new ones."""

from ui.overfitting import controls, folds, regression, sweep
from ui.panels import layout
from ui.visit import state
from ui.widgets.binding import refusals

view = state.project().overfitting.view
controls.view_menu()
if view == "regression":
    regression.show()
else:
    layout.top_row()
    controls.sidebar()  # Before the long work, so that its controls can interrupt it.
    with refusals():
        (folds if view == "cross_validation" else sweep).show()
