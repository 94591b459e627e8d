"""Who counts equally in the loss: every point, every class, or both sides of a binary problem.

Two settings decide it, `class_weights` and `balance`, and the page shows them as one choice.
"""

from typing import Literal

from .settings import Settings
from .strategies import STRATEGIES

Weighting = Literal["points", "classes", "sides"]


def weighting(settings: Settings) -> Weighting:
    """Class weights take the place of `balance`, which only the binary strategies read.

    >>> [weighting(Settings(strategy)) for strategy in ("joint", "one_vs_all")]
    ['points', 'sides']
    """
    if settings.class_weights == "balanced":
        return "classes"
    if settings.balance and "balance" in STRATEGIES[settings.strategy].options:
        return "sides"
    return "points"
