"""The one control for class weights, which stands for two settings."""

from collections.abc import Callable, Collection
from typing import Any

from core import Settings
from core.controls import Buttons
from core.learning.strategies import STRATEGIES
from core.learning.weighting import CHOOSING, Weighting, weighting_among
from core.validation import controls

from ..actions.action import Action
from .fields import Field

_LABELS: dict[Weighting, str] = {
    "points": "None",
    "classes": "Balance classes",
    "sides": "Balance sides",
}


def weighting_field(
    settings: Settings,
    n_classes: int,
    change: Callable[[dict[str, Any]], Action],
    locked: Collection[str],
    mixed: Collection[str],
) -> Field:
    """It offers each weighting that the strategy has, and that a challenge's locks allow."""
    # Of several runs with different strategies, some are binary.
    binary = settings.replace(strategy="all_pairs") if "strategy" in mixed else settings
    changes: dict[str, dict[str, Any]] = {}
    for values in CHOOSING.values():
        free = {name: value for name, value in values.items() if name not in locked}
        changes.setdefault(weighting_among(binary.replace(**free), n_classes), free)
    choices: dict[str, str] = {name: _LABELS[name] for name in _LABELS if name in changes}

    described = controls(Settings)
    words = described["class_weights"].help
    if n_classes > 2 and STRATEGIES[binary.strategy].binary:
        words += f" {described['balance'].help}"
    control = Buttons(described["class_weights"].label, words, choices=choices)
    value = None if "class_weights" in mixed else weighting_among(settings, n_classes)
    is_locked = len(choices) == 1
    return Field("class_weights", control, value, lambda name: change(changes[name]), is_locked)
