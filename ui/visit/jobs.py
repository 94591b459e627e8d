"""Runs and caches work for all visitors, so that long work neither repeats nor blocks.

Work runs in a thread while the page waits and shows progress. A rerun that wants the same result
joins the work under way; work that no page is waiting for stops. Work that has taken long takes
turns, one piece at a time, and stands aside for work that has just arrived.
"""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from cachetools import LRUCache

from core.progress import Progress

from . import state

T = TypeVar("T")

CACHE_BYTES = 160 * 1024 * 1024
QUICK = 0.3  # Seconds of its own processor time after which work counts as long.
PATIENCE = 0.2  # Seconds before a progress bar appears.
POLL = 0.15
ABANDONED = 1.0  # Seconds with no page waiting.
TURN = 0.02


def _size(result: Any) -> int:
    return 2000 + (len(result) if isinstance(result, bytes) else int(result.nbytes))


_lock = threading.Lock()
_results: LRUCache[Hashable, Any] = LRUCache(CACHE_BYTES, getsizeof=_size)
_jobs: dict[Hashable, "_Job"] = {}
_slow_lane = threading.Lock()


class _Abandoned(Exception):
    pass


class _Job(threading.Thread):
    def __init__(self, key: Hashable, work: Callable[[Progress], Any]) -> None:
        super().__init__(daemon=True)
        self.key, self.work = key, work
        self.future: Future[Any] = Future()
        self.fraction = 0.0
        self.is_long = False
        self.wanted = self._checked = time.monotonic()

    def run(self) -> None:
        try:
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
        finally:
            if self.is_long:
                _slow_lane.release()

    def _report(self, fraction: float) -> None:
        self.fraction = fraction
        if time.monotonic() - self._checked < TURN:
            return
        if time.monotonic() - self.wanted > ABANDONED:
            raise _Abandoned
        if time.thread_time() > QUICK:
            self._take_turns()
        self._checked = time.monotonic()

    def _take_turns(self) -> None:
        if self.is_long:
            with _lock:
                others_wait = any(not job.is_long for job in _jobs.values())
            time.sleep(4 * TURN if others_wait else 0)
            _slow_lane.release()
            time.sleep(0.001)
        self.is_long = True
        _slow_lane.acquire()


def compute(key: Hashable, work: Callable[[Progress], T], label: str) -> T:
    """The result of `work`, which must depend on nothing but `key` and must not call Streamlit.

    Results are bytes or have `nbytes`. They are shared between visitors, so must not be changed;
    keys name data by its fingerprint, so only a visitor who has the data can ask for them.
    """
    slot = state.current().progress_slot
    with _lock:
        if key in _results:
            return _results[key]
        job = _jobs.get(key)
        if job is None:
            job = _jobs[key] = _Job(key, work)
            job.start()
        job.wanted = time.monotonic()
    if not wait([job.future], PATIENCE).done:
        while not wait([job.future], POLL).done:
            job.wanted = time.monotonic()
            # Streamlit ends this script here if the visitor has changed something.
            slot.progress(min(job.fraction, 1.0), label)
        slot.empty()
    if isinstance(job.future.exception(), _Abandoned):
        return compute(key, work, label)
    return job.future.result()
