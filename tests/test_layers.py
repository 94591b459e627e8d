"""Each package works without the libraries that only the layers above it need."""

import subprocess
import sys

from benchmarks.harness import ROOT

INTERFACE = ["streamlit", "plotly", "ui", "pages"]
HEAVY = ["pandas", "scipy", "sklearn", "PIL", "chardet", "clevercsv"]


def output_without(blocked, code):
    script = f"import sys\nsys.modules.update(dict.fromkeys({blocked}))\n{code}"
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip()


def test_core_trains_and_saves_with_numpy_and_pydantic_alone():
    code = """
import core
project = core.load_project(core.dump_project(core.Project(core.Recipe("penguins").make())))
print(core.train(project.data, project.settings).accuracy[-1] > 0.9)
"""
    assert output_without([*INTERFACE, *HEAVY, "player"], code) == "True"


def test_the_player_edits_and_packs_a_scene_with_numpy_and_pydantic_alone():
    code = """
import zlib
from core import Project, train
from player.edits import apply_edit
from player.scenes.outcome import Outcome
from player.scenes.scene import playground_scene
from player.workspace import Workspace

work = Workspace(Project())
apply_edit(work, {"kind": "add", "points": [[0, 0]], "label": 1})
run = train(work.project.data, work.project.settings)
scene = playground_scene(work.project, Outcome(run), every_tab=True)
print(b'"total":301' in zlib.decompress(scene.packed(lambda fraction: None)))
"""
    assert output_without([*INTERFACE, *HEAVY], code) == "True"


def test_no_module_of_either_needs_the_interface_and_the_reader_loads_when_used():
    code = """
import core, importlib, pkgutil, player
print("core.tables" in sys.modules, core.tables.read_table is core.read_table)
for package in (core, player):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
"""
    assert output_without(INTERFACE, code) == "False True"


def test_the_player_imports_without_anywidget_and_says_how_to_get_it():
    code = """
import player
try:
    player.show
except ImportError as error:
    print("pip install anywidget" in str(error))
"""
    assert output_without([*INTERFACE, *HEAVY, "anywidget", "traitlets"], code) == "True"
