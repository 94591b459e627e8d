"""Frees the memory of visitors who have left.

Streamlit drops a lapsed visit only when another lapses, and then leaves it to a full collection.
"""

import asyncio
import gc
import time

import streamlit as st
from streamlit.runtime import Runtime

from . import jobs, state

SWEEP_SECONDS = 5

_last_seen: dict[str, float] = {}


def arrive() -> None:
    _last_seen[state.session_id()] = time.monotonic()


async def watch() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if sweep(Runtime.instance(), time.monotonic()):
            await asyncio.sleep(1)  # For the closed visits' scripts to stop.
            gc.collect()


def sweep(runtime: Runtime, now: float) -> bool:
    """Close the visits that are about to lapse, and say whether there were any."""
    patience = st.get_option("server.disconnectedSessionTTL") - 2 * SWEEP_SECONDS
    closed = False
    for session, seen in list(_last_seen.items()):
        if runtime.is_active_session(session):
            _last_seen[session] = now
        elif now - seen > patience:
            runtime.close_session(session)
            del _last_seen[session]
            closed = True
    if closed and not _last_seen:
        jobs.clear()
    return closed
