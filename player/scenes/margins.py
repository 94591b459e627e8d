"""The margins of the hinge losses. web/stage/layers/margins.js paints them."""

import numpy as np

from core import Run
from core.analysis.margins import has_margins, margins
from core.analysis.planes import Plane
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
    is_linear, own_units = problem.features.is_linear, has_own_distances(run, given.box)
    unit = "" if own_units else " in standard units" if is_linear else " among the features"

    def support(classifier: int | None) -> Json:
        found = margins(run, given.steps, given.rows, own_units, classifier, given.progress)
        each = zip(found.narrowest.tolist(), found.widest.tolist(), found.counts, strict=True)
        return {
            "rings": np.packbits(found.support, axis=1, bitorder="little"),
            "words": [
                _words(low, high, unit, _vectors(run, int(count))) for low, high, count in each
            ],
        }

    # The regions' scores may be rescaled or shifted for deciding, and margins need the raw ones.
    raw = paint(run, given.plane, given.box, run.weights[given.steps]).sent()
    numbers = {"scores": {name: raw[name] for name in ("weights", "gain", "unit")}, **support(None)}
    if (alone := given.alone) is not None:
        numbers["alone"] = {"classifier": alone, **support(alone)}
    return numbers


def _words(narrowest: float, widest: float, unit: str, vectors: str) -> str:
    """
    >>> _words(0.3535534, 0.3535534, "", "4 support vectors")
    'Margin 0.35355 each side · 4 support vectors'
    >>> _words(0.3535534, 1.5, " among the features", "1 support vector")
    'Margins 0.354 to 1.5 each side among the features · 1 support vector'
    """
    if np.isnan(narrowest):
        return vectors
    if f"{narrowest:.3g}" == f"{widest:.3g}":
        return f"Margin {narrowest:.5g} each side{unit} · {vectors}"
    return f"Margins {narrowest:.3g} to {widest:.3g} each side{unit} · {vectors}"


def _vectors(run: Run, count: int) -> str:
    if count or run.settings.l2:
        return counted(count, "support vector")
    return "no support vectors, as λ is 0"  # Descent stops at any margin that is empty.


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
