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
    """A table counts for as long as its holder lives."""
    advice = "Upload fewer of its rows or columns, or try again when others have left."
    _admit(holder, size, replacing, f"“{name}” has", advice)


def admit_dropped(holder: object, size: int, advice: str) -> None:
    """All the files in a page's boxes. They count in place of what the holder had before."""
    _admit(holder, size, holder, "the files that you dropped have", advice)


def _admit(holder: object, size: int, replacing: object, subject: str, advice: str) -> None:
    with _lock:
        _sizes[:] = [(other, used) for other, used in _sizes if other() is not None]
        taken = sum(used for other, used in _sizes if other() is not replacing)
        free = max(QUOTA - taken, ALWAYS_FITS)
        if size > free:
            cause = "Other visitors' files leave this server" if taken else "This server has"
            raise InputError(
                f"{cause} room for {free >> 20} MB just now, and {subject} "
                f"{size / 2**20:.1f} MB. {advice}"
            )
        _sizes[:] = [(other, used) for other, used in _sizes if other() is not holder]
        _sizes.append((ref(holder), size))
