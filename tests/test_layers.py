"""Imports run one way, and each package works without what only the layers above it need."""

import posixpath
import re
import subprocess
import sys

from benchmarks.harness import ROOT

INTERFACE = ["streamlit", "plotly", "ui", "pages"]
HEAVY = ["pandas", "scipy", "sklearn", "PIL", "chardet"]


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


def test_the_workspace_edits_and_packs_a_scene_with_numpy_and_pydantic_alone():
    code = """
import zlib
from player.workspace.host import Host
from player.workspace.session import Session

session = Session(Host())
hello = {"address": "/?steps=5", "seq": 0, "records": {}, "datasets": {}}
actions = [{"seq": 1, "kind": "add", "points": [[0, 0]], "style": 1}]
request = {"tab": "a", "number": 1, "session": "", "seen": 0, "hello": hello, "actions": actions}
session.receive(request)
answer = session.answer()
print(b'"total":301' in zlib.decompress(answer[4 + int.from_bytes(answer[:4], "little") :]))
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


def test_the_browsers_modules_import_only_from_their_own_folder_or_one_below_it():
    layers = ["hosts", "shell", "sync", "views", "figures", "insets", "controls", "stage", ""]

    def depth(name):
        return layers.index(name.partition("/")[0] if "/" in name else "")

    web = ROOT / "player/web"
    imports = [
        (name, posixpath.normpath(f"{name}/../{other}"))
        for name in (path.relative_to(web).as_posix() for path in web.rglob("*.js"))
        for other in re.findall(
            r'^(?:import|export)\b[^;"]*"(\.[^"]+)";', (web / name).read_text("utf-8"), re.MULTILINE
        )
    ]
    assert ("sync/connection.js", "unpack.js") in imports
    assert [pair for pair in imports if depth(pair[1]) < depth(pair[0])] == []


def test_only_the_compat_folder_leans_on_streamlits_markup_and_private_modules():
    private = re.compile(
        r"""testid\W{1,4}st[A-Z]|\.st[A-Z]|streamlit\.runtime|from streamlit import .*runtime"""
    )
    paths = (path for folder in ("ui", "pages", "player") for path in (ROOT / folder).rglob("*.*"))
    leaning = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "app.py", *paths)
        if path.suffix in (".py", ".js", ".css", ".html")
        and private.search(path.read_text("utf-8"))
    }
    assert {name.rpartition("/")[0] for name in leaning} == {"ui/compat"}, leaning
