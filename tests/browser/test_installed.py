"""The wheel, installed away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Server


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a source archive, which holds only what a clone would."""
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_one_package_and_private_defaults(wheel):
    archive = zipfile.ZipFile(wheel)
    tops = {name.split("/")[0] for name in archive.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"boundary_lab"}
    config = tomllib.loads(archive.read("boundary_lab/.streamlit/config.toml").decode())
    assert config["server"]["address"] == "localhost"
    assert config["browser"]["gatherUsageStats"] is False


def test_the_command_serves_the_same_app_and_passes_flags_on(wheel, tmp_path, new_lab):
    home = tmp_path / "venv"
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = f"{paths['scripts']}{os.sep}python"
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel]
    subprocess.run(install, check=True, capture_output=True)
    # The dependencies come from the environment that runs the tests.
    (home / paths["purelib"] / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    (tmp_path / "core.py").write_text("raise ImportError('This is a module of the user.')")
    code = """
from boundary_lab import core
from boundary_lab.player.scenes import scene
assert scene.Run is core.Run
print(len(core.Recipe('wine').make()))
"""
    assert subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True) == "178\n"
    command = [f"{paths['scripts']}{os.sep}boundary-lab", "--server.baseUrlPath=course"]
    with Server(command, cwd=tmp_path) as server:
        lab = new_lab(f"{server.url}/course").open("lessons?data=penguins", player=False)
        expect(lab.page.get_by_text("The perceptron, step by step").first).to_be_visible()
        lab.go_to("Playground")
        expect(lab.player).to_have_attribute("data-points", "342")
        expect(lab.button("Play")).to_have_css("background-color", "rgb(59, 82, 196)")
        expect(lab.page.locator(".scatterlayer .trace")).to_have_count(4)
