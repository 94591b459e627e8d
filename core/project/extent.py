"""The part of the plane on show."""

from typing import Annotated

import numpy as np
import pydantic
from pydantic import AfterValidator

from ..analysis import strip
from ..analysis.planes import Plane
from ..arrays import Floats
from ..data.dataset import Dataset
from ..limits import MAX_COORDINATE
from ..validation import Finite

# Between the stage's on a phone and on a laptop. Saved zooms and lessons' areas depend on it.
ASPECT = 1.25

Coordinate = Annotated[Finite, pydantic.Field(ge=-100 * MAX_COORDINATE, le=100 * MAX_COORDINATE)]
Box = tuple[float, float, float, float]  # left, right, bottom, top


def _ordered(box: Box) -> Box:
    if not (box[0] < box[1] and box[2] < box[3]):
        raise ValueError("it should be left, right, bottom, top, each pair rising")
    return box


_Fraction = Annotated[Finite, pydantic.Field(ge=-50, le=50)]
Extent = Annotated[tuple[Coordinate, Coordinate, Coordinate, Coordinate], AfterValidator(_ordered)]
Zoom = Annotated[tuple[_Fraction, _Fraction, _Fraction, _Fraction], AfterValidator(_ordered)]


def fitted_extent(points: Floats) -> Box:
    """A box around the points. Axes of like range get one scale on a stage of `ASPECT`."""
    if not len(points):
        return (-6.0, 6.0, -4.8, 4.8)
    low, high = points.min(axis=0), points.max(axis=0)
    centre, size = (low + high) / 2, np.maximum(np.abs(low), np.abs(high))
    flat = high - low <= 1e-14 * size
    half = np.where(flat, np.where(size > 0, size / 2, 1), 0.56 * (high - low))
    if 0.6 * half[1] < half[0] < 2 * half[1]:
        half = np.maximum(half, [half[1] * ASPECT, half[0] / ASPECT])
    # Rounded to a thousandth of the range, since links carry the extent.
    digits = (3 - np.floor(np.log10(half))).astype(int).tolist()
    left, right, bottom, top = (
        round(float(centre[axis] + side * half[axis]), digits[axis])
        for axis in (0, 1)
        for side in (-1, 1)
    )
    return left, right, bottom, top


def extent_in_plane(data: Dataset, plane: Plane, places: Floats, new_places: Floats | None) -> Box:
    """Around the data. The band for unknown categories is left out unless some row lies in it."""
    sides = list(fitted_extent(places))
    for axis, bands in enumerate(plane.bands):
        if bands:
            along = (
                places[:, axis] if new_places is None else [*places.T[axis], *new_places.T[axis]]
            )
            sides[2 * axis : 2 * axis + 2] = -0.5, float(np.max(along, initial=0)) + 0.5
        elif plane.is_strip or any(plane.bands):  # The axes have no scale in common.
            sides[2 * axis : 2 * axis + 2] = fitted_extent(places[:, [axis, axis]])[2:]
    if plane.is_strip:
        lowest = strip.heights(data).min(initial=0)
        sides[2:] = float(lowest) - 0.7 * strip.row_height(data.n_classes), 1.08
    left, right, bottom, top = sides
    return left, right, bottom, top


def zoomed(extent: Box, zoom: Box) -> Box:
    left, right, bottom, top = extent
    x0, x1 = (left + part * (right - left) for part in zoom[:2])
    y0, y1 = (bottom + part * (top - bottom) for part in zoom[2:])
    return x0, x1, y0, y1


def grid(box: Box, columns: int, rows: int) -> Floats:
    """(rows * columns, 2) places from edge to edge, top row first."""
    x, y = np.meshgrid(np.linspace(box[0], box[1], columns), np.linspace(box[3], box[2], rows))
    return np.column_stack([x.ravel(), y.ravel()])
