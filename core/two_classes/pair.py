"""Two classes of a dataset as one binary problem.

Weights everywhere in this package are (w0, w1, w2), for h = (1, z1, z2) with z standardised.
"""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset, require_two_columns
from ..data.sampling import shuffled_classes
from ..errors import InputError
from ..learning.features import FeatureMap
from ..learning.settings import Settings

MOST_POINTS = 1000
_FEWEST_OF_A_CLASS = 20


class Sized:
    """A result that can tell a cache roughly what it costs to keep."""

    @property
    def nbytes(self) -> int:
        return sum(getattr(value, "nbytes", 100) for value in vars(self).values())


@dataclass(frozen=True, eq=False)
class Pair(Sized):
    data: Dataset  # Label 0 is the +1 class, and label 1 the -1 class.
    classes: tuple[int, int]  # Their indices in the full data.
    total: int  # Their points in the full data, of which `data` may be a sample.
    features: FeatureMap
    h: Floats  # (points, 3)
    t: Floats  # (points,), +1 or -1

    @classmethod
    def of(cls, data: Dataset, classes: tuple[int, int] = (0, 1)) -> "Pair":
        require_two_columns(data, "The study of two classes")
        classes = usable_classes(data, classes)
        both = data.subset(np.isin(data.labels, classes))
        names = [data.class_names[k] for k in classes]
        styles, labels = [data.styles[k] for k in classes], both.labels == classes[1]
        two = _sample(both.with_classes(labels, names, styles))
        features = FeatureMap(two.points, Settings())
        h = features(two.points).T
        if np.abs(h[:, 1:]).max() < 1e-9:
            raise InputError(
                "Every point of these two classes is in the same place, so there is nothing to "
                "tell apart. Choose other classes or other columns."
            )
        return cls(two, classes, len(both), features, h, np.where(two.labels, -1.0, 1.0))

    @property
    def cache_key(self) -> Hashable:
        """The other fields follow from the data."""
        return self.data.cache_key, self.classes, self.total

    @property
    def z(self) -> Floats:
        """(points, 2): the standardised points."""
        return self.h[:, 1:]

    @property
    def signed(self) -> Floats:
        """(points, 3): t h, so that the margins are `signed @ weights`."""
        return self.t[:, None] * self.h

    def mistakes(self, weights: Floats) -> int:
        """A point on the boundary counts as a mistake, as it does for the perceptron."""
        return int(np.count_nonzero(self.signed @ weights <= 0))

    def in_data_units(self, z: Floats) -> Floats:
        return self.features.mean + z * self.features.spread


def usable_classes(data: Dataset, wanted: tuple[int, int]) -> tuple[int, int]:
    """The wanted classes, with another in place of one that is missing, empty or repeated."""
    filled = np.flatnonzero(data.counts).tolist()
    if len(filled) < 2:
        raise InputError(
            "This page needs two classes with at least one point each. "
            "Draw some in the Playground, or choose a dataset."
        )
    first = wanted[0] if wanted[0] in filled else next(k for k in filled if k != wanted[1])
    others = [k for k in filled if k != first]
    return first, wanted[1] if wanted[1] in others else others[0]


def _sample(data: Dataset) -> Dataset:
    """In the classes' proportions, except that a rare class keeps enough points to have a shape."""
    if len(data) <= MOST_POINTS:
        return data
    small, large = sorted(shuffled_classes(data.labels, 0), key=len)
    few = small[: max(_FEWEST_OF_A_CLASS, round(MOST_POINTS * len(small) / len(data)))]
    return data.subset(np.sort(np.concatenate([few, large[: MOST_POINTS - len(few)]])))
