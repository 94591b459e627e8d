"""What each page shows of a run. Links and project files carry these beside the settings."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator

from ..controls import Buttons, Control, Number, Switch
from ..learning.losses import LOSSES
from ..learning.settings import LossName, Settings, Weights, in_group
from ..learning.strategies import STRATEGIES
from ..limits import MAX_CLASSES
from ..validation import Finite, Validated
from .exploration import Exploration
from .extent import Coordinate, Zoom

LayerName = Literal[
    "boundaries", "arrows", "batch", "confidence", "ambiguity", "trails", "pull", "margins", "exact"
]
Index = Annotated[int, pydantic.Field(ge=0)]


def _pair_from_text(value: Any) -> Any:
    """A link spells a pair as JSON, and a name as it is."""
    return (
        json.loads(value)
        if isinstance(value, str) and value[:1] == "[" and len(value) < 20
        else value
    )


@dataclass(frozen=True)
class View(Exploration):
    """The choices made inside the player."""

    zoom: Zoom = (0.0, 1.0, 0.0, 1.0)  # The part of the extent that is in view.
    layers: tuple[LayerName, ...] = ()
    classifier: Index | None = None  # The one shown alone.
    # The open inset. The player has their list, and says so if there is none of this name.
    tab: Annotated[str, pydantic.Field(pattern=r"^\w{1,30}$")] = "accuracy"
    log: bool = False
    probe: tuple[Coordinate, Coordinate] | None = None
    point: Index | None = None  # The row explained on the Step by step page.
    pair: tuple[Index, Index] = (0, 1)  # The runs on Compare's map of disagreement.
    log_steps: bool = False  # Whether the charts' axis of steps is logarithmic.
    # How more than two columns are seen: see `analysis.planes`.
    plane: Annotated[
        Literal["scores", "components"] | tuple[Index, Index], BeforeValidator(_pair_from_text)
    ] = "scores"
    layers_off: tuple[LayerName, ...] = ()  # Of those that start on.
    # What the layer of the exact answer shows.
    exact: Literal["minimum", "lda", "qda", "naive_bayes"] = "minimum"


# Compared runs share these, so that they share their split.
SHARED_SETTINGS = in_group("Validation")


def _overrides(values: dict[str, Any]) -> dict[str, Any]:
    allowed = set(Settings().as_dict()) - set(SHARED_SETTINGS)
    if unknown := set(values) - allowed:
        raise ValueError(f"a panel cannot set {', '.join(sorted(unknown))}")
    checked = Settings(**values)
    return {name: getattr(checked, name) for name in values}


def _few_enough(panels: tuple[dict[str, Any], ...]) -> tuple[dict[str, Any], ...]:
    most = max(len(LOSSES), len(STRATEGIES))  # So that there can be a panel for each.
    if not 2 <= len(panels) <= most:
        raise ValueError(f"there should be 2 to {most}")
    return panels


@dataclass(frozen=True)
class Comparison(Validated):
    """Each panel is the settings in which it differs from the Playground's."""

    panels: Annotated[
        tuple[Annotated[dict[str, Any], AfterValidator(_overrides)], ...],
        AfterValidator(_few_enough),
    ] = (
        {"strategy": "joint"},
        {"strategy": "one_vs_all"},
        {"strategy": "all_pairs"},
        {"strategy": "hierarchical"},
    )


def _linear_model(rows: Weights) -> Weights:
    if len(rows[0]) != 3:
        raise ValueError("it should have three columns: the bias, x₁ and x₂")
    if not 2 <= len(rows) <= MAX_CLASSES:
        raise ValueError(f"it should have 2 to {MAX_CLASSES} rows, one for each class")
    return rows


_TABS = {"run": "A step of this run", "calculator": "Calculator", "start": "Starting weights"}
CASE_RATE = Number("Rate", "α, the step's size.", positive=True)
LAST_CALCULATED_STEP = 1000


@dataclass(frozen=True)
class Calculator(Validated):
    """The Step by step page. The defaults are the worked examples of docs/math.md."""

    tab: Annotated[str, Buttons("View", choices=_TABS)] = "run"
    weights: Annotated[Weights, AfterValidator(_linear_model), Control("The matrix W")] = (
        (2.0, 4.0, -7.0),
        (9.0, -3.0, 2.0),
        (4.0, 5.0, 2.0),
        (2.0, -7.0, 1.0),
    )
    point: tuple[Finite, Finite] = (3.0, 2.0)
    # Side by side, each (loss, index of the true class, learning rate).
    cases: Annotated[
        tuple[tuple[LossName, Index, Annotated[Finite, CASE_RATE]], ...],
        pydantic.Field(min_length=1, max_length=3),
    ] = (("quadratic", 1, 1.0), ("perceptron", 3, 1.0), ("softmax", 3, 0.1))
    step: Annotated[int, pydantic.Field(ge=1, le=LAST_CALCULATED_STEP)] = 1
    working: Annotated[
        bool, Switch("Full working", "Every matrix and formula of this step, with more digits.")
    ] = False
