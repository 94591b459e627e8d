"""The parts of a scene that are about a table's columns, where the stage cannot show them all."""

from weakref import WeakKeyDictionary

import numpy as np

from core import Dataset, Run
from core.analysis import importance
from core.analysis.formulas import formula_names
from core.analysis.planes import FAITHFUL, Choice, Plane, agreement, usable_choice
from core.arrays import Floats, Ints
from core.progress import Progress

from .packing import Json, single

_MISTAKES = 12  # So many mistaken pictures are on show at a time,
_MOST_PICTURES = 400  # out of so many.
_FULL = 127  # A pixel at its strongest.
_HAS_IMAGES: WeakKeyDictionary[Run, bool] = WeakKeyDictionary()


def projection(data: Dataset, choice: Choice, panels: int) -> Json:
    """What the stage says of itself, while it can be trusted and while it cannot."""
    count = f"{data.n_features:,} columns"
    if not isinstance(choice := usable_choice(data, choice), str):
        about = f"The rest of the {count} are held at their means."
        if any(values and j not in choice for j, values in enumerate(data.categories)):
            about = f"The rest of the {count} are held at their means, or their mix of categories."
    elif choice == "scores" and panels > 1:
        about = f"All panels show the {count} in the plane of the first one's scores."
    else:
        about = f"They show {count} in one plane. All numbers come from the full model."
    why = f"No plane holds all {count}, so regions fade, and points are coloured as predicted."
    return {"projection": {"about": about, "whyFaded": why}}


def trust(run: Run, plane: Plane, rows: Ints, progress: Progress) -> Json:
    """Judged by `rows`, the points on the stage."""
    shares = agreement(run, plane, progress, rows)
    return {"agreement": shares, "faded": (shares < FAITHFUL).astype(np.uint8)}


def row(run: Run, cells: Floats, title: str) -> Json:
    data = run.data
    return {
        "name": title,
        "terms": importance.push_names(run, cells),
        "pushes": single(importance.pushes(run, cells)),
        "picture": _pictures(run, cells[None]) if importance.image_side(data) else None,
    }


def ranked_weights(run: Run) -> Json:
    note = "A bar is the score's change for one standard deviation of the column."
    if run.data.has_categories:
        note += " A category counts as a column of 0s and 1s."
    return {
        "formulas": formula_names(run.problem),
        "terms": importance.term_names(run),
        "groups": importance.term_groups(run).astype(np.int32),
        "values": single(importance.standardised_weights(run)),
        "note": note,
    }


def has_images(run: Run) -> bool:
    """Whether the columns are pixels. It can take a pass over the data, so the answer is kept."""
    if run not in _HAS_IMAGES:
        _HAS_IMAGES[run] = importance.image_side(run.data) is not None
    return _HAS_IMAGES[run]


def images(run: Run, rows: Ints, predictions: Ints) -> Json:
    """`predictions` are for `rows`, the points on the stage."""
    weights = importance.weight_images(run)
    largest = np.abs(weights).max(axis=(2, 3), keepdims=True)
    mistaken = predictions != run.data.labels[rows]
    pictured, mistakes = _some_of(mistaken)
    curved = "" if run.problem.features.is_linear else " Squares and products are not shown."
    return {
        "formulas": formula_names(run.problem),
        "side": weights.shape[-1],
        "weights": np.rint(weights / np.where(largest > 0, largest, 1) * _FULL).astype(np.int8),
        "pictured": pictured.astype(np.int32),
        "pictures": _pictures(run, run.data.points[rows[pictured]]),
        "mistakes": mistakes.astype(np.int32),
        "mistakeCounts": mistaken.sum(axis=1).astype(np.int32),
        "note": f"Ink on blue raises the score, and ink on red lowers it.{curved}",
    }


def _some_of(mistaken: np.ndarray) -> tuple[Ints, Ints]:
    """Some points, and each step's mistakes among them. The most stubborn come first."""
    stubborn = np.argsort(-mistaken.sum(axis=0), kind="stable")[:_MOST_PICTURES]
    first = np.argsort(~mistaken[:, stubborn], axis=1, kind="stable")[:, :_MISTAKES]
    real = np.take_along_axis(mistaken[:, stubborn], first, axis=1)
    used = np.unique(first[real])
    return stubborn[used], np.where(real, np.searchsorted(used, first), -1)


def _pictures(run: Run, cells: Floats) -> np.ndarray:
    points, every = run.problem.encoding(cells), run.problem.numbers()
    low, high = every.min(), every.max()
    return np.rint((points.clip(low, high) - low) / ((high - low) or 1) * _FULL).astype(np.int8)
