"""How the degree and the penalty trade fitting the points against predicting new ones."""

from ui.pages.overfitting import controls, folds, regression, sweep
from ui.server import sessions
from ui.widgets import two_columns
from ui.widgets.binding import refusals

view = sessions.project().overfitting.view
controls.view_menu()
with refusals():
    if view == "regression" or two_columns.available("This view"):
        {"regression": regression, "cross_validation": folds}.get(view, sweep).show()
