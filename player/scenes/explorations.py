"""The numbers behind the open exploration. web/views/types.js describes each part."""

from collections.abc import Hashable
from dataclasses import asdict

import numpy as np

from core import Run
from core.analysis import by_hand, convexity, lift, surfaces
from core.analysis.boundaries import boundaries
from core.analysis.suitability import Offer
from core.arrays import Ints
from core.learning.features import basis_terms
from core.progress import Progress
from core.project.exploration import Exploration
from core.project.extent import Box, grid

from ..notation import pretty_term
from .packing import Json

SHEET = 41  # Nodes along each side of the lifted stage.


def exploration(run: Run, view: Exploration, box: Box, rows: Ints, progress: Progress) -> Json:
    """`box` is the part of the plane on show, and `rows` are the points that are drawn."""
    problem, numbers = run.problem, {}
    offer: Offer | None = None
    match view.explore:
        case "beat" if not (offer := by_hand.unsuited(problem)):
            numbers = _beat(run, view, box, rows)
        case "surfaces" if not (offer := surfaces.unsuited(problem)):
            numbers = _surfaces(run, box, progress)
        case "lift" if not (offer := lift.unsuited(problem)):
            numbers = _lift(run, view, box, rows)
        case "convexity":
            guarantee = convexity.guarantee(problem)
            offer = guarantee if isinstance(guarantee, Offer) else None
            numbers = _convexity(run, view, progress) | {"guarantee": "" if offer else guarantee}
    return {"name": view.explore, "offer": offer and asdict(offer), "numbers": numbers or None}


def needed(view: Exploration) -> tuple[Hashable, ...]:
    """Only the choices that the numbers depend on. The browser follows the rest by itself."""
    fields = {"beat": ("hand", "scale"), "lift": ("lift",), "convexity": ("segment",)}
    return view.explore, *(getattr(view, name) for name in fields.get(view.explore, ()))


def _boundaries(run: Run) -> list[Json]:
    return [vars(boundary) for boundary in boundaries(run.problem)]


def _figures(run: Run) -> Json:
    return {"loss": run.loss, "accuracy": run.accuracy, "validation": run.validation_accuracy}


def _beat(run: Run, view: Exploration, box: Box, rows: Ints) -> Json:
    problem, hand = run.problem, None
    if view.hand and (tried := by_hand.attempt(run, view.hand, view.scale)):
        weights = np.array(view.hand)
        hand = {
            "weights": view.hand,
            "factors": by_hand.deciding_factors(problem, weights),
            "predictions": problem.predict(weights, run.data.points[rows]),
            "scales": tried.scales,
            "verdicts": tried.verdicts,
            **_figures(tried.measured),
        }
    return {
        "boundaries": _boundaries(run),
        "corners": problem.features(grid(box, 2, 2)).T,
        "weights": run.weights,
        "factors": by_hand.deciding_factors(problem, run.weights),
        "height": surfaces.height_name(problem),
        "scales": by_hand.SCALES,
        "machine": _figures(run),
        "hand": hand,
    }


def _surfaces(run: Run, box: Box, progress: Progress) -> Json:
    return {
        "height": surfaces.height_name(run.problem),
        "range": surfaces.height_range(run, grid(box, 2, 2), progress),
        "classes": np.flatnonzero(run.problem.contenders).tolist(),
    }


def _lift(run: Run, view: Exploration, box: Box, rows: Ints) -> Json:
    lifted = lift.Lift(run, view.lift)
    return {
        "boundaries": _boundaries(run),
        "terms": lifted.terms,
        "choices": {name: pretty_term(name) for name in basis_terms(run.settings)},
        "points": lifted(run.data.points[rows]).astype(np.float32),
        "side": SHEET,
        "sheet": lifted(grid(box, SHEET, SHEET)),
        "planes": lifted.planes,
    }


def _convexity(run: Run, view: Exploration, progress: Progress) -> Json:
    segment = view.segment or convexity.telling_segment(run)
    found = convexity.routes(run, segment, progress)
    return {
        "segment": segment,
        "height": surfaces.height_name(run.problem),
        "sentences": found.sentences,
        "byStep": found.by_step.astype(np.int32),
    }
