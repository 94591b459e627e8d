"""Why a picture does not suit a model, and the nearest model that it does suit."""

from dataclasses import dataclass
from typing import Any

STRAIGHT: dict[str, Any] = {"basis": "polynomial", "degree": 1, "terms_off": ()}


@dataclass(frozen=True)
class Offer:
    reason: str
    button: str
    changes: dict[str, Any]  # To the settings.
