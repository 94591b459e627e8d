"""A real Chromium, and the three hosts. Each server starts once, whichever test files use it."""

import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import ROOT, STREAMLIT, Server, find_chromium, launch
from benchmarks.site import file_server
from player.hosts.site import command
from tests.browser.hosts import App, Site
from tests.browser.jupyter import Notebook, jupyterlab
from tests.browser.lab import Lab
from tests.browser.needs import missing
from tests.browser.site import need_runtime

expect.set_options(timeout=20_000)

LAPTOP = {"width": 1366, "height": 768}
# Each visit to the site starts Python anew, and Chromium would spend two fifths of that time on
# optimising WebAssembly that a short test hardly uses.
QUICK_START = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
LESSON = """
title = "Rings"
question = "Which degree? <img src='http://127.0.0.1:1/a.png'> ![b](http://127.0.0.1:1/b.png)"
choices = ["One", "Two"]
answer = 2
task = "Raise the degree."
explanation = "A **circle** is $x_1^2 + x_2^2 = r^2$."
"""
CELLS = [
    """
import core, player
lab = player.Lab(core.Recipe("rings").make())
lab""",
    """
data = core.Recipe("penguins").make()
player.show(core.train(data, core.Settings(steps=50)))""",
    """
from sklearn.neighbors import KNeighborsClassifier
player.show(KNeighborsClassifier().fit(data.points, data.labels), data)""",
    """
import core, player
twin = player.Lab(core.Recipe("rings").make())
twin""",
]


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses tests by their markers.
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()) and not _is_journey(item):
            item.add_marker("extended")


def _is_journey(item):
    marker = item.get_closest_marker("journey")
    if marker is None:
        return False
    return not marker.args or item.callspec.params["host"] in marker.args


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        missing("Chromium on PATH or in BOUNDARY_LAB_CHROMIUM")
    with sync_playwright() as playwright, launch(playwright, QUICK_START) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def new_lab(browser, server):
    """Opens a new visitor's tab. Afterwards, checks that none met an error or left the machine."""
    labs = []

    def open_tab(url=server.url, **options):
        context = browser.new_context(**{"viewport": LAPTOP, **options})
        labs.append(Lab(context.new_page(), url))
        return labs[-1]

    yield open_tab
    troubles = [trouble for lab in labs for trouble in lab.troubles()]
    for lab in labs:
        lab.page.context.close()
    assert troubles + server.deprecations() == []


@pytest.fixture(scope="session")
def reused_lab(browser, server):
    """Streamlit loads three times as fast in a tab that has already compiled its scripts."""
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(viewport=LAPTOP, permissions=permissions) as context:
        yield Lab(context.new_page(), server.url)


@pytest.fixture
def lab(request, new_lab):
    if not request.node.get_closest_marker("reuses_tab"):
        yield new_lab()
        return
    lab = request.getfixturevalue("reused_lab")
    yield lab
    troubles = lab.troubles()
    lab.forget()
    lab.page.set_viewport_size(LAPTOP)
    lab.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    assert troubles == []


@pytest.fixture(scope="session")
def forgetful(browser):
    """Forgets a visit as soon as its connection drops, as any server does after two minutes."""
    with Server((*STREAMLIT, "app.py", "--server.disconnectedSessionTTL=0")) as running:
        yield running


@pytest.fixture(scope="session")
def www(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="session")
def site_url(browser, www):
    """The built site, from a plain file server under a sub-path."""
    need_runtime()
    (www / "rings.toml").write_text(LESSON)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOUNDARY_LAB_LESSONS", str(www))
        command.main([str(www / "course/week 3")])
    with file_server(www) as url:
        yield f"{url}/course/week%203"


@pytest.fixture(scope="session")
def notebook_url(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("jupyter"), sys.executable, CELLS, ROOT) as url:
        yield url


@contextmanager
def _visit(browser, driver, url, height=768):
    with browser.new_context(viewport={"width": 1366, "height": height}) as context:
        yield (lab := driver(context.new_page(), url))
        assert lab.troubles() == []


@pytest.fixture
def app(browser, forgetful):
    with _visit(browser, App, forgetful.url) as lab:
        lab.server = forgetful
        yield lab


@pytest.fixture
def site(browser, site_url):
    with _visit(browser, Site, site_url) as lab:
        yield lab


@pytest.fixture
def notebook(browser, notebook_url):
    with _visit(browser, Notebook, notebook_url, height=2400) as lab:
        yield lab


@pytest.fixture(params=["app", "site", "notebook"])
def host(request, browser):
    return request.getfixturevalue(request.param)
