"""The server's room for visitors' files, which it holds so that their columns can be changed."""

import os
import threading
from weakref import WeakValueDictionary

from core import InputError

from .upload import Upload

ROOM = int(os.environ.get("BOUNDARY_LAB_UPLOAD_MB", "300")) << 20
ALWAYS_FITS = 1 << 20

_lock = threading.Lock()
_held: WeakValueDictionary[str, Upload] = WeakValueDictionary()


def admit(upload: Upload, replacing: Upload | None = None) -> Upload:
    """A file counts for as long as its `Upload` lives."""
    with _lock:
        taken = sum(len(other.raw) for other in _held.values() if other is not replacing)
        free = max(ROOM - taken, ALWAYS_FITS)
        if len(upload.raw) > free:
            raise InputError(
                f"Other visitors' files leave this server room for {free >> 20} MB just now, and "
                f"“{upload.name}” has {len(upload.raw) / 2**20:.1f} MB. Upload fewer of its rows "
                "or columns, or try again when others have left."
            )
        _held[upload.key] = upload
    return upload
