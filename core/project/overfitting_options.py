"""The choices on the Overfitting page, which links and project files carry."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from ..validation import Finite, Seed, Validated

DEGREES = tuple(range(1, 11))
# Never 0: without a penalty, the softmax loss has no minimum on points that it can separate.
PENALTIES = tuple(float(f"1e{power}") for power in range(-8, 2))
MOST_FOLDS = 10

CURVE_DEGREES = tuple(range(10))
CURVE_PENALTIES = (0.0, *(float(f"1e{power}") for power in range(-12, 2)))
CURVE_POINTS = (4, 200)


@dataclass(frozen=True)
class OverfittingOptions(Validated):
    """Links leave out the fields that are at their default, so a default must never change."""

    view: Literal["degree", "penalty", "cross_validation", "regression"] = "degree"
    degree: Annotated[int, Field(ge=1, le=DEGREES[-1])] = 6
    l2: Annotated[Finite, Field(ge=PENALTIES[0], le=PENALTIES[-1])] = 1e-6
    folds: Annotated[int, Field(ge=2, le=MOST_FOLDS)] = 5

    # Regression. The size, noise and seed shape the "random" sample only.
    sample: Literal["bishop", "random"] = "bishop"
    size: Annotated[int, Field(ge=CURVE_POINTS[0], le=CURVE_POINTS[1])] = 15
    noise: Annotated[Finite, Field(ge=0, le=1)] = 0.3
    seed: Seed = 0
    curve_degree: Annotated[int, Field(ge=0, le=CURVE_DEGREES[-1])] = 9
    curve_l2: Annotated[Finite, Field(ge=0, le=CURVE_PENALTIES[-1])] = 0.0
    across: Literal["degree", "penalty"] = "degree"
