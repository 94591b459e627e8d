"""What the shared cache needs to know of a result: its size, and that nobody can change it."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

_SMALL = 100  # Bytes, for a value that does not say what it costs.


def size(result: Any) -> int:
    """Roughly the bytes that keeping it costs. An array, or any class, tells with `nbytes`."""
    if isinstance(result, bytes | str):
        return len(result)
    if hasattr(type(result), "nbytes"):
        return int(result.nbytes)
    return _SMALL + sum(map(size, _parts(result)))


def freeze(result: Any) -> None:
    """Make its arrays read-only, so that a page which writes to one fails, and harms no visitor."""
    if isinstance(result, np.ndarray):
        result.flags.writeable = False
    for part in _parts(result):
        freeze(part)


def _parts(result: Any) -> Iterable[Any]:
    if is_dataclass(result) and not isinstance(result, type):
        return [getattr(result, field.name) for field in fields(result)]
    return result if isinstance(result, tuple | list) else ()
