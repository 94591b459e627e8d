"""Faults of the reader itself, which must not be blamed on the user's file.

Each format turns only the errors that are about a file's content into advice on that file. Any
other error comes from a bug, here or in a library, or from a library that has changed.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import InputError


class ReaderFault(InputError):
    """The reader failed, and the file may well be sound."""


@contextmanager
def admitting_faults() -> Iterator[None]:
    """Decorates the way into a format's reader."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in a library written in Rust is no `Exception`.
        logging.getLogger(__name__).exception("The table reader failed.")
        raise ReaderFault(
            f"Boundary Lab's reader failed with an error of its own ({type(error).__name__}), so "
            "your file may well be sound. Save the table in another format, such as CSV or "
            ".xlsx, and please report the fault."
        ) from error
