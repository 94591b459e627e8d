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
from benchmarks.site import file_server
from core import Dataset, Project, dump_project
from tests.browser.proxy import held_back
from tests.browser.site import SiteLab, need_runtime
from ui.server.launch import READY_MADE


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


@pytest.fixture(scope="module")
def scripts(wheel, tmp_path_factory):
    """The folder of programs of an environment that has the wheel."""
    home = tmp_path_factory.mktemp("venv")
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = f"{paths['scripts']}{os.sep}python"
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel]
    subprocess.run(install, check=True, capture_output=True)
    # The dependencies come from the environment that runs the tests.
    (home / paths["purelib"] / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return paths["scripts"]


def test_the_command_serves_the_same_app_and_passes_flags_on(scripts, tmp_path, new_lab):
    python = f"{scripts}{os.sep}python"
    (tmp_path / "core.py").write_text("raise ImportError('This is a module of the user.')")
    code = """
from boundary_lab import core, player
from boundary_lab.player.scenes import scene
assert scene.Run is core.Run
print(len(player.Lab(core.Recipe('wine').make()).run.data))
"""
    assert subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True) == "178\n"
    command = [f"{scripts}{os.sep}boundary-lab", "--server.baseUrlPath=course"]
    with Server(command, cwd=tmp_path) as server:
        lab = new_lab(f"{server.url}/course").open("lessons?data=penguins", player=False)
        expect(lab.page.get_by_text("The perceptron, step by step").first).to_be_visible()
        lab.go_to("Playground")
        expect(lab.player).to_have_attribute("data-points", "342")
        expect(lab.button("Play")).to_have_css("background-color", "rgb(59, 82, 196)")
        # Training and validation, and for the accuracy also the baseline.
        expect(lab.page.locator("[data-curves='2']")).to_have_count(1)
        expect(lab.page.locator("[data-curves='3']")).to_have_count(1)


def test_the_command_copies_the_ready_made_assignment_whole(scripts, tmp_path):
    subprocess.run([f"{scripts}{os.sep}boundary-lab", "assignment", tmp_path / "a"], check=True)
    assert sorted(os.listdir(tmp_path / "a")) == sorted(os.listdir(READY_MADE))  # noqa: PTH208


def test_the_command_writes_a_site_that_opens_on_a_teachers_work(scripts, tmp_path, browser):
    need_runtime()
    names = ["</script><!--", "$folder"]
    data = Dataset([[0, 0], [1, 1], [2, 0], [3, 1]], [0, 0, 1, 1], names)
    (tmp_path / "week.json").write_bytes(dump_project(Project(data, recipe=None)))
    flags = ["--project", "week.json", "--app", "http://127.0.0.1/full/"]
    flags += ["--lessons", ROOT / "tests/fixtures/lessons"]
    subprocess.run([f"{scripts}{os.sep}boundary-lab", "site", *flags], cwd=tmp_path, check=True)
    with file_server(tmp_path) as url, browser.new_context() as context:
        site = SiteLab(context.new_page(), f"{url}/dist/site").open()
        expect(site.page.get_by_role("heading", name="1. Sort the <fruit>")).to_be_visible()
        site.go_to("Playground")
        with held_back(site.page):
            site.draw_point(0.5, 0.5)
            site.unfold("Share")
            to_app = site.page.get_by_text("Open in the full app")
            assert to_app.get_attribute("href") is None  # It would lack the point.
        site.settle()
        assert (len(site.project.data), list(site.project.data.class_names)) == (5, names)
        in_app = site.link.replace(site.url, "http://127.0.0.1/full")
        assert to_app.get_attribute("href") == in_app
        assert site.download("Data (CSV)").count(b"\n") == 6  # Its writer is fetched only now.
        site.go_to("Lessons")
        site.press("Open the live set-up")  # Its points come from a CSV file beside it.
        expect(site.page.locator("[data-kind=unmet]")).to_contain_text("All <b>right</b>")
        assert site.troubles() == []
