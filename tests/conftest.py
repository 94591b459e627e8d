import logging

import pytest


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
