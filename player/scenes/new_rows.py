"""Rows that the model classifies without having learned from them, as marks on the stage."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core import Dataset, Run
from core.analysis import layout
from core.analysis.planes import Plane
from core.analysis.wording import row_words
from core.arrays import Bools, Floats, Ints
from core.project.extent import Box

from .packing import Json

MOST_DRAWN = 500


@dataclass(frozen=True, eq=False)
class NewRows:
    points: Floats
    far: Bools
    lines: Ints
    total: int

    @classmethod
    def of(cls, points: Floats, far: Bools, lines: Ints) -> Self:
        """Spread evenly over the file, if they are too many."""
        rows = np.linspace(0, len(points) - 1, min(len(points), MOST_DRAWN)).astype(int)
        return cls(points[rows], far[rows], lines[rows], len(points))

    def at(self, place: tuple[float, float], data: Dataset, plane: Plane) -> int | None:
        """The one that is seen just there, if any."""
        drawn = layout.of_new_rows(self.points, plane, data.n_classes).drawn
        found = np.flatnonzero(np.isclose(drawn, place, 1e-9, 0).all(axis=1))
        return int(found[-1]) if len(found) else None

    def on_stage(self, run: Run, plane: Plane, extent: Box) -> Json:
        problem, data = run.problem, run.data
        places = layout.of_new_rows(self.points, plane, data.n_classes).drawn
        seen = int(((places >= extent[::2]) & (places <= extent[1::2])).all(axis=1).sum())
        some = f" ({seen:,} of {self.total:,} in view)" if seen < self.total else ""
        with np.errstate(over="ignore", invalid="ignore"):
            given = problem.classify(run.weights, problem.features(problem.encoding(self.points)))
        rows = {
            "points": places,
            "predictions": given.astype(np.uint8),
            "far": self.far.astype(np.uint8),
            "lines": self.lines.astype(np.int32),
            "cells": row_words(data, problem.encoding, self.points, plane.columns),
            "key": f"new rows{some}",
        }
        return {"newRows": rows}
