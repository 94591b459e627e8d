import logging

import pytest

# This script runs only on a changed copy of `core`, so it must not be imported to find doctests.
collect_ignore = ["with_new_settings.py"]


@pytest.fixture(autouse=True)
def no_streamlit_deprecations():
    """Streamlit logs its deprecations, so the filters on warnings do not see them."""
    messages = []

    def note(record):
        messages.append(record.getMessage())
        return True

    logger = logging.getLogger("streamlit.deprecation_util")
    logger.addFilter(note)
    yield
    logger.removeFilter(note)
    assert messages == []


@pytest.fixture(autouse=True, scope="session")
def no_search_for_components():
    """Each `AppTest` would read every installed package's metadata, in search of components.

    The app registers its own, and uses no other.
    """
    search = "streamlit.components.v2.manifest_scanner.scan_component_manifests"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, list)
        yield
