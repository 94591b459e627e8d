"""How the model decides the place or the point that the user has picked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core import Run
from core.analysis.planes import Plane
from core.analysis.probe import probe, score_name
from core.analysis.score_sum import ScoreSum
from core.arrays import Floats

from ..notation import pretty_term
from . import many_columns
from .packing import Json

_SUM_NUMBERS = "values", "digits", "bias", "weights", "rest", "score"


class Probed(NamedTuple):
    """A place in a plane, or a row of a table."""

    subject: Plane | Floats  # The plane, or the row's cells.
    place: Sequence[float]  # Where it is seen on the stage.
    row_name: str = ""  # If it is a row, the words that introduce it.


def decision(run: Run, probed: Probed) -> Json:
    subject, encoding = probed.subject, run.problem.encoding
    if isinstance(subject, Plane):
        numbers, where = subject.lift([probed.place], encoding), _where(subject, probed.place)
    else:
        numbers, where = encoding(subject[None]), ""
    found = probe(run, numbers)
    columns = [{"name": name, "values": values} for name, values in found.columns.items()]
    shares = found.shares and dict(zip(("name", "values", "total"), found.shares, strict=True))
    return vars(found) | {
        "place": probed.place,
        "where": where,
        "columns": columns,
        "shares": shares,
        "sum": _sum(run, found.sum),
    }


def _sum(run: Run, found: ScoreSum) -> Json:
    names = run.data.class_names[1:] if run.problem.has_one_boundary else found.formulas
    return {
        "titles": [f"{score_name(run.problem).lower()} of {name}" for name in names],
        "terms": found.terms if found.own_units else list(map(pretty_term, found.terms)),
        "formula": found.formula.astype(np.int32),
        "written": found.written.astype(np.int32),
        **{name: getattr(found, name) for name in _SUM_NUMBERS},
    }


def decision_and_row(run: Run, probed: Probed) -> Json:
    """For a row, also what each of its columns did to the winner's score."""
    if isinstance(probed.subject, Plane) or not probed.row_name:
        return decision(run, probed)
    return decision(run, probed) | {"row": many_columns.row(run, probed.subject, probed.row_name)}


def _where(plane: Plane, place: Sequence[float]) -> str:
    """A place in words, or nothing where its two coordinates say it well enough."""
    if not (plane.is_strip or any(plane.bands)):
        return ""
    parts = []
    for name, bands, value, _ in zip(plane.names, plane.bands, place, plane.columns, strict=False):
        band = int(np.clip(np.rint(value), 0, len(bands) - 1))
        parts.append(f"{name} is {bands[band]}" if bands else f"{name} = {value:.6g}")
    return f"Where {' and '.join(parts)},"
