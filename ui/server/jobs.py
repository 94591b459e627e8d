"""Runs and caches work for all visitors, so that long work neither repeats nor blocks.

Work runs in a thread while the page waits and shows progress. A rerun that wants the same result
joins the work under way; work that no page is waiting for stops. Work that proves long joins the
queue. A visitor holds on to the results that their page shows, whatever the cache lets go.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache
from streamlit.delta_generator import DeltaGenerator

from core.phrases import counted
from core.progress import Progress
from player.workspace.host import Pending

from .job_queue import JobQueue, Ticket
from .rerun_lock import RerunLock

T = TypeVar("T")

CACHE_BYTES = 160 * 1024 * 1024
# Most results take less time than this to make again, and would only fill the cache. They get a
# small one of their own, which still serves a class that opens one link together.
CHEAP, CHEAP_CACHE_BYTES = 0.1, 8 * 1024 * 1024
QUICK = 0.3  # Seconds of its own processor time after which work counts as long.
PATIENCE = 0.25  # Seconds between a waiting page's updates of its progress bar.
ABANDONED = 2.0  # Seconds with no page waiting.
SLICE, PAUSE = (
    0.005,
    0.045,
)  # Long work runs for the one, then waits up to the other for quick work.


def _size(result: Any) -> int:
    return 2000 + (len(result) if isinstance(result, bytes) else int(result.nbytes))


_lock = threading.Lock()
_results: LRUCache[Hashable, Any] = LRUCache(CACHE_BYTES, getsizeof=_size)
_cheap_results: LRUCache[Hashable, Any] = LRUCache(CHEAP_CACHE_BYTES, getsizeof=_size)
_jobs: dict[Hashable, "_Job"] = {}
_queue, _rerun_lock = JobQueue(), RerunLock()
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
        self._checked, self._queued, self._status = 0.0, False, ExitStack()

    def run(self) -> None:
        try:
            with self._status:
                self._status.enter_context(_queue.quick_work())
                self._report(0)
                result = self.work(self._report)
        except Exception as error:
            with _lock:
                del _jobs[self.key]
            self.future.set_exception(error)
        else:
            with _lock:
                cheap = time.thread_time() < CHEAP and _size(result) <= CHEAP_CACHE_BYTES / 4
                if _size(result) <= CACHE_BYTES:
                    (_cheap_results if cheap else _results)[self.key] = result
                del _jobs[self.key]
            self.future.set_result(result)

    def _report(self, fraction: float) -> None:
        self.fraction = fraction
        if time.monotonic() - self._checked < SLICE:
            return
        if (spent := time.thread_time()) > QUICK:
            self.ticket.seconds = spent / max(fraction, 0.01)
        if self.ticket.seconds and not self._queued:
            self._status.close()
            self._status.enter_context(_queue.joined(self.ticket))
            self._queued = True
        self._stop_if_unwanted()
        if self._queued:
            while not _queue.wait_until_first(self.ticket, PATIENCE):
                self._stop_if_unwanted()
            _queue.yield_to_quick_work(PAUSE)
        self._checked = time.monotonic()

    def _stop_if_unwanted(self) -> None:
        if time.monotonic() - self.wanted > ABANDONED:
            raise _Abandoned


@contextmanager
def serving() -> Iterator[None]:
    """Around each rerun. Once it ends whole, the visitor holds only the results that it used."""
    if hasattr(_page, "held"):  # A fragment, as part of a whole rerun.
        yield
        return
    _page.held, _page.used = st.session_state.setdefault("results", {}), set()
    try:
        with _queue.quick_work(), _rerun_lock.held() as _page.release:
            yield
        for key in set(_page.held) - _page.used:
            _page.held.pop(key, None)
    finally:
        del _page.held


def show_progress_in(slot: DeltaGenerator) -> None:
    _page.slot = slot


def compute(
    key: Hashable, work: Callable[[Progress], T], label: str, seconds: float = 0, waits: bool = True
) -> T:
    """The result of `work`, which must depend on nothing but `key` and must not call Streamlit.

    Results are bytes or have `nbytes`. They are shared between visitors, so must not be changed;
    keys name data by its fingerprint, so only a visitor who has the data can ask for them.
    Work that is always long gives its usual `seconds`, and so joins the queue before it starts.
    Unless it `waits`, it soon raises `Pending`, and the work goes on while it is asked for.
    """
    _page.used.add(key)
    if (result := _page.held.get(key)) is None:
        if seconds:
            _page.release()
        result = _page.held[key] = _shared(key, work, label, seconds, waits)
    return result


def ready(key: Hashable) -> Any:
    """The result, if it can be had without waiting, or else None."""
    with _lock:
        return _page.held.get(key) or _cached(key)


def clear() -> None:
    with _lock:
        _results.clear()
        _cheap_results.clear()


def _cached(key: Hashable) -> Any:
    return _results[key] if key in _results else _cheap_results.get(key)


def _shared(
    key: Hashable, work: Callable[[Progress], T], label: str, seconds: float, waits: bool
) -> T:
    with _lock:
        if (result := _cached(key)) is not None:
            return result
        job = _jobs.get(key)
        if job is None:
            job = _jobs[key] = _Job(key, work, seconds)
            job.start()
        job.wanted = time.monotonic()
    with _queue.quick_work(-1):
        _wait(job, label, waits)
    if isinstance(job.future.exception(), _Abandoned):
        return _shared(key, work, label, seconds, waits)
    return job.future.result()


def _wait(job: _Job, label: str, waits: bool) -> None:
    shown = None
    while not wait([job.future], PATIENCE).done:
        job.wanted = time.monotonic()
        ahead = _queue.ahead_of(job.ticket)
        words = f"{label}: {counted(ahead, 'visitor')} ahead of you" if ahead else label
        if not waits:
            raise Pending(words, min(job.fraction, 1.0))
        # Streamlit ends this script at either of these if the visitor has changed something.
        st.session_state.get("session")
        if shown != (shown := (min(job.fraction, 1.0), words)):
            _page.slot.progress(*shown)
    if shown:
        _page.slot.empty()
