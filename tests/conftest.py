import logging
from contextlib import contextmanager

import pytest

# This script runs only on a changed copy of `core`, so it must not be imported to find doctests.
collect_ignore = ["with_new_settings.py"]


@contextmanager
def nothing_logged(name):
    messages = []

    def note(record):
        messages.append(logging.Formatter().format(record))
        return True

    logger = logging.getLogger(name)
    logger.addFilter(note)
    yield messages
    logger.removeFilter(note)
    assert not messages, "\n".join(messages)


@pytest.fixture(autouse=True)
def no_streamlit_deprecations():
    """Streamlit logs its deprecations, so the filters on warnings do not see them."""
    with nothing_logged("streamlit.deprecation_util"):
        yield


@pytest.fixture(autouse=True)
def bugs():
    """A session logs a bug in an action and goes on, so that the user's tab is not stuck."""
    with nothing_logged("player.workspace.session") as messages:
        yield messages


@pytest.fixture(autouse=True, scope="session")
def no_search_for_components():
    """Each `AppTest` would read every installed package's metadata, in search of components.

    The app registers its own, and uses no other.
    """
    search = "streamlit.components.v2.manifest_scanner.scan_component_manifests"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, list)
        yield
