"""A setting's scope: its group in the menus, and when it has an effect.

Each field of `Settings` has a `Scope` in its annotation. The menus, Compare and the Overfitting
page all go by it, so none of them keeps a list of settings.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .bases import BASES
from .optimizers import OPTIMIZERS
from .strategies import STRATEGIES

# In the order in which they are shown.
GROUPS = ("Model", "Training", "Features", "Penalties", "Strategy options", "Validation")

# The settings that choose an entry with options of its own, and the tables of those entries.
TABLES: Mapping[str, Mapping[str, Any]] = {
    "basis": BASES,
    "optimizer": OPTIMIZERS,
    "strategy": STRATEGIES,
}


@dataclass(frozen=True, eq=False)
class Scope:
    group: str
    _: KW_ONLY
    position: int = 99  # Within the group. Settings with the same position keep the fields' order.
    # One of `TABLES`. The setting applies while the chosen entry names it among its `options`.
    option_of: str = ""
    when: Callable[[Any], bool] = lambda _settings: True  # Any other condition.
    # It changes only the way that descent takes, and not the minimum that it is heading for.
    descent_only: bool = False

    def __post_init__(self) -> None:
        if self.group not in GROUPS:
            raise ValueError(f"There is no group {self.group!r}. Use one of {GROUPS}.")
        if self.option_of and self.option_of not in TABLES:
            raise ValueError(f"{self.option_of!r} has no options. Use one of {tuple(TABLES)}.")

    def applies(self, name: str, settings: Any) -> bool:
        """Whether the setting of that name, whose scope this is, has an effect under `settings`."""
        if self.option_of:
            chosen = getattr(settings, self.option_of)
            # A basis that is a function has no entry, and takes no options.
            if callable(chosen) or name not in TABLES[self.option_of][chosen].options:
                return False
        return self.when(settings)
