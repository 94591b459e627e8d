"""Who counts equally in the loss: every point, every class, or both sides of a binary problem.

Two settings decide it, `class_weights` and `balance`, and the page shows them as one choice.
"""

from typing import Any, Literal

from .settings import Settings
from .strategies import STRATEGIES

Weighting = Literal["points", "classes", "sides"]

WEIGHTING_SETTINGS = ("class_weights", "balance")
# The settings that bring each about.
CHOOSING: dict[Weighting, dict[str, Any]] = {
    "points": {"class_weights": None, "balance": False},
    "classes": {"class_weights": "balanced"},
    "sides": {"class_weights": None, "balance": True},
}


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


def weighting_among(settings: Settings, n_classes: int) -> Weighting:
    """The same, knowing that two classes are the two sides of every binary problem."""
    found = weighting(settings)
    return "classes" if found == "sides" and n_classes == 2 else found


def keeping_weighting(
    settings: Settings, changes: dict[str, Any], n_classes: int
) -> dict[str, Any]:
    """The changes, and what else keeps a new strategy from weighting two classes differently.

    Every strategy gives two classes the same one boundary, so changing it should change nothing.

    >>> keeping_weighting(Settings(), {"strategy": "all_pairs"}, n_classes=2)
    {'class_weights': None, 'balance': False, 'strategy': 'all_pairs'}
    """
    if n_classes != 2 or "strategy" not in changes or set(changes) & set(WEIGHTING_SETTINGS):
        return changes
    return CHOOSING[weighting_among(settings, n_classes)] | changes
