"""The arrays from which the browser paints decision regions."""

from dataclasses import dataclass

import numpy as np

from core import Run
from core.analysis.pace import lengths
from core.analysis.planes import Plane
from core.arrays import Floats
from core.project.extent import Box, grid
from core.project.scale import has_one_scale

from .nodes import Nodes
from .packing import Json

LATTICE = 65  # Nodes along each side, for a curved model.
# With one scale: those across the box, and those beyond it at each end.
INNER, OUTER = 49, 16


@dataclass(frozen=True)
class Paint:
    """`gain[t] * weights[t] @ lattice[node]` is the deciding scores of step t at a node."""

    nodes: Nodes  # Two along each side describe a linear model exactly.
    # (nodes, features), top row first. A side of categories has a node for each band instead.
    lattice: Floats
    weights: Floats  # (steps + 1, classifiers, features)
    gain: Floats  # (steps + 1,)
    unit: Floats  # (steps + 1,): like `gain`, for the weights of length 1 that a glide blends

    def sent(self) -> Json:
        """The fields of a `Model` in web/types.js that the painter multiplies."""
        return {
            "size": len(self.nodes.across),
            "nodes": [self.nodes.across, self.nodes.down],
            "smooth": True,
            "features": self.lattice.shape[1],
            "lattice": self.lattice.clip(-1e30, 1e30).astype(np.float32),
            "weights": self.weights.astype(np.float32),
            "gain": self.gain,
            "unit": self.unit,
        }


def paint(run: Run, plane: Plane, box: Box, weights: Floats | None = None) -> Paint:
    """Within the box, lattice and weights are brought to [-1, 1], so 32-bit floats hold any run.

    The weights are the run's deciding ones, unless another stack of them is given.
    """
    nodes = _nodes_over(run, box)
    with np.errstate(over="ignore", invalid="ignore"):
        if weights is None:
            weights = run.problem.deciding_weights(run.weights)
        scale = lengths(weights)
        weights = weights / scale
        if any(plane.bands):
            features, weights = _in_bands(plane, run, weights, box)
        elif run.data.is_wide:
            features, weights = _within(plane, run, weights, box)
        else:
            features = run.problem.features(plane.lift(nodes.places)).T
        inside = features[nodes.inside] if nodes.outer else features
        centre = np.append(0, inside[:, 1:].mean(axis=0))
        reach = _largest(inside - centre, 0)
        moved = weights * reach
        moved[..., 0] += weights @ centre
        rescale = _largest(moved, (1, 2))
        gain = np.minimum(scale * rescale, 1e30).ravel()
        return Paint(nodes, (features - centre) / reach, moved / rescale, gain, rescale.ravel())


def _nodes_over(run: Run, box: Box) -> Nodes:
    if run.problem.features.is_linear or not has_one_scale(run.data, box):
        return Nodes.over(box, _size(run))
    return Nodes.over(box, INNER, OUTER)


def _within(plane: Plane, run: Run, weights: Floats, box: Box) -> tuple[Floats, Floats]:
    """The same scores from a few features, so that painting costs no more with many columns.

    On a plane, each of the model's terms is a polynomial of the two coordinates, of degree 2 at
    most. Its values at nine places fix it.
    """

    def monomials(size: int) -> Floats:
        u, v = grid((-1, 1, -1, 1), size, size).T
        return np.column_stack(
            [np.ones_like(u), u, v, u * u, u * v, v * v][: painted_features(run, plane)]
        )

    terms = run.problem.features(plane.lift(grid(box, 3, 3), run.problem.encoding)).T
    return monomials(_size(run)), weights @ (np.linalg.pinv(monomials(3)) @ terms).T


def _in_bands(plane: Plane, run: Run, weights: Floats, box: Box) -> tuple[Floats, Floats]:
    """The same for a plane with an axis of categories, where few features are independent."""
    sides = list(box)
    for axis, bands in enumerate(plane.bands):
        if bands:
            sides[2 * axis : 2 * axis + 2] = 0, len(bands) - 1
    left, right, bottom, top = sides
    nodes = grid((left, right, bottom, top), *_nodes(run, plane))
    terms = run.problem.features(plane.lift(nodes, run.problem.encoding)).T
    mean = terms.mean(axis=0)
    varying = np.nan_to_num(terms - mean)
    # Scaled alike, so that a term in small units is not lost beside one in large units.
    scaled = varying / _largest(terms, 0)
    basis = np.linalg.svd(np.nan_to_num(scaled), full_matrices=False).U
    basis = basis[:, : painted_features(run, plane) - 1]
    features = np.column_stack([np.ones(len(nodes)), basis])
    return features, weights @ np.vstack([mean, basis.T @ varying]).T


def painted_features(run: Run, plane: Plane) -> int:
    """At most."""
    is_linear, features = run.problem.features.is_linear, run.problem.shape[1]
    if not any(plane.bands):
        return (3 if is_linear else 6) if run.data.is_wide else features
    # Along an axis, a score is a value for each band, or a line, or a parabola.
    across, up = (len(bands) or (2 if is_linear else 3) for bands in plane.bands)
    return min(features, across + up - 1 if is_linear else across * up)


def lattice_bytes(run: Run, plane: Plane) -> int:
    """At most."""
    across, up = _nodes(run, plane)
    if run.data.is_plain_pair and not run.problem.features.is_linear:
        across = up = INNER + 2 * OUTER
    return 4 * across * up * painted_features(run, plane)


def _nodes(run: Run, plane: Plane) -> tuple[int, int]:
    across, up = (len(bands) or _size(run) for bands in plane.bands)
    return across, up


def _size(run: Run) -> int:
    return 2 if run.problem.features.is_linear else LATTICE


def _largest(values: Floats, axis: int | tuple[int, int]) -> Floats:
    largest = np.abs(values).max(axis=axis, keepdims=True)
    return np.where(largest > 0, largest, 1)
