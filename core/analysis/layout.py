"""Where a dataset's rows are drawn on the stage."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from . import spreading, strip
from .planes import Plane, plane_for

_NO_CLASS = 0.5  # On a strip, the height of the rows whose class is not known.


@dataclass(frozen=True)
class Layout:
    places: Floats  # (rows, 2): where each row truly is.
    drawn: Floats  # The same, spread for the eye.


def of_data(data: Dataset, plane: Plane) -> Layout:
    places = plane.project(data.points)
    if not plane.is_strip:
        moves = spreading.offsets(places, data.labels, plane.banded, blended=not plane.columns)
        return Layout(places, places + moves)
    # Each class has a row of its own, so spreading only shows how many points share a value.
    places[:, 1] = strip.heights(data)[data.labels]
    crowded = plane.banded[0] or spreading.repeats(places[:, 0])
    return _spread(places, plane, crowded * strip.row_height(data.n_classes))


def of_new_rows(cells: Floats, plane: Plane, classes: int) -> Layout:
    places = plane.project(cells)
    if not plane.is_strip:
        return _spread(places, plane, plane.banded[1])
    places[:, 1] = _NO_CLASS
    return _spread(places, plane, strip.row_height(classes))


def _spread(places: Floats, plane: Plane, height: float) -> Layout:
    """Across a band of categories, and up and down within some height."""
    reach = spreading.REACH * np.array([plane.banded[0], height])
    return Layout(places, places + reach * spreading.scatter(len(places)))


def flattened(data: Dataset) -> Dataset:
    """The data as two columns of numbers, for a small picture that has no model."""
    if data.is_plain_pair:
        return data
    plane = plane_for(data, "components")
    drawn = of_data(data, plane).drawn
    return Dataset(drawn, data.labels, data.class_names, plane.names, data.styles)
