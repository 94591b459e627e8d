"""A real server and a real Chromium for the browser tests."""

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import Server, find_chromium, launch
from tests.browser.lab import Lab
from tests.browser.needs import missing

expect.set_options(timeout=20_000)

LAPTOP = {"width": 1366, "height": 768}


def pytest_configure(config):
    words = "`lab` is the last test's tab, emptied. Such a test adds no init script and no route."
    config.addinivalue_line("markers", f"reuses_tab: {words}")


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        missing("Chromium on PATH or in BOUNDARY_LAB_CHROMIUM")
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def server(browser):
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
