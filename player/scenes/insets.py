"""The insets: the views under the loss curve. docs/extending.md says how to add one."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import count
from typing import Literal

import numpy as np

from core import Run
from core.analysis import metrics
from core.analysis.tally import tally
from core.arrays import Bools, Ints
from core.learning.trees import Tree
from core.progress import Progress, no_progress

from . import charts, many_columns, result, weights
from .packing import Json
from .probing import Probed, explained


@dataclass(frozen=True)
class InsetInput:
    """What an inset's numbers are worked out from."""

    run: Run  # With only the steps that the scene has.
    rows: Ints  # Those of the data that are drawn on the stage.
    predictions: Ints  # (steps, rows)
    probed: Probed | None
    progress: Progress = no_progress


@dataclass(frozen=True, eq=False)
class Inset:
    label: str  # On its tab.
    drawing: str  # "chart" for curves, or else the name of a file in web/insets/drawings/.
    # None if it has nothing to show. `thinning` measures how many bytes each step takes.
    numbers: Callable[[InsetInput], Json | None]
    _: KW_ONLY
    applies: Callable[[Run], bool] | None = None  # None is always.
    # Its tab, if that is not named as it is. Of those that share one, the first that applies shows.
    tab: str = ""
    under: str = ""  # If it has no button of its own: the tab in which a tick box opens it.
    glides: bool = False  # Whether it also has rows for places between the steps: see `tally`.
    picks: Literal["classifier", "probe"] | None = None  # What a control above it chooses.


def by_tab(run: Run | None) -> dict[str, Inset | None]:
    """Every tab, in order, with the inset that it has for this run, or None if none applies."""
    tabs: dict[str, Inset | None] = {}
    for name, inset in INSETS.items():
        applies = inset.applies is None or (run is not None and inset.applies(run))
        tab = inset.tab or name
        if tabs.get(tab) is None:
            tabs[tab] = inset if applies else None
    return tabs


def to_send(tabs: dict[str, Inset | None], open_tab: str | None) -> list[Inset]:
    """Those whose numbers go in a scene: all of them if `open_tab` is None, as for an export.

    The first always goes, because the browser falls back on it when the open one does not apply.
    """
    wanted = tabs if open_tab is None else (next(iter(tabs)), open_tab)
    return [inset for tab, inset in tabs.items() if inset and tab in wanted]


def listed(
    tabs: dict[str, Inset | None], sent: Collection[Inset], given: InsetInput | None
) -> Json:
    """The scene's list of insets, from which the browser makes its tabs."""

    def described(inset: Inset) -> Json:
        about: Json = {"label": inset.label, "drawing": inset.drawing, "picks": inset.picks}
        if inset.under:
            about["under"] = inset.under
        if given and inset in sent:
            about["numbers"] = inset.numbers(given)
        return about

    return {tab: inset and described(inset) for tab, inset in tabs.items()}


def _probe(given: InsetInput) -> Json | None:
    return {"probe": explained(given.run, given.probed)} if given.probed else None


def _hierarchy(given: InsetInput) -> Json:
    problem = given.run.problem
    tree = _questions(problem.tree or 0, count(), problem.contenders)
    return {"tree": tree, "probe": None} | (_probe(given) or {})


def _questions(tree: Tree, columns: Iterator[int], contenders: Bools) -> Json | int | None:
    """The questions that are asked: one with no contender on one of its sides is passed over."""
    if isinstance(tree, int):
        return tree if contenders[tree] else None
    column = next(columns)
    one, other = (_questions(side, columns, contenders) for side in tree)
    if one is None or other is None:
        return other if one is None else one
    return {"column": column, "sides": [one, other]}


def _confusion(given: InsetInput) -> Json:
    run, matrices = given.run, []
    sides = {"Training": run.problem.training_rows, "Validation": run.problem.validation_rows}
    for name, rows in sides.items():
        if len(rows):
            counts = tally(run, rows, given.progress)
            numbers = {
                "positions": counts.positions,
                "counts": counts.confusion.astype(np.uint32),
                "accuracy": metrics.recall(counts.confusion).astype(np.float32),
            }
            matrices.append({"name": name, **numbers})
    return {"matrices": matrices}


INSETS = {
    "accuracy": Inset(
        "Result",
        "result",
        lambda given: result.numbers(given.run, given.rows, given.progress),
        glides=True,
    ),
    "classifiers": Inset(
        "Classifiers",
        "chart",
        lambda given: charts.classifier_losses(given.run),
        applies=lambda run: run.problem.strategy.binary and not run.problem.has_one_boundary,
        picks="classifier",
    ),
    "tree": Inset(
        "Tree",
        "tree",
        _hierarchy,
        applies=lambda run: run.problem.tree is not None and not run.problem.has_one_boundary,
        tab="probe",
        picks="probe",
    ),
    "probe": Inset("Probe", "probe", _probe, picks="probe"),
    "confusion": Inset("Confusion", "confusion", _confusion, glides=True),
    "images": Inset(
        "Weights",
        "images",
        lambda given: many_columns.images(given.run, given.rows, given.predictions),
        applies=lambda run: many_columns.has_images(run),
        tab="weights",
    ),
    "importance": Inset(
        "Weights",
        "importance",
        lambda given: many_columns.ranked_weights(given.run),
        applies=lambda run: run.data.is_wide or run.data.has_categories,
        tab="weights",
        picks="classifier",
    ),
    "weights": Inset(
        "Weights", "weights", lambda given: weights.as_trained(given.run), picks="classifier"
    ),
    "own_units": Inset(
        "Own units",
        "own-units",
        lambda given: weights.in_own_units(given.run),
        under="weights",
        picks="classifier",
    ),
}
