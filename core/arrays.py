"""Array types, and small array operations that several modules share."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]


def as_points(points: ArrayLike) -> Floats:
    """A fresh (n, 2) array of finite floats."""
    try:
        array = np.array(points, dtype=np.float64, ndmin=2)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("Points must be pairs of numbers, one (x, y) pair a row.") from error
    if array.size == 0:
        return np.empty((0, 2))
    if array.ndim != 2 or array.shape[1] != 2:
        raise InputError(f"Points must have the shape (n, 2), not {array.shape}.")
    if not np.isfinite(array).all():
        raise InputError("Some coordinates are missing or infinite. Remove those points.")
    return array


def first_largest(values: NDArray[np.floating]) -> NDArray[np.uint8]:
    """`values.argmax(axis=-2)` for under 256 rows, several times faster on wide arrays.

    >>> first_largest(np.array([[1.0, 5.0], [2.0, 5.0]])).tolist()
    [1, 0]
    """
    rows = values.shape[-2]
    is_largest = values == values.max(axis=-2, keepdims=True)
    countdown = np.arange(rows - 1, -1, -1, dtype=np.uint8)[:, None]
    return rows - 1 - (is_largest.view(np.uint8) * countdown).max(axis=-2)
