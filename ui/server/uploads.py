"""The quota on visitors' files, which the server holds so that their columns can be changed."""

import os
import threading
from weakref import ref

from core import InputError

QUOTA = int(os.environ.get("BOUNDARY_LAB_UPLOAD_MB", "300")) << 20
ALWAYS_FITS = 1 << 20

_lock = threading.Lock()
# Holders are told apart by identity: two visitors' copies of one file are equal, and both count.
_sizes: list[tuple[ref[object], int]] = []


def admit(holder: object, name: str, size: int, replacing: object = None) -> None:
    """A file counts for as long as its holder lives."""
    with _lock:
        _sizes[:] = [(other, used) for other, used in _sizes if other() is not None]
        taken = sum(used for other, used in _sizes if other() is not replacing)
        free = max(QUOTA - taken, ALWAYS_FITS)
        if size > free:
            raise InputError(
                f"Other visitors' files leave this server room for {free >> 20} MB just now, and "
                f"“{name}” has {size / 2**20:.1f} MB. Upload fewer of its rows or columns, or "
                "try again when others have left."
            )
        _sizes.append((ref(holder), size))
