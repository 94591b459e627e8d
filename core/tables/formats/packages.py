"""Formats whose readers have no build for the browser."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import InputError


@contextmanager
def needed_for(kind: str) -> Iterator[None]:
    """Goes round the import of what reads that kind of file."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"This is a {kind} file, and reading it needs the full app. "
            "Open it there, or save the table as CSV."
        ) from error
