"""The choices on the Two classes page, which links and project files carry."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from ..limits import MAX_CLASSES
from ..validation import Finite, Seed, Validated

MOST_WEIGHT = 20
MOST_UPDATES = 20_000
DESCENT_STEPS = 300
MOST_FAR_POINTS = 100
MOST_DISTANCE = 30
MOST_DEPTH = 10

Topic = Literal["landscape", "perceptron", "least_squares", "far_points", "fisher", "tree"]
Cost = Literal["mistakes", "perceptron", "quadratic", "softmax"]
Targets = Literal["signs", "fisher"]
_Class = Annotated[int, Field(ge=0, lt=MAX_CLASSES)]
_Weight = Annotated[Finite, Field(ge=-MOST_WEIGHT, le=MOST_WEIGHT)]


@dataclass(frozen=True)
class TwoClassOptions(Validated):
    """Links leave out the fields that are at their default, so a default must never change."""

    classes: tuple[_Class, _Class] = (0, 1)  # The +1 class, then the -1 class.
    topic: Topic = "landscape"
    cost: Cost = "perceptron"
    place: tuple[_Weight, _Weight] = (1.5, 2.0)  # On the landscape: (w1, w2).
    update: Annotated[int, Field(ge=0, le=MOST_UPDATES)] | None = None  # None is the last.
    shuffle: Seed = 0  # The order in which the perceptron visits the points.
    targets: Targets = "signs"
    step: Annotated[int, Field(ge=0, le=DESCENT_STEPS)] = 1  # Of the least-squares descent.
    far_count: Annotated[int, Field(ge=0, le=MOST_FAR_POINTS)] = 30
    far_distance: Annotated[int, Field(ge=1, le=MOST_DISTANCE)] = 8  # In standard deviations.
    close_up: bool = False
    angle: Annotated[Finite, Field(ge=0, le=180)] | None = 30.0  # Degrees. None is Fisher's.
    depth: Annotated[int, Field(ge=1, le=MOST_DEPTH)] = 3
