"""Runs and caches work for all visitors, so that long work neither repeats nor blocks.

Work runs in a thread while the page waits and shows progress. A rerun that wants the same result
joins the work under way; work that no page is waiting for stops. Work that proves long joins the
line. A visitor holds on to the results that their page shows, whatever the cache lets go.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache

from core.phrases import counted
from core.progress import Progress

from . import state
from .line import Line, Ticket
from .turns import Turns

T = TypeVar("T")

CACHE_BYTES = 160 * 1024 * 1024
QUICK = 0.3  # Seconds of its own processor time after which work counts as long.
PATIENCE = 0.25  # Seconds between a waiting page's updates of its progress bar.
ABANDONED = 2.0  # Seconds with no page waiting.
TURN, ASIDE = 0.005, 0.045  # Long work runs for the one, then waits up to the other for quick work.


def _size(result: Any) -> int:
    return 2000 + (len(result) if isinstance(result, bytes) else int(result.nbytes))


_lock = threading.Lock()
_results: LRUCache[Hashable, Any] = LRUCache(CACHE_BYTES, getsizeof=_size)
_jobs: dict[Hashable, "_Job"] = {}
_line, _turns = Line(), Turns()
_page = threading.local()  # The rerun that this thread is serving.


class _Abandoned(Exception):
    pass


class _Job(threading.Thread):
    def __init__(self, key: Hashable, work: Callable[[Progress], Any], seconds: float) -> None:
        super().__init__(daemon=True)
        self.key, self.work, self.ticket = key, work, Ticket(seconds)
        self.future: Future[Any] = Future()
        self.fraction = 0.0
        self.wanted = time.monotonic()
        self._checked, self._in_line, self._standing = 0.0, False, ExitStack()

    def run(self) -> None:
        try:
            with self._standing:
                self._standing.enter_context(_line.quick_work())
                self._report(0)
                result = self.work(self._report)
        except Exception as error:
            with _lock:
                del _jobs[self.key]
            self.future.set_exception(error)
        else:
            with _lock:
                if _size(result) <= CACHE_BYTES:
                    _results[self.key] = result
                del _jobs[self.key]
            self.future.set_result(result)

    def _report(self, fraction: float) -> None:
        self.fraction = fraction
        if time.monotonic() - self._checked < TURN:
            return
        if (spent := time.thread_time()) > QUICK:
            self.ticket.seconds = spent / max(fraction, 0.01)
        if self.ticket.seconds and not self._in_line:
            self._standing.close()
            self._standing.enter_context(_line.joined(self.ticket))
            self._in_line = True
        self._stop_if_unwanted()
        if self._in_line:
            while not _line.wait_for_turn(self.ticket, PATIENCE):
                self._stop_if_unwanted()
            _line.stand_aside(ASIDE)
        self._checked = time.monotonic()

    def _stop_if_unwanted(self) -> None:
        if time.monotonic() - self.wanted > ABANDONED:
            raise _Abandoned


@contextmanager
def serving() -> Iterator[None]:
    """Around each rerun. Once it ends whole, the visitor holds only the results that it used."""
    _page.held, _page.used = st.session_state.setdefault("results", {}), set()
    try:
        with _line.quick_work(), _turns.taken() as _page.end_turn:
            yield
        for key in set(_page.held) - _page.used:
            _page.held.pop(key, None)
    finally:
        del _page.held


def compute(key: Hashable, work: Callable[[Progress], T], label: str, seconds: float = 0) -> T:
    """The result of `work`, which must depend on nothing but `key` and must not call Streamlit.

    Results are bytes or have `nbytes`. They are shared between visitors, so must not be changed;
    keys name data by its fingerprint, so only a visitor who has the data can ask for them.
    Work that is always long gives its usual `seconds`, and so joins the line before it starts.
    """
    if not hasattr(_page, "held"):  # A widget's callback, which runs before the page does.
        with _line.quick_work():
            return _shared(key, work, label, seconds)
    _page.used.add(key)
    if (result := _page.held.get(key)) is None:
        if seconds:
            _page.end_turn()
        result = _page.held[key] = _shared(key, work, label, seconds)
    return result


def ready(key: Hashable) -> Any:
    """The result, if it can be had without waiting, or else None."""
    with _lock:
        return getattr(_page, "held", {}).get(key) or _results.get(key)


def clear() -> None:
    with _lock:
        _results.clear()


def _shared(key: Hashable, work: Callable[[Progress], T], label: str, seconds: float) -> T:
    with _lock:
        if key in _results:
            return _results[key]
        job = _jobs.get(key)
        if job is None:
            job = _jobs[key] = _Job(key, work, seconds)
            job.start()
        job.wanted = time.monotonic()
    with _line.quick_work(-1):
        _wait(job, label)
    if isinstance(job.future.exception(), _Abandoned):
        return _shared(key, work, label, seconds)
    return job.future.result()


def _wait(job: _Job, label: str) -> None:
    if wait([job.future], PATIENCE).done:
        return
    slot, shown = state.current().progress_slot, None
    while not job.future.done():
        job.wanted = time.monotonic()
        ahead = _line.ahead_of(job.ticket)
        words = f"{label}: {counted(ahead, 'visitor')} ahead of you" if ahead else label
        # Streamlit ends this script at either of these if the visitor has changed something.
        st.session_state.get("run")
        if shown != (shown := (min(job.fraction, 1.0), words)):
            slot.progress(*shown)
        wait([job.future], PATIENCE)
    slot.empty()
