"""Frees the memory of visitors who have left.

Streamlit drops a lapsed session only when another lapses, and then leaves it to a full collection.
"""

import asyncio
import ctypes
import gc
import platform
import time
from collections.abc import Callable

import pyarrow
import streamlit as st

from ..compat import runtime
from . import jobs, sessions

SWEEP_SECONDS = 5

_closers: dict[str, Callable[[], None]] = {}
_last_seen: dict[str, float] = {}


def track() -> None:
    """Call in every rerun."""
    name = runtime.session_id()
    _closers[name], _last_seen[name] = runtime.session_closer(), time.monotonic()


async def watch() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if sweep(time.monotonic()):
            await asyncio.sleep(1)  # For the closed sessions' scripts to stop.
            _give_back()


def sweep(now: float) -> bool:
    """Close the sessions that are about to lapse, and say whether there were any."""
    patience = max(st.get_option("server.disconnectedSessionTTL") - 2 * SWEEP_SECONDS, 0)
    _last_seen.update({name: now for name in list(_last_seen) if runtime.is_connected(name)})
    lapsed = [name for name, seen in list(_last_seen.items()) if now - seen > patience]
    for name in lapsed:
        if session := sessions.find(name):
            session.close()  # Streamlit may hold on to the session itself for a while.
        _closers.pop(name)()
        del _last_seen[name]
    if lapsed and not _last_seen:
        jobs.clear()
    return bool(lapsed)


def _give_back() -> None:
    """Both the tables' allocator and Linux's keep what is freed, until told otherwise."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
