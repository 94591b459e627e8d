"""The curves over the strip on which data of one column is seen."""

import numpy as np

from core import Run
from core.analysis import strip
from core.analysis.planes import Plane
from core.project.extent import Box

from .packing import Json, single

NODES = 161  # Along a column of numbers.


def curves(run: Run, plane: Plane, box: Box) -> Json:
    """For a column of categories there is a value for each band."""
    if bands := plane.bands[0]:
        along = np.arange(len(bands), dtype=float)
        among_data = along < max(len(bands) - 1, 1)
    else:
        along, values = np.linspace(box[0], box[1], NODES), run.problem.numbers()
        among_data = (along >= values.min()) & (along <= values.max())
    numbers = plane.lift(np.column_stack([along, np.zeros(len(along))]), run.problem.encoding)
    found = strip.curves(run, numbers, among_data if among_data.any() else ~among_data)
    return {**vars(found), "along": along, "values": single(found.values)}


def bytes_a_step(run: Run) -> int:
    return 16 + 4 * NODES * strip.curve_count(run.problem)
