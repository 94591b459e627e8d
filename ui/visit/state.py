"""One visitor's work. Callbacks change it, before the page runs; pages only read it."""

import secrets
import threading
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import Project
from core.lectures.lecture import Lecture
from core.project.project import Page
from player.workspace import Workspace

from .upload import Upload


@dataclass
class Visit(Workspace):
    """The workspace, and what Streamlit needs beside it."""

    upload: Upload | None = None  # The last file that gave data.
    failed_upload: Upload | None = None  # A later one that has not, so far.
    former_lecture: Lecture | None = None  # Before stops were last removed from it.
    to_present: dict[str, Any] | None = (
        None  # The lecture that the browser was last asked to start.
    )
    enlargement: float = 0  # While presenting, the screen's height against a laptop's.
    next_page: Page | None = None  # Where the next rerun should go.
    progress_slot: DeltaGenerator = field(init=False)  # Placed anew by every rerun.

    # For the browser: see bridge.py.
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # It outlives the server.
    heard: int = 0  # The last report taken in.
    turns: int = 0  # How often the server has changed the page.
    turned_to: Page | None = None
    held: set[str] = field(default_factory=set)  # The attachments that the browser has.
    warned: bool = False  # That the shelf cannot be kept.
    # With Streamlit's fast reruns, one can start while the last is still inside a callback.
    lock: threading.RLock = field(default_factory=threading.RLock)

    def open(self, project: Project, name: str = "") -> None:
        super().open(project, name)
        self.go_to(project.page)

    def go_to(self, page: Page) -> None:
        self.next_page = self.turned_to = page
        self.turns += 1

    def travel(self, forward: bool) -> None:
        super().travel(forward)
        if self.upload and self.origin:
            self.upload.return_to(self.origin)


# Streamlit ends a callback at any use of its session state, if another rerun has been asked for
# by then, and the click is lost. So a visit is looked up without it.
_visits: WeakValueDictionary[str, Visit] = WeakValueDictionary()


def started() -> bool:
    if visit := st.session_state.get("workspace"):
        _visits[_session_id()] = visit
    return visit is not None


def start(visit: Visit) -> None:
    st.session_state["workspace"] = _visits[_session_id()] = visit


def current() -> Visit:
    return _visits.get(_session_id()) or st.session_state["workspace"]


def project() -> Project:
    return current().project


def _session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""
