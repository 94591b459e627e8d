"""The part of the plane on show, and the arrays from which the browser paints it."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .options import Box
from .run import Run

ASPECT = 1.25  # About that of the stage on a laptop.
LATTICE = 65


def fitted_frame(points: Floats) -> Box:
    """A box around the points. Axes of like range get one scale, so that circles look round."""
    if not len(points):
        return (-6.0, 6.0, -4.8, 4.8)
    low, high = points.min(axis=0), points.max(axis=0)
    centre, size = (low + high) / 2, np.maximum(np.abs(low), np.abs(high))
    flat = high - low <= 1e-14 * size
    half = np.where(flat, np.where(size > 0, size / 2, 1), 0.56 * (high - low))
    if 0.6 * half[1] < half[0] < 2 * half[1]:
        half = np.maximum(half, [half[1] * ASPECT, half[0] / ASPECT])
    # Rounded to a thousandth of the range, since links carry the frame.
    digits = (3 - np.floor(np.log10(half))).astype(int).tolist()
    left, right, bottom, top = (
        round(float(centre[axis] + side * half[axis]), digits[axis])
        for axis in (0, 1)
        for side in (-1, 1)
    )
    return left, right, bottom, top


def zoomed(frame: Box, zoom: Box) -> Box:
    left, right, bottom, top = frame
    x0, x1 = (left + part * (right - left) for part in zoom[:2])
    y0, y1 = (bottom + part * (top - bottom) for part in zoom[2:])
    return x0, x1, y0, y1


def grid(box: Box, columns: int, rows: int) -> Floats:
    """(rows * columns, 2) places from edge to edge, top row first."""
    x, y = np.meshgrid(np.linspace(box[0], box[1], columns), np.linspace(box[3], box[2], rows))
    return np.column_stack([x.ravel(), y.ravel()])


@dataclass(frozen=True)
class Paint:
    """`gain[t] * weights[t] @ lattice[node]` is the deciding scores of step t at a node."""

    size: int  # Nodes along each side. Two describe a linear model exactly.
    lattice: Floats  # (size * size, features)
    weights: Floats  # (steps + 1, classifiers, features)
    gain: Floats  # (steps + 1,)


def paint(run: Run, box: Box) -> Paint:
    """Lattice and weights are brought within [-1, 1], so that 32-bit floats hold any run."""
    size = 2 if run.problem.features.is_linear else LATTICE
    with np.errstate(over="ignore", invalid="ignore"):
        features = run.problem.features(grid(box, size, size)).T
        centre = np.append(0, features[:, 1:].mean(axis=0))
        reach = _largest(features - centre, 0)
        weights = run.problem.deciding_weights(run.weights)
        scale = _largest(weights, (1, 2))
        weights = weights / scale
        moved = weights * reach
        moved[..., 0] += weights @ centre
        rescale = _largest(moved, (1, 2))
        gain = np.minimum(scale * rescale, 1e30).ravel()
        return Paint(size, (features - centre) / reach, moved / rescale, gain)


def _largest(values: Floats, axis: int | tuple[int, int]) -> Floats:
    largest = np.abs(values).max(axis=axis, keepdims=True)
    return np.where(largest > 0, largest, 1)
