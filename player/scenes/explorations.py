"""The explorations, and the numbers behind each. docs/extending.md says how to add one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core import Dataset, Run
from core.analysis import by_hand, convexity, lift, surfaces
from core.analysis.boundaries import boundaries
from core.analysis.suitability import Offer
from core.arrays import Ints
from core.learning.features import basis_terms
from core.learning.problem import Problem
from core.phrases import listed, quoted
from core.progress import Progress
from core.project.extent import Box, grid
from core.project.options import View

from ..notation import pretty_term
from . import start_here
from .packing import Json

SHEET = 41  # Nodes along each side of the lifted stage.


@dataclass(frozen=True)
class Exploration:
    """Its JavaScript is the file of its name in web/views/explorations/."""

    label: str
    help: str
    # From the run, the view, the part of the plane on show and the rows of the points drawn.
    numbers: Callable[[Run, View, Box, Ints, Progress], Json]
    # At most, for each step of a run with so many classifiers and features. A test checks it.
    bytes_a_step: Callable[[int, int], int]
    # If the model does not suit it: why, and the nearest model that does.
    unsuited: Callable[[Problem], Offer | None] = lambda _: None
    shows_anyway: bool = False  # Even for a model that does not suit it.
    choices: tuple[str, ...] = ()  # The fields of the view that its numbers depend on.


def menu() -> list[tuple[str, str, str]]:
    return [(name, each.label, each.help) for name, each in EXPLORATIONS.items()]


def named(name: str) -> Exploration | None:
    """One of the menu's, or a chapter of Start here."""
    if not (numbers := start_here.NUMBERS.get(name)):
        return EXPLORATIONS.get(name)
    return Exploration(
        "Start here",
        "",
        lambda run, view, *_: numbers(run, view),
        lambda classifiers, features: 8 * classifiers * features + 24,
        start_here.unsuited,
        choices=("hand", "point"),
    )


def exploration(run: Run, view: View, box: Box, rows: Ints, progress: Progress) -> Json:
    chosen = named(view.explore) or EXPLORATIONS[view.explore]
    if not run.data.is_plain_pair:
        return {"name": view.explore, "offer": _needs_a_plain_pair(run.data), "numbers": None}
    offer = chosen.unsuited(run.problem)
    shows = chosen.shows_anyway or not offer
    numbers = chosen.numbers(run, view, box, rows, progress) if shows else None
    sent = offer and _offer(offer.reason, offer.button, changing(offer.changes))
    return {"name": view.explore, "offer": sent, "numbers": numbers}


def _needs_a_plain_pair(data: Dataset) -> Json:
    """There is a button only if two of the data's columns will do."""
    action = {"kind": "columns", "columns": "two"}
    if data.is_wide and data.categories.count(None) >= 2:
        numbers = " of numbers" if data.has_categories else ""
        reason = f"This view needs two columns{numbers}, and the data has {data.n_features:,}."
        return _offer(reason, "Use two columns", action)
    if data.n_features == 1:
        lack = "the data has only one column"
    elif data.has_categories:
        names = [
            quoted(name)
            for name, values in zip(data.axis_names, data.categories, strict=True)
            if values is not None
        ]
        lack = f"{listed(names)} {'holds' if len(names) == 1 else 'hold'} categories"
    else:
        lack = "these have gaps"
    return _offer(f"This view needs two full columns of numbers, and {lack}.", "", action)


def _offer(reason: str, button: str, action: Json) -> Json:
    return {"reason": reason, "button": button, "action": action}


def changing(settings: Json) -> Json:
    """The action of a button that changes some settings."""
    return {"kind": "settings", "values": settings}


def needed(view: View) -> Json:
    """Only the choices that the numbers depend on. The browser follows the rest by itself."""
    choices = chosen.choices if (chosen := named(view.explore)) else ()
    return {name: getattr(view, name) for name in ("explore", *choices)}


def _boundaries(run: Run) -> list[Json]:
    return [vars(boundary) for boundary in boundaries(run.problem)]


def _measures(run: Run) -> Json:
    return {"loss": run.loss, "accuracy": run.accuracy, "validation": run.validation_accuracy}


def _beat(run: Run, view: View, box: Box, rows: Ints, _: Progress) -> Json:
    problem, hand = run.problem, None
    if view.hand and (tried := by_hand.attempt(run, view.hand, view.scale)):
        weights = np.array(view.hand)
        hand = {
            "weights": view.hand,
            "factors": by_hand.deciding_factors(problem, weights),
            "predictions": problem.predict(weights, run.data.points[rows]),
            "scales": tried.scales,
            "verdicts": tried.verdicts,
            **_measures(tried.measured),
        }
    return {
        "boundaries": _boundaries(run),
        "corners": problem.features(grid(box, 2, 2)).T,
        "weights": run.weights,
        "factors": by_hand.deciding_factors(problem, run.weights),
        "height": surfaces.height_name(problem),
        "scales": by_hand.SCALES,
        "machine": _measures(run),
        "hand": hand,
    }


def _surfaces(run: Run, _view: View, box: Box, _rows: Ints, progress: Progress) -> Json:
    return {
        "height": surfaces.height_name(run.problem),
        "range": surfaces.height_range(run, grid(box, 2, 2), progress),
        "classes": np.flatnonzero(run.problem.contenders).tolist(),
    }


def _lift(run: Run, view: View, box: Box, rows: Ints, _: Progress) -> Json:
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


def _convexity(run: Run, view: View, _box: Box, _rows: Ints, progress: Progress) -> Json:
    segment = view.segment or convexity.example_segment(run)
    found = convexity.routes(run, segment, progress)
    return {
        "segment": segment,
        "height": surfaces.height_name(run.problem),
        "sentences": found.sentences,
        "byStep": found.by_step.astype(np.int32),
        "guarantee": "" if _no_guarantee(run.problem) else convexity.guarantee(run.problem),
    }


def _no_guarantee(problem: Problem) -> Offer | None:
    return offer if isinstance(offer := convexity.guarantee(problem), Offer) else None


EXPLORATIONS = {
    "beat": Exploration(
        "Beat the machine",
        "Drag the boundaries yourself",
        _beat,
        lambda classifiers, features: 8 * classifiers * (features + 1) + 24,
        by_hand.unsuited,
        choices=("hand", "scale"),
    ),
    "surfaces": Exploration(
        "Score surfaces",
        "See each class's score as a height",
        _surfaces,
        lambda _classifiers, _features: 16,
        surfaces.unsuited,
    ),
    "lift": Exploration(
        "The lift",
        "See a curved boundary as a flat plane",
        _lift,
        lambda classifiers, _features: 32 * classifiers,
        lift.unsuited,
        choices=("lift",),
    ),
    "convexity": Exploration(
        "Convexity",
        "Follow the scores along a segment",
        _convexity,
        lambda _classifiers, _features: 4,
        _no_guarantee,
        shows_anyway=True,
        choices=("segment",),
    ),
}
