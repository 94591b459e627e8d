"""Array types, and small array operations that several modules share."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]


def as_points(points: ArrayLike, columns: int | None = 2, gaps: bool = False) -> Floats:
    """A fresh (n, columns) array of finite floats, and of NaN too if `gaps` are allowed.

    None allows any number of columns.
    """
    try:
        array = np.array(points, dtype=np.float64, ndmin=2)
    except (TypeError, ValueError, OverflowError) as error:
        if columns == 2:
            raise InputError("Points must be pairs of numbers, one (x, y) pair a row.") from error
        raise InputError("Points must be rows of numbers, all of one length.") from error
    if array.size == 0:
        return np.empty((0, columns or array.shape[-1] or 2))
    if array.ndim != 2 or array.shape[1] != (columns or array.shape[1]):
        wanted = f"(n, {columns or 'columns'})"
        raise InputError(f"Points must have the shape {wanted}, not {array.shape}.")
    if gaps and np.isinf(array).any():
        raise InputError("Some coordinates are infinite. Remove those points.")
    if not gaps and not np.isfinite(array).all():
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
