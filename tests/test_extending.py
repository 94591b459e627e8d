"""Whatever docs/extending.md says can be added in one place is added here, and then used."""

import os
import shutil
import subprocess
import sys
import zlib
from itertools import product

import numpy as np
import pytest

from benchmarks.harness import ROOT
from core import Project, Recipe, Settings, train
from core.analysis.arithmetic import StepArithmetic
from core.learning.bases import BASES, Basis
from core.learning.losses import LOSSES, Loss
from core.learning.optimizers import OPTIMIZERS, Optimizer
from core.learning.scopes import TABLES
from core.learning.settings import SCOPES, offered
from core.learning.strategies import STRATEGIES, Strategy, highest_score, most_votes
from core.progress import no_progress
from core.project.links import from_parameters, to_parameters
from player import assets
from player.scenes import scene as scenes
from player.scenes.explorations import EXPLORATIONS, Exploration
from player.scenes.insets import INSETS, Inset
from player.scenes.outcome import Outcome
from tests.new_inset import LENGTHS, LENGTHS_DRAWING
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
    app.press("All losses")
    assert [settings.loss for settings in app.project.panel_settings()] == list(LOSSES)
    assert len(app.state["tables"][0]["rows"][1:]) == 6


def test_a_new_exploration_is_in_the_menu_travels_in_links_and_is_sent_its_numbers(monkeypatch):
    def numbers(run, view, _box, _rows, _progress):
        return {"length": view.scale * float(np.linalg.norm(run.weights[-1]))}

    new = Exploration("Lengths", "See the weights grow", numbers, lambda *_: 0, choices=("scale",))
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


def test_a_new_inset_has_a_tab_where_it_applies_and_travels_in_links(monkeypatch):
    monkeypatch.setitem(INSETS, "lengths", LENGTHS)
    shell = Shell("/?steps=5&strategy=all_pairs")
    assert shell.scene["insets"]["lengths"] == {
        "label": "Lengths",
        "drawing": "lengths",
        "picks": None,
    }
    shell.act("view", values={"tab": "lengths"})
    run = train(shell.project.data, shell.project.settings)
    for each in (shell, Shell(f"/?{shell.state['link']['query']}")):
        sent = each.arrays["insets"]["lengths"]["numbers"]["lengths"]
        np.testing.assert_allclose(sent, np.linalg.norm(run.weights, axis=2).ravel())
    shell.set("strategy", "joint")
    assert shell.scene["insets"]["lengths"] is None
    assert shell.scene["insets"]["accuracy"]["numbers"]["chart"]["title"] == "Accuracy"


@pytest.mark.parametrize("as_sent", [np.asarray, np.ndarray.tolist])
def test_a_new_insets_bytes_are_counted_though_it_declares_none(monkeypatch, as_sent):
    def heavy(subject):
        return {"values": as_sent(np.ones((len(subject.run.weights), 2000)))}

    monkeypatch.setitem(INSETS, "heavy", Inset("Heavy", "heavy", heavy))
    monkeypatch.setattr(scenes, "MOST_BYTES", 1_000_000)
    project = Project().with_options("view", tab="heavy")
    scene = scenes.playground_scene(project, Outcome(train(project.data, project.settings)))
    assert 850_000 < len(zlib.decompress(scene.packed(no_progress))) < 1_050_000


def test_every_inset_has_its_drawing_and_a_new_one_joins_every_host_by_being_in_its_folder():
    for name in {inset.drawing for inset in INSETS.values()} - {"chart"}:
        assert f'register("{name}",' in assets.FILES[f"insets/drawings/{name}.js"]
    sources = assets.files("site", "notebook") | {"insets/drawings/lengths.js": LENGTHS_DRAWING}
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


def test_every_option_that_an_entry_names_is_a_setting_that_waits_for_that_entry():
    for chooser, table in TABLES.items():
        for entry in table.values():
            assert {SCOPES[name].option_of for name in entry.options} <= {chooser}


def test_the_groups_keep_their_order():
    assert offered(Settings(strategy="hierarchical", optimizer="momentum", basis="radial")) == {
        "Model": ("strategy", "loss", "class_weights", "threshold", "balance"),
        "Training": (
            *("steps", "learning_rate", "rate_changes", "batch_size", "optimizer", "momentum"),
            *("reduction", "initial_weights"),
        ),
        "Features": ("basis", "centres", "width", "terms_off", "standardize"),
        "Penalties": ("l2", "l1"),
        "Strategy options": ("tree",),
        "Validation": ("validation_fraction", "seed", "split"),
    }


def run_with_settings(folder, new_fields, *arguments):
    """Runs Python on a copy of `core`, whose `Settings` has some more fields at its end."""
    shutil.copytree(ROOT / "core", folder / "core", ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "sample_data").symlink_to(ROOT / "sample_data")
    file, end = folder / "core/learning/settings.py", "\n\ndef _declared_scopes"
    added = "".join(f"    {field}\n" for field in new_fields)
    file.write_text(file.read_text("utf-8").replace(end, added + end), "utf-8")
    # Python looks in the working folder first, so it finds the copy.
    paths = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=paths, capture_output=True, text=True)


def test_a_new_setting_works_everywhere(tmp_path):
    fields = [
        'emphasis: Annotated[Finite, Slider("Emphasis", low=1, high=9), Scope("Model", when=lambda '
        'settings: settings.strategy == "joint")] = 1.0',
        'roughness: Annotated[Finite, Number("Roughness penalty"), Scope("Penalties")] = 0.0',
        'shuffled: Annotated[bool, Switch("Shuffle"), Scope("Validation")] = True',
        'mask: Annotated[tuple[int, ...], Control("The mask"), Scope("Strategy options", '
        'when=lambda settings: settings.strategy == "all_pairs")] = ()',
    ]
    done = run_with_settings(tmp_path, fields, "-m", "tests.with_new_settings")
    assert (done.returncode, done.stdout) == (0, "5 checks passed\n"), done.stderr


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ('new: Annotated[bool, Switch("New")] = True', "Settings.new needs a Scope"),
        ('new: Annotated[bool, Scope("Model")] = True', "Settings.new needs a control"),
        ('new: Annotated[bool, Switch("New"), Scope("Odd")] = True', "There is no group 'Odd'"),
        (
            'new: Annotated[bool, Switch("New"), Scope("Features", option_of="basis")] = True',
            "No basis names Settings.new",
        ),
        ('page: Annotated[bool, Switch("New"), Scope("Model")] = True', "links already use"),
    ],
)
def test_a_setting_that_is_half_described_stops_the_program(tmp_path, field, words):
    assert words in run_with_settings(tmp_path, [field], "-c", "import core.project.links").stderr
