"""The parts of a scene that only data with more than two columns has."""

from weakref import WeakKeyDictionary

import numpy as np

from core import Dataset, Run
from core.analysis import importance
from core.analysis.planes import FAITHFUL, Choice, Plane, agreement, usable_choice
from core.arrays import Floats, Ints
from core.progress import Progress

from .packing import Json

_MISTAKES = 12  # So many mistaken pictures are on show at a time,
_MOST_PICTURES = 400  # out of so many.
_FULL = 127  # A pixel at its strongest.
_HAS_IMAGES: WeakKeyDictionary[Run, bool] = WeakKeyDictionary()


def projection(data: Dataset, choice: Choice, panels: int) -> Json:
    """What the stage says of itself, while it can be trusted and while it cannot."""
    count = f"{data.n_features:,} columns"
    if not isinstance(choice := usable_choice(data, choice), str):
        about = f"The rest of the {count} are held at their means."
    elif choice == "scores" and panels > 1:
        about = f"All panels show the {count} in the plane of the first one's scores."
    else:
        about = f"They show {count} in one plane. All numbers come from the full model."
    why = f"No plane holds all {count}, so regions fade, and points are coloured as predicted."
    return {"projection": {"about": about, "whyFaded": why}}


def trust(run: Run, plane: Plane, progress: Progress) -> Json:
    shares = agreement(run, plane, progress)
    return {"agreement": shares, "faded": (shares < FAITHFUL).astype(np.uint8)}


def row(run: Run, point: Floats, title: str) -> Json:
    data = run.data
    values = dict(zip(data.axis_names, point, strict=True))
    names = importance.term_names(run)
    return {
        "name": title,
        "terms": [f"{name} = {values[name]:.6g}" if name in values else name for name in names],
        "pushes": _single(importance.pushes(run, point)),
        "picture": _pictures(data, point) if importance.image_side(data) else None,
    }


def ranked_weights(run: Run) -> Json:
    values = _single(importance.standardised_weights(run))
    note = "A bar is the score's change for one standard deviation of the column."
    return {"terms": importance.term_names(run), "values": values, "note": note}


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
        "side": weights.shape[-1],
        "weights": np.rint(weights / np.where(largest > 0, largest, 1) * _FULL).astype(np.int8),
        "pictured": pictured.astype(np.int32),
        "pictures": _pictures(run.data, run.data.points[rows[pictured]]),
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


def _pictures(data: Dataset, points: Floats) -> np.ndarray:
    low, high = data.points.min(), data.points.max()
    return np.rint((points.clip(low, high) - low) / ((high - low) or 1) * _FULL).astype(np.int8)


def _single(values: Floats) -> np.ndarray:
    """In 32 bits, which a run that blew up would overflow."""
    return np.nan_to_num(values).clip(-1e30, 1e30).astype(np.float32)
