"""Reruns take turns, since threads that compete for Python all finish late and waste its time."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LONGEST = 0.1  # Seconds after which a turn no longer holds up the next.


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: deque[threading.Event] = deque()  # The first has the turn.
        self._since = 0.0

    @contextmanager
    def taken(self) -> Iterator[Callable[[], None]]:
        """Waits for a turn. Gives a function that ends it early."""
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

    def _end(self, turn: threading.Event) -> None:
        with self._lock:
            if self._waiting and self._waiting[0] is turn:
                self._waiting.popleft()
                self._call_first()

    def _call_first(self) -> None:
        if self._waiting and not self._waiting[0].is_set():
            self._since = time.monotonic()
            self._waiting[0].set()
