"""Where a lattice's nodes lie."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.arrays import Bools, Floats
from core.project.extent import Box
from core.project.scale import reach


@dataclass(frozen=True)
class Nodes:
    across: Floats  # From left to right.
    down: Floats  # From top to bottom.
    outer: int = 0  # How many at each end lie outside the box that they were made for.

    @classmethod
    def over(cls, box: Box, size: int, outer: int = 0) -> Self:
        """`size` along each side of the box, and `outer` more at each end, ever further apart.

        Those are for a stage with one scale, which shows more than the box.
        """
        far = reach(box)
        across = _along(box[0], box[1], far[1] - box[1], size, outer)
        return cls(across, _along(box[2], box[3], far[3] - box[3], size, outer)[::-1], outer)

    @property
    def places(self) -> Floats:
        """(nodes, 2), top row first."""
        x, y = np.meshgrid(self.across, self.down)
        return np.column_stack([x.ravel(), y.ravel()])

    @property
    def inside(self) -> Bools:
        """For each place, whether it is in the box."""
        within = np.ones(len(self.across) - 2 * self.outer, dtype=bool)
        along = np.pad(within, self.outer)
        return np.outer(along, along).ravel()


def _along(low: float, high: float, beyond: float, size: int, outer: int) -> Floats:
    gap, index = (high - low) / (size - 1), np.arange(1, outer + 1)
    shortfall = max(beyond - outer * gap, 0)
    offsets = index * gap + shortfall * (index / max(outer, 1)) ** 3
    return np.concatenate([low - offsets[::-1], np.linspace(low, high, size), high + offsets])
