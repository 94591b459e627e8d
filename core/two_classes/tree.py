"""A decision tree's staircase, to set beside one slanted line."""

from dataclasses import dataclass

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from ..arrays import Floats, Ints
from ..project.extent import fitted_extent
from ..project.two_class_options import MOST_DEPTH
from .pair import Pair, Sized


@dataclass(frozen=True, eq=False)
class Staircase(Sized):
    """The tree's cuts, carried right across the data's extent, divide it into cells."""

    x: Floats  # (columns + 1,) edges, in the data's own units
    y: Floats  # (rows + 1,)
    cells: Ints  # (rows, columns) labels
    questions: int
    mistakes: int

    @property
    def outline(self) -> Floats:
        """(3 * edges, 2): both ends of each edge between unlike cells, then a row of NaN."""
        x, y, gap = self.x, self.y, (np.nan, np.nan)
        upright = np.argwhere(self.cells[:, 1:] != self.cells[:, :-1])
        level = np.argwhere(self.cells[1:] != self.cells[:-1])
        edges = [((x[j + 1], y[i]), (x[j + 1], y[i + 1]), gap) for i, j in upright]
        edges += [((x[j], y[i + 1]), (x[j + 1], y[i + 1]), gap) for i, j in level]
        return np.reshape(edges, (-1, 2))


def staircase(pair: Pair, depth: int) -> Staircase:
    model = _grow(pair, depth)
    box = pair.features.standardized(np.reshape(fitted_extent(pair.data.points), (2, 2)).T)
    nodes = model.tree_
    edges = [np.unique([*box[:, k], *nodes.threshold[nodes.feature == k]]) for k in (0, 1)]
    across, up = np.meshgrid(*((edge[1:] + edge[:-1]) / 2 for edge in edges))
    cells = model.predict(np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
    x, y = (pair.features.mean[k] + pair.features.spread[k] * edges[k] for k in (0, 1))
    questions = int(model.get_n_leaves()) - 1
    return Staircase(x, y, cells.astype(np.uint8), questions, _mistakes(pair, model))


def mistakes_by_depth(pair: Pair) -> Ints:
    """(MOST_DEPTH,), from depth 1."""
    return np.array([_mistakes(pair, _grow(pair, depth + 1)) for depth in range(MOST_DEPTH)])


def _grow(pair: Pair, depth: int) -> DecisionTreeClassifier:
    # The tree works in 32-bit floats with an absolute tolerance, so it needs standardised points.
    return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(pair.z, pair.data.labels)


def _mistakes(pair: Pair, model: DecisionTreeClassifier) -> int:
    return int(np.count_nonzero(model.predict(pair.z) != pair.data.labels))
