"""Of two classes, the one that is looked for. Thresholds, curves and probabilities speak of it."""

from decimal import Decimal

from ..data.dataset import Dataset
from ..learning.problem import Problem

RARE = 2 / 3  # A class is rare with at most this share of the commonest one's points.


def sought_class(data: Dataset) -> int:
    """The first if it is rare, and otherwise the second."""
    first, second = data.counts
    return 0 if 0 < first <= RARE * second else 1


def sought_name(data: Dataset) -> str:
    return data.class_names[sought_class(data)]


def sought_sign(data: Dataset) -> int:
    """The boundary's score is the second class's. Times this, it is the sought one's."""
    return 1 if sought_class(data) else -1


def as_sought(threshold: float, data: Dataset, is_probability: bool) -> float:
    """`Settings.threshold` is on the second class. This is the same on the sought one, and back.

    >>> data = Dataset([[0, 0], [1, 0], [2, 0]], [0, 1, 1], ["broke", "fine"])
    >>> as_sought(0.93, data, is_probability=True), as_sought(1.5, data, is_probability=False)
    (0.07, -1.5)
    """
    if sought_class(data):
        return threshold
    return float((1 if is_probability else 0) - Decimal(str(threshold)))


def usual_threshold(problem: Problem) -> float:
    return 0.5 if problem.has_probabilities else 0.0


def sought_threshold(problem: Problem) -> float:
    """The sought class wins where its probability, or else its score, is above this."""
    if (chosen := problem.settings.threshold) is None:
        return usual_threshold(problem)
    return as_sought(chosen, problem.data, problem.has_probabilities)
