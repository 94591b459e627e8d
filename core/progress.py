"""How long work reports to whoever waits for it."""

from collections.abc import Callable

# Called with the fraction done. It may raise an exception to abandon the work.
Progress = Callable[[float], None]


def no_progress(_fraction: float) -> None:
    """The `Progress` of a caller who does not watch."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of one stage of some longer work."""
    return lambda fraction: progress(start + (end - start) * fraction)
