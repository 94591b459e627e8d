"""Why a picture does not suit a model, and the nearest model that it does suit."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Offer:
    reason: str
    button: str
    changes: dict[str, Any]  # To the settings.
