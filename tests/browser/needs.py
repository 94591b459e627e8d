import os

import pytest


def missing(what):
    """Skips the test with a reason, or fails it where no skips are allowed."""
    reason = f"no {what}, so a browser test did not run"
    (pytest.fail if os.environ.get("BOUNDARY_LAB_NO_SKIPS") else pytest.skip)(reason)
