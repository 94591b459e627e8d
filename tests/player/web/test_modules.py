"""Runs the JavaScript tests in this folder."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_with_node(path):
    if not (node := shutil.which("node")):
        reason = "no Node.js on PATH, so a test of the player's JavaScript did not run"
        (pytest.fail if os.environ.get("BOUNDARY_LAB_NO_SKIPS") else pytest.skip)(reason)
    result = subprocess.run([node, "--test", path], capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stdout + result.stderr
