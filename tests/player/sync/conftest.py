import os
import shutil

import pytest

from benchmarks.harness import ROOT
from tests.player.sync.browser import Browser


@pytest.fixture
def stand_in():
    """A browser of the test's own, with empty storage."""
    node = shutil.which("node")
    if not (node and (ROOT / "node_modules/fake-indexeddb").is_dir()):
        reason = "no Node.js, or `npm ci` has not been run, so a test of the protocol did not run"
        (pytest.fail if os.environ.get("BOUNDARY_LAB_NO_SKIPS") else pytest.skip)(reason)
    browser = Browser(node)
    with browser.process:
        yield browser
    assert browser.process.returncode == 0


@pytest.fixture
def tab(stand_in):
    """It shows an example of 30 points."""
    return stand_in.open()
