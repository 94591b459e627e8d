"""What each page shows of a run. Links and project files carry these beside the settings."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from ..learning.settings import LossName, Rate, Settings, Weights
from ..limits import MAX_CLASSES
from ..validation import Finite, Validated
from .extent import Coordinate, Zoom

Index = Annotated[int, Field(ge=0)]


@dataclass(frozen=True)
class View(Validated):
    """The choices made inside the player."""

    zoom: Zoom = (0.0, 1.0, 0.0, 1.0)  # The part of the extent that is in view.
    layers: tuple[Literal["boundaries", "arrows", "batch", "confidence", "ambiguity"], ...] = ()
    classifier: Index | None = None  # The one shown alone.
    tab: Literal["accuracy", "classifiers", "probe", "confusion", "weights"] = "accuracy"
    log: bool = False
    probe: tuple[Coordinate, Coordinate] | None = None
    point: Index | None = None  # The row explained on the Step by step page.
    pair: tuple[Index, Index] = (0, 1)  # The runs on Compare's map of disagreement.


# Compared runs share these, so that they share their split.
SHARED_SETTINGS = ("seed", "validation_fraction")


def _overrides(values: dict[str, Any]) -> dict[str, Any]:
    allowed = set(Settings().as_dict()) - set(SHARED_SETTINGS)
    if unknown := set(values) - allowed:
        raise ValueError(f"a panel cannot set {', '.join(sorted(unknown))}")
    checked = Settings(**values)
    return {name: getattr(checked, name) for name in values}


@dataclass(frozen=True)
class Comparison(Validated):
    """Each panel is the settings in which it differs from the Playground's."""

    # Five, so that "all losses" fits.
    panels: Annotated[
        tuple[Annotated[dict[str, Any], AfterValidator(_overrides)], ...],
        Field(min_length=2, max_length=5),
    ] = (
        {"strategy": "joint"},
        {"strategy": "one_vs_all"},
        {"strategy": "all_pairs"},
        {"strategy": "hierarchical"},
    )


def _linear_model(rows: Weights) -> Weights:
    if len(rows[0]) != 3 or not 2 <= len(rows) <= MAX_CLASSES:
        raise ValueError(f"it should have three columns and 2 to {MAX_CLASSES} rows")
    return rows


@dataclass(frozen=True)
class Calculator(Validated):
    """The Step by step page. The defaults are the worked examples of docs/math.md."""

    tab: Literal["run", "calculator", "start"] = "run"
    weights: Annotated[Weights, AfterValidator(_linear_model)] = (
        (2, 4, -7),
        (9, -3, 2),
        (4, 5, 2),
        (2, -7, 1),
    )
    point: tuple[Finite, Finite] = (3, 2)
    # Side by side, each (loss, index of the true class, learning rate).
    cases: Annotated[
        tuple[tuple[LossName, Index, Rate], ...], Field(min_length=1, max_length=3)
    ] = (("quadratic", 1, 1.0), ("perceptron", 3, 1.0), ("softmax", 3, 0.1))
    step: Annotated[int, Field(ge=1, le=1000)] = 1
