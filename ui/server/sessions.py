"""Each visitor's session. Callbacks apply actions before a page runs; pages only read the work."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

import streamlit as st

from core import Project
from core.lessons.lesson import Lesson, load_lessons
from core.project.project import PAGES, Page
from player.workspace.actions.action import Action
from player.workspace.calls import Call
from player.workspace.host import Host, T
from player.workspace.session import Session
from player.workspace.work import Workspace

from ..compat import runtime
from . import jobs, uploads


class AppHost(Host):
    """Its work goes through the cache and the queue that all visitors share."""

    pages = PAGES
    has_paths = True
    waits = False  # Whether long work holds up the caller, instead of raising `Pending`.

    def result(self, call: Call[T], label: str) -> T:
        return jobs.result(call, label, waits=self.waits)

    def lessons(self) -> tuple[Sequence[Lesson], Sequence[str]]:
        return _lessons()

    def admit(self, holder: object, name: str, size: int, replacing: object) -> None:
        uploads.admit(holder, name, size, replacing)


class _PageHost(AppHost):
    waits = True


class AppSession(Session):
    shown: Page | None = None  # The page that the last answer was for.


# What a page that Streamlit draws reads and trains with.
page_host = _PageHost()
outcome = page_host.outcome

# Streamlit ends a callback at any use of its session state, if another rerun has been asked for
# by then, and the click is lost. So a session is looked up without it.
_sessions: WeakValueDictionary[str, AppSession] = WeakValueDictionary()


def begin_rerun() -> AppSession:
    if "session" not in st.session_state:
        st.session_state["session"] = AppSession(AppHost())
    session = _sessions[runtime.session_id()] = st.session_state["session"]
    return session


def find(session_id: str) -> AppSession | None:
    return _sessions.get(session_id)


def current() -> AppSession:
    return _sessions.get(runtime.session_id()) or st.session_state["session"]


def work() -> Workspace:
    return current().work


def act(action: Action) -> None:
    """For a widget's callback. Nobody would send its action again, so it waits for long work."""
    session = current()
    host = session.work.host
    session.work = replace(session.work, host=page_host)
    try:
        session.act(action)
    finally:
        session.work = replace(session.work, host=host)


def project() -> Project:
    return work().project


@st.cache_resource(ttl=5, show_spinner=False)
def _lessons() -> tuple[list[Lesson], list[str]]:
    """Read again every few seconds, so that a teacher's new file appears without a restart."""
    return load_lessons()
