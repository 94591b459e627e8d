"""Long work waits in one queue, so that results come in turn and not all at the end.

It also yields to quick work, since Python runs only one thread at a time.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

OVERTAKES = 4  # Work may pass other work that takes this many times as long.


@dataclass(eq=False)
class Ticket:
    seconds: float  # How long the whole work is expected to take.


class JobQueue:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._tickets: list[Ticket] = []
        self._quick = 0

    @contextmanager
    def quick_work(self, count: int = 1) -> Iterator[None]:
        """Marks a block as quick work. Inside one, a count of -1 marks a pause."""
        self._add_quick(count)
        try:
            yield
        finally:
            self._add_quick(-count)

    @contextmanager
    def joined(self, ticket: Ticket) -> Iterator[None]:
        with self._changed:
            self._tickets.append(ticket)
        try:
            yield
        finally:
            with self._changed:
                self._tickets.remove(ticket)
                self._changed.notify_all()

    def wait_until_first(self, ticket: Ticket, timeout: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._first() is ticket, timeout)

    def yield_to_quick_work(self, timeout: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._quick, timeout)

    def ahead_of(self, ticket: Ticket) -> int:
        """How many are likely to be served first."""
        with self._changed:
            if ticket not in self._tickets or self._first() is ticket:
                return 0
            earlier = self._tickets[: self._tickets.index(ticket)]
            return max(1, sum(not _passes(ticket, other) for other in earlier))

    def _first(self) -> Ticket:
        first = self._tickets[0]
        for ticket in self._tickets:
            if _passes(ticket, first):
                first = ticket
        return first

    def _add_quick(self, count: int) -> None:
        with self._changed:
            self._quick += count
            if not self._quick:
                self._changed.notify_all()


def _passes(one: Ticket, other: Ticket) -> bool:
    return OVERTAKES * one.seconds < other.seconds
