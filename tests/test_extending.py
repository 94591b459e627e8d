"""A new loss, basis, optimiser or strategy is one entry, as docs/extending.md says."""

import json
from itertools import product

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core import Project, Recipe, Settings, train
from core.analysis.arithmetic import StepArithmetic
from core.learning.bases import BASES, Basis
from core.learning.losses import LOSSES, Loss
from core.learning.optimizers import OPTIMIZERS, Optimizer
from core.learning.settings import describe, offered
from core.learning.strategies import STRATEGIES, Strategy, highest_score, most_votes
from core.project.links import from_parameters, to_parameters
from ui.visit.state import Visit


def squared_hinge(s, y):
    violation = np.maximum(0, 1 + s - (s * y).sum(axis=-2, keepdims=True)) * (1 - y)
    slopes = violation - y * violation.sum(axis=-2, keepdims=True)
    return 0.5 * (violation**2).sum(axis=-2), slopes


def binary_squared_hinge(m):
    violation = np.maximum(0, 1 - m)
    return 0.5 * violation**2, -violation


def distance(x, _u):
    yield "r", np.hypot(*x)


def nesterov(gradient, memory, _step, momentum):
    velocity = momentum * memory[0] + gradient
    return gradient + momentum * velocity, velocity[None], 1 / (1 - momentum)


def every_split(n_classes, _tree):
    columns = [(1, *rest) for rest in product((1, -1), repeat=n_classes - 1) if -1 in rest]
    return np.array(columns, dtype=float).T


NEW = {
    "loss": (
        LOSSES,
        Loss("Squared hinge", "Smooth.", squared_hinge, binary_squared_hinge, "", "", 4),
        Recipe("separable", classes=4),
    ),
    "basis": (BASES, Basis("Distance", "From the middle.", distance), Recipe("rings", noise=0.1)),
    "optimizer": (
        OPTIMIZERS,
        Optimizer(
            "Nesterov",
            "Looks ahead.",
            nesterov,
            lambda scales, momentum: scales.stable_rate / 2,
            options=("momentum",),
            memory=("v",),
        ),
        Recipe("separable", classes=4),
    ),
    "strategy": (
        STRATEGIES,
        Strategy("Error-correcting codes", "Every split votes.", every_split, most_votes),
        Recipe("separable", classes=4),
    ),
}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for table, entry, _ in NEW.values():
        monkeypatch.setitem(table, "new", entry)


@pytest.mark.parametrize("field", NEW)
def test_a_new_entry_learns_is_explained_and_travels_in_links(field):
    recipe = NEW[field][2]
    project = Project(recipe.make(), Settings(**{field: "new"}), recipe=recipe)
    run = train(project.data, project.settings)
    assert run.accuracy[-1] > 0.97
    assert run.loss[-1] < 0.9 * run.loss[0]
    np.testing.assert_allclose(StepArithmetic(run, 2).after, run.weights[2])
    assert from_parameters(to_parameters(project)) == (project, [])


def test_the_menus_offer_each_new_entry_with_its_options_and_all_losses_has_six_panels():
    app = AppTest.from_string("import app; app.main()", default_timeout=120)
    work = app.session_state["workspace"] = Visit(Project().with_options("settings", steps=5))

    def run():
        app.session_state["fold-Training"] = app.session_state["fold-Features"] = True
        assert not app.run().exception

    run()
    for label in ("Loss", "Basis", "Optimiser", "Strategy"):
        next(box for box in app.selectbox if box.label == label).select("new")
        run()
    assert [getattr(work.project.settings, field) for field in NEW] == ["new"] * 4
    assert "Momentum β" in [slider.label for slider in app.slider]
    for page in ("step", "compare"):
        work.go_to(page)
        run()
    next(button for button in app.button if button.label == "All losses").click()
    run()
    assert [settings.loss for settings in work.project.panel_settings()] == list(LOSSES)
    assert len(app.table[0].value) == 6


def test_a_decoder_that_would_ignore_the_code_is_refused():
    with pytest.raises(ValueError, match="needs the decoder most_votes"):
        Strategy("Error-correcting codes", "", every_split, highest_score)


def test_any_host_can_build_every_setting_from_plain_data():
    choices = product(STRATEGIES, BASES, OPTIMIZERS)
    every = [Settings(strategy=s, basis=b, optimizer=o) for s, b, o in choices]
    shown = {name for settings in every for names in offered(settings).values() for name in names}
    assert shown == set(Settings().as_dict())
    groups = json.loads(json.dumps(describe(Settings(degree=3))))
    basis, degree = groups["Features"][:2]
    assert basis["entries"]["new"] == {"label": "Distance", "help": "From the middle."}
    wanted = {"kind": "slider", "label": "Degree", "low": 1, "high": 10, "value": 3}
    assert wanted.items() <= degree.items()
