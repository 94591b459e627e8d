"""A scene as bytes: a JSON header, then its arrays as they lie in memory, all deflated."""

import json
import zlib
from typing import Any

import numpy as np

Json = dict[str, Any]


def pack(scene: Json) -> bytes:
    """player/web/unpack.js reads this. Everything starts on a multiple of 8 bytes."""
    body = bytearray()

    def store(array: np.ndarray) -> Json:
        at = len(body)
        body.extend(array.tobytes() + bytes(-array.nbytes % 8))
        return {"dtype": array.dtype.name, "at": at, "length": array.size}

    header = json.dumps(scene, default=store, separators=(",", ":")).encode()
    header += b" " * (-len(header) % 8)
    return zlib.compress(len(header).to_bytes(8, "little") + header + body, 1)


def single(values: np.ndarray) -> np.ndarray:
    """In 32 bits, which a run that blew up would overflow."""
    return np.nan_to_num(values).clip(-1e30, 1e30).astype(np.float32)


def packed_size(part: Json | None) -> int:
    """The bytes that part of a scene takes, without padding and before it is deflated."""
    arrays: list[np.ndarray] = []
    header = json.dumps(part, default=arrays.append, separators=(",", ":"))
    return len(header) + sum(array.nbytes for array in arrays)
