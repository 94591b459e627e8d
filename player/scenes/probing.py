"""How the model decides the place or the point that the user has picked."""

from collections.abc import Sequence
from typing import NamedTuple

from core import Run
from core.analysis.probe import probe
from core.arrays import Floats

from . import many_columns
from .packing import Json


class Probed(NamedTuple):
    point: Floats  # With a value for each of the data's columns.
    place: Sequence[float]  # Where it is seen on the stage.
    row_name: str = ""  # If it is a row of a table with many columns, the words that introduce it.


def decision(run: Run, probed: Probed) -> Json:
    found = probe(run, probed.point)
    columns = [{"name": name, "values": values} for name, values in found.columns.items()]
    shares = found.shares and dict(zip(("name", "values", "total"), found.shares, strict=True))
    return {**vars(found), "place": probed.place, "columns": columns, "shares": shares}


def decision_and_row(run: Run, probed: Probed) -> Json:
    """For a row, also what each of its columns did to the winner's score."""
    if not probed.row_name:
        return decision(run, probed)
    return decision(run, probed) | {"row": many_columns.row(run, probed.point, probed.row_name)}
