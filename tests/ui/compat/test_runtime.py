"""If an upgrade of Streamlit breaks the app, these say what it took away."""

import re
from functools import cache
from importlib import resources
from types import SimpleNamespace

import pytest
from streamlit.runtime import Runtime
from streamlit.runtime.state import SafeSessionState, SessionState

from benchmarks.harness import ROOT
from ui.compat import runtime

SOURCES = "".join(path.read_text("utf-8") for path in sorted((ROOT / "ui/compat").glob("*.*s")))
NAMES = sorted(set(re.findall(r"\bst[A-Z]\w+", SOURCES)))


@cache
def streamlits_names():
    scripts = (resources.files("streamlit") / "static").rglob("*.js")
    return {name for path in scripts for name in re.findall(rb"st[A-Z]\w+", path.read_bytes())}


@pytest.mark.parametrize("name", NAMES)
def test_streamlit_still_has_the_markup(name):
    assert name.encode() in streamlits_names()


def test_streamlit_still_has_the_servers_methods_and_a_head_to_add_to():
    assert callable(Runtime.close_session) and callable(Runtime.is_active_session)
    assert "</head>" in runtime.index_html()


def test_closing_a_session_empties_its_state(monkeypatch):
    state, closed = SafeSessionState(SessionState(), lambda: None), []
    state["session"] = object()
    context = SimpleNamespace(session_id="left", session_state=state)
    monkeypatch.setattr(runtime, "get_script_run_ctx", lambda: context)
    monkeypatch.setattr(Runtime, "instance", lambda: SimpleNamespace(close_session=closed.append))
    runtime.session_closer()()
    assert (closed, "session" in state) == (["left"], False)
