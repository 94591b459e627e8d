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
from player.workspace.calls import Call
from player.workspace.host import Pending

from . import results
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
    return 2000 + results.size(result)


_lock = threading.Lock()
_results: LRUCache[Hashable, Any] = LRUCache(CACHE_BYTES, getsizeof=_size)
_cheap_results: LRUCache[Hashable, Any] = LRUCache(CHEAP_CACHE_BYTES, getsizeof=_size)
_jobs: dict[Hashable, "_Job"] = {}
_queue, _rerun_lock = JobQueue(), RerunLock()
_page = threading.local()  # The rerun that this thread is serving.


class _Abandoned(Exception):
    pass


class _Job(threading.Thread):
    def __init__(self, key: Hashable, call: Call[Any], seconds: float) -> None:
        super().__init__(daemon=True)
        self.key, self.call, self.ticket = key, call, Ticket(seconds)
        self.future: Future[Any] = Future()
        self.fraction = 0.0
        self.wanted = time.monotonic()
        self._checked, self._queued, self._status = 0.0, False, ExitStack()

    def run(self) -> None:
        try:
            with self._status:
                self._status.enter_context(_queue.quick_work())
                self._report(0)
                result = self.call(self._report)
            results.freeze(result)
            size = _size(result)
        except Exception as error:
            with _lock:
                del _jobs[self.key]
            self.future.set_exception(error)
        else:
            with _lock:
                cheap = time.thread_time() < CHEAP and size <= CHEAP_CACHE_BYTES / 4
                if size <= CACHE_BYTES:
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


def compute(function: Callable[..., T], *arguments: Any, label: str, seconds: float = 0) -> T:
    """As `Host.compute`, for a page that waits. The function must not call Streamlit.

    Work that is always long gives its usual `seconds`, and so joins the queue before it starts.
    """
    return result(Call(function, arguments), label, seconds)


def result(call: Call[T], label: str, seconds: float = 0, waits: bool = True) -> T:
    """Unless it `waits`, it soon raises `Pending`, and the work goes on while it is asked for.

    A key stands for all of the arguments, so only a visitor who has them can ask for a result.
    """
    key = call.cache_key
    if not hasattr(_page, "held"):  # A widget's callback runs before its page, and cannot retry.
        return _shared(key, call, seconds, _wait_unseen)
    _page.used.add(key)
    if key not in _page.held:
        if seconds:
            _page.release()
        _page.held[key] = _shared(key, call, seconds, lambda job: _wait(job, label, waits))
    return _page.held[key]


def ready(function: Callable[..., T], *arguments: Any) -> T | None:
    """The result, if it can be had without waiting, or else None."""
    key = Call(function, arguments).cache_key
    with _lock:
        for store in (_page.held, _results, _cheap_results):
            if key in store:
                return store[key]
    return None


def clear() -> None:
    with _lock:
        _results.clear()
        _cheap_results.clear()


def _shared(key: Hashable, call: Call[T], seconds: float, wait_for: Callable[[_Job], None]) -> T:
    with _lock:
        for cache in (_results, _cheap_results):
            if key in cache:
                return cache[key]
        job = _jobs.get(key)
        if job is None:
            job = _jobs[key] = _Job(key, call, seconds)
            job.start()
        job.wanted = time.monotonic()
    with _queue.quick_work(-1):
        wait_for(job)
    if isinstance(job.future.exception(), _Abandoned):
        return _shared(key, call, seconds, wait_for)
    return job.future.result()


def _wait_unseen(job: _Job) -> None:
    while not wait([job.future], PATIENCE).done:
        job.wanted = time.monotonic()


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
