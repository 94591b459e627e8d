"""Small SVG pictures for menus and cards: a dataset, a strategy's code matrix, a loss's curve."""

from collections.abc import Callable
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from core import Dataset, Recipe
from core.analysis.layout import flattened
from core.arrays import Floats
from core.data.catalog import DATASETS
from core.data.sampling import stratified_sample

from . import palette

MOST_MARKERS = 180
_GREY, _ACCENT = "#8888", "#5468DE"
_thumbnails: WeakKeyDictionary[Dataset, str] = WeakKeyDictionary()


def thumbnail(data: Dataset) -> str:
    """A bare scatter plot. Each class is an unpainted line with a marker at every corner."""
    if (picture := _thumbnails.get(data)) is not None:
        return picture
    rows = stratified_sample(data.labels, MOST_MARKERS)
    sample = flattened(data.subset(rows))
    points, labels = sample.points, sample.labels
    low = points.min(axis=0, initial=np.inf)
    span = points.max(axis=0, initial=-np.inf) - low
    shares = np.where(span > 0, (points - low) / np.where(span > 0, span, 1), 0.5)
    places = np.rint(shares * [134, -94] + [8, 102]).astype(int)
    parts, size = [], 2.6 if len(rows) > 40 else 6
    for k in np.unique(labels).tolist():
        style, own = data.styles[k], places[labels == k].tolist()
        color = palette.color(style)
        corners = " ".join(f"{x:g},{y:g}" for x, y in palette.OUTLINES[palette.shape(style)])
        shape = f'polygon points="{corners}"' if corners else 'circle r="1"'
        line = " ".join(f"{x},{y}" for x, y in [own[0], *own, own[0]])
        parts.append(
            f'<marker id="m{k}" overflow="visible"><{shape} fill="{color}"/></marker>'
            f'<polyline points="{line}" fill="none" stroke-width="{size}" marker-mid="url(#m{k})"/>'
        )
    if not parts:  # An empty stage.
        frame = f'fill="none" stroke="{_GREY}" stroke-width="4" stroke-dasharray="10"'
        parts.append(f'<rect x="8" y="8" width="134" height="94" rx="10" {frame}/>')
    picture = _thumbnails[data] = _svg(150, 110, "".join(parts))
    return picture


@cache
def example_thumbnails() -> dict[str, str]:
    return {name: thumbnail(Recipe(name).make()) for name in DATASETS}


@cache
def code_matrix(code: Callable[..., Floats], binary: bool) -> str:
    """For four classes: a row for each, and a column for each classifier. Joint ones touch."""
    matrix = code(4, ((0, 1), (2, 3)))
    pitch = min(14, 60 / matrix.shape[1])
    left, width = (64 - pitch * matrix.shape[1]) / 2, pitch - 2 * binary
    cells = (
        f'<rect x="{left + pitch * j:g}" y="{2 + 11 * k}" width="{width:g}" height="10" '
        f'fill="{palette.color(k) if sign > 0 else _GREY}"/>'
        for (k, j), sign in np.ndenumerate(matrix)
        if sign or not binary
    )
    return _svg(64, 48, "".join(cells))


@cache
def loss_curve(binary: Callable[[Floats], tuple[Floats, Floats]]) -> str:
    """The loss of two classes against the margin, from −2 to 3."""
    margins = np.linspace(-2, 3, 21)
    heights = np.minimum(binary(margins)[0], 4)
    line = " ".join(
        f"{26 + 12 * m:g},{44 - 13 * y:.1f}" for m, y in zip(margins, heights, strict=True)
    )
    axes = f'<path d="M0 44h64M26 0v48" stroke="{_GREY}"/>'
    curve = f'<polyline points="{line}" fill="none" stroke="{_ACCENT}" stroke-width="2.5"/>'
    return _svg(64, 48, axes + curve)


def _svg(width: int, height: int, content: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{content}</svg>'
