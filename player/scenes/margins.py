"""The margins of the hinge losses. web/stage/layers/margins.js paints them."""

import numpy as np

from core import Run
from core.analysis.margins import Margins, has_margins, margins
from core.analysis.planes import Plane
from core.analysis.settling import final_steps
from core.phrases import counted
from core.project.scale import has_own_distances

from .lattice import paint, painted_features
from .layer import Layer, LayerInput
from .packing import Json

_LONGEST_WORDS = 120


def _numbers(given: LayerInput) -> Json | None:
    run, problem = given.run, given.run.problem
    if not has_margins(problem.loss):
        return None
    own_units = has_own_distances(run, given.box)
    is_final = final_steps(run, given.steps).tolist()

    def found(classifier: int | None, own_side: bool = False) -> Margins:
        steps, rows = given.steps, given.rows
        return margins(run, steps, rows, own_units, classifier, given.progress, own_side)

    def support(shown: Margins) -> Json:
        words = margin_words(run, shown, own_units, is_final)
        return {"rings": np.packbits(shown.support, axis=1, bitorder="little"), "words": words}

    # The regions' scores may be rescaled or shifted for deciding, and margins need the raw ones.
    raw = paint(run, given.plane, given.box, run.weights[given.steps]).sent()
    scores = {name: raw[name] for name in ("weights", "gain", "unit")}
    numbers: Json = {"scores": scores, **support(found(None))}
    if problem.strategy.binary and not (problem.strategy.votes or problem.has_one_boundary):
        # Most points hold some class's line against the rest, so ringing them all says little.
        own = found(None, own_side=True)
        each = zip(numbers["words"], own.counts.tolist(), strict=True)
        numbers["words"] = [f"{words}, {count:,} ringed" for words, count in each]
        numbers |= {"rings": np.packbits(own.support, axis=1, bitorder="little"), "ownSides": True}
    if (alone := given.alone) is not None:
        numbers["alone"] = {"classifier": alone, **support(found(alone))}
    return numbers


def margin_words(run: Run, found: Margins, own_units: bool, is_final: list[bool]) -> list[str]:
    """For each step, the margin's width and the count of support vectors."""
    is_linear = run.problem.features.is_linear
    unit = "each side" if own_units else "in standard units" if is_linear else "among the features"
    each = found.narrowest.tolist(), found.widest.tolist(), found.counts.tolist(), is_final
    return [_words(*step, unit) for step in zip(*each, strict=True)]


def _words(narrowest: float, widest: float, count: int, is_final: bool, unit: str) -> str:
    """
    >>> _words(0.3535534, 0.3535534, 4, True, "each side")
    'Margin 0.35355 each side · 4 support vectors'
    >>> _words(0.3535534, 1.5, 1, False, "among the features")
    'So far: margins 0.354 to 1.5 among the features · 1 support vector'
    """
    if np.isnan(narrowest):
        width = "no margin"
    elif f"{narrowest:.3g}" == f"{widest:.3g}":
        width = f"margin {narrowest:.{5 if is_final else 3}g} {unit}"
    else:
        width = f"margins {narrowest:.3g} to {widest:.3g} {unit}"
    words = f"{width} · {counted(count, 'support vector')}"
    return words.capitalize() if is_final else f"So far: {words}"


def _bytes_a_step(run: Run, plane: Plane, drawn: int) -> int:
    if not has_margins(run.problem.loss):
        return 0
    support = (drawn // 8 + 1 + _LONGEST_WORDS) * (2 if run.problem.strategy.binary else 1)
    return 4 * run.problem.shape[0] * painted_features(run, plane) + 16 + support


LAYER = Layer(
    "Margins and support vectors",
    suits=lambda runs: any(has_margins(run.problem.loss) for run in runs),
    numbers=_numbers,
    bytes_a_step=_bytes_a_step,
    choices=("classifier",),
    starts_on=True,
)
