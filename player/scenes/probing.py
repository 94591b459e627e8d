"""How the model decides the place or the point that the user has picked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core import Run
from core.analysis.planes import Plane
from core.analysis.probe import probe, score_name
from core.analysis.score_sum import score_sum
from core.analysis.sought import sought_name
from core.arrays import Floats, Ints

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
    subject = probed.subject
    where = _where(subject, probed.place) if isinstance(subject, Plane) else ""
    found = probe(run, _encoded(run, probed))
    columns = [{"name": name, "values": values} for name, values in found.columns.items()]
    shares = found.shares and dict(zip(("name", "values", "total"), found.shares, strict=True))
    return vars(found) | {
        "place": probed.place,
        "where": where,
        "columns": columns,
        "shares": shares,
    }


def explained(run: Run, probed: Probed) -> Json:
    """Also the sum that makes the score, and for a row, what each of its columns did to that."""
    found = decision(run, probed)
    found["sum"] = _sum(run, _encoded(run, probed)[0], found["winner"])
    if probed.row_name and not isinstance(probed.subject, Plane):
        found["row"] = many_columns.row(run, probed.subject, probed.row_name)
    return found


def _encoded(run: Run, probed: Probed) -> Floats:
    """(1, terms)"""
    subject, encoding = probed.subject, run.problem.encoding
    if isinstance(subject, Plane):
        return subject.lift([probed.place], encoding)
    return encoding(subject[None])


def _sum(run: Run, numbers: Floats, winners: Ints) -> Json:
    found = score_sum(run.problem, run.weights, numbers, winners)
    names = (sought_name(run.data),) if run.problem.has_one_boundary else found.formulas
    return {
        "titles": [f"{score_name(run.problem).lower()} of {name}" for name in names],
        "terms": found.terms if found.own_units else list(map(pretty_term, found.terms)),
        "formula": found.formula.astype(np.int32),
        "written": found.written.astype(np.int32),
        **{name: getattr(found, name) for name in _SUM_NUMBERS},
    }


def _where(plane: Plane, place: Sequence[float]) -> str:
    """A place in words, or nothing where its two coordinates say it well enough."""
    if not (plane.is_strip or any(plane.bands)):
        return ""
    parts = []
    for name, bands, value, _ in zip(plane.names, plane.bands, place, plane.columns, strict=False):
        band = int(np.clip(np.rint(value), 0, len(bands) - 1))
        parts.append(f"{name} is {bands[band]}" if bands else f"{name} = {value:.6g}")
    return f"Where {' and '.join(parts)},"
