"""One visitor's work. Callbacks change it, before the page runs; pages only read it."""

import secrets
import threading
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Project
from core.project.project import Page
from player.workspace import Workspace

from .upload import Upload


@dataclass
class Visit(Workspace):
    """The workspace, and what Streamlit needs beside it."""

    upload: Upload | None = None
    next_page: Page | None = None  # Where the next rerun should go.
    progress_slot: DeltaGenerator = field(init=False)  # Placed anew by every rerun.

    # For the browser: see player/web/hosts/bridge.js.
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    seq: int = 0
    heard: float = 0  # When the browser sent the last report that was taken in.
    packed: tuple[str, str] = ("", "")  # A fingerprint, and that data as link text.
    # A rerun can start while the one that it replaces is still inside a callback.
    lock: threading.RLock = field(default_factory=threading.RLock)

    def open(self, project: Project) -> None:
        super().open(project)
        self.go_to(project.page)

    def go_to(self, page: Page) -> None:
        self.next_page = page


def started() -> bool:
    return "workspace" in st.session_state


def start(project: Project, notices: list[str]) -> None:
    st.session_state["workspace"] = Visit(project, notices)


def current() -> Visit:
    return st.session_state["workspace"]


def project() -> Project:
    return current().project
