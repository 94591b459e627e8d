"""Frees the memory of visitors who have left.

Streamlit drops a lapsed visit only when another lapses, and then leaves it to a full collection.
"""

import asyncio
import ctypes
import gc
import platform
import time
from dataclasses import dataclass

import pyarrow
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState

from . import jobs
from .state import Visit

SWEEP_SECONDS = 5


@dataclass
class _Session:
    state: SafeSessionState
    seen: float


_sessions: dict[str, _Session] = {}


def arrive() -> None:
    if context := get_script_run_ctx():
        _sessions[context.session_id] = _Session(context.session_state, time.monotonic())


async def watch() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if sweep(Runtime.instance(), time.monotonic()):
            await asyncio.sleep(1)  # For the closed visits' scripts to stop.
            _give_back()


def sweep(runtime: Runtime, now: float) -> bool:
    """Close the visits that are about to lapse, and say whether there were any."""
    patience = st.get_option("server.disconnectedSessionTTL") - 2 * SWEEP_SECONDS
    closed = False
    for name, session in list(_sessions.items()):
        if runtime.is_active_session(name):
            session.seen = now
        elif now - session.seen > patience:
            runtime.close_session(name)
            _empty(session.state)
            del _sessions[name]
            closed = True
    if closed and not _sessions:
        jobs.clear()
    return closed


def _empty(state: SafeSessionState) -> None:
    """Streamlit's loop holds on to its last visit, whose callbacks hold on to their files."""
    for key, value in state.filtered_state.items():
        if isinstance(value, Visit):
            for upload in filter(None, (value.upload, value.failed_upload)):
                upload.raw, upload.table = b"", None
        del state[key]


def _give_back() -> None:
    """Both the tables' allocator and Linux's keep what is freed, until told otherwise."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
