"""The exact answer: a second boundary, dashed. web/stage/layers/exact.js paints it."""

import numpy as np

from core import Run
from core.analysis.exact import exact_answer
from core.analysis.margins import has_margins, margins
from core.analysis.planes import FAITHFUL, agreement
from core.learning.densities import DENSITY_MODELS
from core.phrases import figure
from core.project.scale import has_own_distances

from .lattice import paint
from .layer import Layer, LayerInput
from .margins import margin_words
from .packing import Json

ANSWERS = {"minimum": "The minimum of this loss"}
ANSWERS |= {name: model.label for name, model in DENSITY_MODELS.items()}


def _numbers(given: LayerInput) -> Json:
    name = given.view.exact
    found = exact_answer(given.run, name, given.progress)
    label = "Minimum" if name == "minimum" else ANSWERS[name]
    always: Json = {"answers": ANSWERS, "name": label, "note": found.note}
    if found.run is None:
        missing = "No minimum is drawn" if name == "minimum" else f"{label} is not drawn"
        return always | {"words": missing, "ellipses": []}
    run, problem = found.run, found.run.problem
    model = paint(run, given.plane, given.box).sent()
    if name == "minimum":  # It has the run's own lattice and strategy.
        model = {part: model[part] for part in ("weights", "gain", "unit")}
    else:
        model |= {
            "code": problem.code.astype(np.int8),
            "deciding": problem.deciding_code.astype(np.int8),
            "contenders": np.flatnonzero(problem.contenders).astype(np.uint8),
            "classifiers": problem.classifier_names,
            "votes": False,
            "binary": False,
        }
    # With many columns the dashes are a slice through the model, as the regions are.
    share = float(agreement(run, given.plane, rows=given.rows)[0])
    if share < FAITHFUL:
        always["note"] = (
            f"{found.note} The dashes are faded, since this plane cannot show that model well: "
            f"they agree with it on only {share:.0%} of the points."
        ).strip()
    ellipses = found.ellipses(given.plane).items()
    return always | {
        "words": _words(label, run, given),
        "model": model,
        "faded": share < FAITHFUL,
        "ellipses": [{"label": k, "outline": outline} for k, outline in ellipses],
    }


def _words(label: str, run: Run, given: LayerInput) -> str:
    parts = []
    if given.view.exact == "minimum":
        parts.append(f"loss {figure(run.loss[0])}")
        if has_margins(run.problem.loss):
            own_units = has_own_distances(given.run, given.box)
            found = margins(run, np.array([0]), given.rows, own_units)
            parts.append(margin_words(run, found, own_units, [True])[0].lower())
    parts.append(f"training {run.accuracy[0]:.1%}")
    words = f"{label}, dashed: {' · '.join(parts)}"
    if run.validation_accuracy is not None:
        words += f", held out {run.validation_accuracy[0]:.1%}"
    return words


LAYER = Layer(
    "The exact answer (the minimum, LDA, QDA or naive Bayes)",
    numbers=_numbers,
    choices=("exact",),
    slow=True,
)
