"""Another library's classifier as a scene: a score for each class on the lattice, weights of 1.

The scores are made from its predictions, since its own need not agree with those: an SVC votes,
and some classifiers have no scores at all. Where it has no answer they are NaN, which the player
leaves blank.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.analysis.answers import NO_ANSWER
from core.analysis.fitted import Fitted
from core.arrays import Bools, Floats, Ints
from core.progress import no_progress
from core.project.extent import fitted_extent
from core.project.options import View
from core.project.scale import has_one_scale

from .nodes import Nodes
from .outcome import Outcome
from .packing import pack
from .scene import Scene

SIZE = 257  # Nodes along each side, which are about two pixels apart.
OUTER = 40  # With one scale, so many more at each end.
_SAMPLES, _MOST_SAMPLES = 34, 200_000  # Around a node beside a boundary, and in all.
_FAINTEST, _DEEPEST = 0.25, 8  # The leads that shading tells apart.


def fitted_scene(fitted: Fitted) -> bytes:
    data, box = fitted.data, fitted_extent(fitted.data.points)
    nodes = Nodes.over(box, SIZE, OUTER if has_one_scale(data, box) else 0)
    lattice, shaded = _lattice(fitted, nodes)
    blank = (
        "The stage is blank where the classifier gave no answer." if np.isnan(lattice).any() else ""
    )
    outcome = Outcome(None, f"{fitted.note} {blank}".strip())
    scene = Scene("still", data, box, View(), [outcome]).contents(no_progress)
    identity = np.eye(data.n_classes, dtype=np.int8)
    scene["panels"][0]["model"] = {
        "name": fitted.name,
        "steps": 0,
        "box": box,
        "size": len(nodes.across),
        "nodes": [nodes.across, nodes.down],
        "smooth": False,
        "features": data.n_classes,
        "lattice": lattice.astype(np.float32),
        "weights": identity.astype(np.float32),
        "gain": np.ones(1),
        "unit": np.ones(1),
        "code": identity,
        "contenders": np.arange(data.n_classes, dtype=np.uint8),
        "deciding": identity,
        "within": [[]] * data.n_classes,
        "votes": False,
        "binary": False,
        "classifiers": data.class_names,
        "predictions": fitted.predictions[scene["rows"]].astype(np.uint8),
        "accuracy": np.array([fitted.accuracy]),
        "validationAccuracy": None,
        "threshold": None,
        "lengths": None,
        "batches": None,
        "layers": {},
    }
    scene["layers"] = {"confidence": "Shade by confidence"} if shaded else {}
    return pack(scene)


def _lattice(fitted: Fitted, over: Nodes) -> tuple[Floats, bool]:
    """(nodes, classes), highest for the predicted class; and whether its leads mean anything."""
    nodes = over.places
    classes = fitted.predict(nodes)
    answered = classes != NO_ANSWER
    scores = np.where(answered[:, None], np.eye(fitted.data.n_classes)[classes], np.nan)
    border = _beside_a_boundary(classes.reshape(len(over.down), -1))
    if border.any():
        cells = Nodes(np.gradient(over.across), np.gradient(over.down)).places
        scores[border] = _shares(fitted, nodes[border], classes[border], cells[border])
    if not answered.any() or (known := fitted.leads(nodes[answered], classes[answered])) is None:
        return scores, False
    leads = np.zeros(len(nodes))
    leads[answered] = known
    # In coarse steps, which deflate well; and level at the borders, so as not to move them.
    depth = np.clip(np.round(16 * np.nan_to_num(leads, posinf=_DEEPEST)) / 16, _FAINTEST, _DEEPEST)
    return scores * np.where(border, _FAINTEST, depth)[:, None], True


def _beside_a_boundary(classes: Ints) -> Bools:
    around = sliding_window_view(np.pad(classes, 1, "edge"), (3, 3))
    lowest, highest = around.min(axis=(2, 3)), around.max(axis=(2, 3))
    return ((lowest != highest) & (lowest != NO_ANSWER)).ravel()


def _shares(fitted: Fitted, nodes: Floats, classes: Ints, cells: Floats) -> Floats:
    """Each class's share of the cells around each node, so that boundaries are not staircases."""
    count = min(_SAMPLES, _MOST_SAMPLES // len(nodes)) // 2
    index = np.arange(count) + 0.5
    half = np.column_stack([index / count, 2 * (index * (np.sqrt(5) - 1) / 2 % 1) - 1])
    places = nodes[:, None] + np.vstack([half, -half]) * cells[:, None]
    found = fitted.predict(places.reshape(-1, 2)).reshape(len(nodes), -1)
    shares = np.column_stack([(found == k).mean(axis=1) for k in range(fitted.data.n_classes)])
    # However thin its region, a node keeps its own class.
    predicted = np.arange(len(nodes)), classes
    shares[predicted] = shares.max(axis=1) + 1 / 64
    return shares
