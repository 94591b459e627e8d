"""A run and what there is to say about it."""

from typing import NamedTuple

from core import Run


class Outcome(NamedTuple):
    run: Run | None
    notice: str = ""
