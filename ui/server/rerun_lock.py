"""One rerun at a time, since threads that compete for Python all finish late."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LONGEST = 0.1  # Seconds after which the lock passes on, even if its holder has not finished.


class RerunLock:
    """First come, first served."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: deque[threading.Event] = deque()  # The first holds the lock.
        self._since = 0.0

    @contextmanager
    def held(self) -> Iterator[Callable[[], None]]:
        """Gives a function that releases it early."""
        mine = threading.Event()
        with self._lock:
            self._waiting.append(mine)
            self._call_first()
        while not mine.wait(LONGEST / 4):
            with self._lock:
                if not mine.is_set() and time.monotonic() - self._since > LONGEST:
                    self._waiting.popleft()
                    self._call_first()
        try:
            yield lambda: self._end(mine)
        finally:
            self._end(mine)

    def _end(self, holder: threading.Event) -> None:
        with self._lock:
            if self._waiting and self._waiting[0] is holder:
                self._waiting.popleft()
                self._call_first()

    def _call_first(self) -> None:
        if self._waiting and not self._waiting[0].is_set():
            self._since = time.monotonic()
            self._waiting[0].set()
