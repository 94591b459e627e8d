"""A new loss, basis, optimiser, strategy or exploration is one entry, as docs/extending.md says."""

from itertools import product

import numpy as np
import pytest

from core import Project, Recipe, Settings, train
from core.analysis.arithmetic import StepArithmetic
from core.learning.bases import BASES, Basis
from core.learning.losses import LOSSES, Loss
from core.learning.optimizers import OPTIMIZERS, Optimizer
from core.learning.settings import offered
from core.learning.strategies import STRATEGIES, Strategy, highest_score, most_votes
from core.project.links import from_parameters, to_parameters
from player import assets
from player.scenes.explorations import EXPLORATIONS, Exploration
from tests.player.workspace.shell import Shell
from tests.ui.app import App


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
    app = App()
    for name in NEW:
        assert ["new", NEW[name][1].label] in [each[:2] for each in app.fields[name]["options"]]
        app.set(name, "new")
    assert [getattr(app.project.settings, field) for field in NEW] == ["new"] * 4
    assert app.fields["momentum"]["label"] == "Momentum β"
    for page in ("step", "compare"):
        app.act("page", page=page)
    app.set("All losses")
    assert [settings.loss for settings in app.project.panel_settings()] == list(LOSSES)
    assert len(app.state["tables"][0]["rows"][1:]) == 6


def test_a_new_exploration_is_in_the_menu_travels_in_links_and_is_sent_its_numbers(monkeypatch):
    def numbers(run, view, _box, _rows, _progress):
        return {"length": view.scale * float(np.linalg.norm(run.weights[-1]))}

    new = Exploration("Lengths", "See the weights grow", numbers, choices=("scale",))
    monkeypatch.setitem(EXPLORATIONS, "lengths", new)
    shell = Shell()
    assert shell.scene["explorations"][-1] == ["lengths", new.label, new.help]
    shell.act("view", values={"explore": "lengths"})
    length = shell.scene["exploration"]["numbers"]["length"]
    shell.act("view", values={"scale": 2})
    for each in (shell, Shell(f"/?{shell.state['link']['query']}")):
        assert each.scene["exploration"]["numbers"] == {"length": 2 * length}


def test_an_explorations_script_joins_every_host_by_being_in_its_folder():
    for name in EXPLORATIONS:
        assert f'register("{name}",' in assets.FILES[f"views/explorations/{name}.js"]
    script = 'import { register } from "../explorer.js";\nregister("lengths", class {});\n'
    sources = assets.files("site", "notebook") | {"views/explorations/lengths.js": script}
    for entry in ("streamlit.js", "export.js", "site/site.js", "notebook/notebook.js"):
        assert 'register("lengths"' in assets.joined(f"hosts/{entry}", sources)


def test_a_decoder_that_would_ignore_the_code_is_refused():
    with pytest.raises(ValueError, match="needs the decoder most_votes"):
        Strategy("Error-correcting codes", "", every_split, highest_score)


def test_every_setting_is_on_offer_with_some_choice():
    choices = product(STRATEGIES, BASES, OPTIMIZERS)
    every = [Settings(strategy=s, basis=b, optimizer=o) for s, b, o in choices]
    shown = {name for settings in every for names in offered(settings).values() for name in names}
    assert shown == set(Settings().as_dict())
