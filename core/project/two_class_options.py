"""The choices on the Two classes page, which links and project files carry."""

from dataclasses import dataclass
from typing import Annotated, Literal

import pydantic

from ..controls import Buttons, Number, Slider, Stops, Switch
from ..limits import MAX_CLASSES, MAX_SEED
from ..validation import Finite, Validated

MOST_WEIGHT = 20
MOST_UPDATES = 20_000
DESCENT_STEPS = 300
MOST_DEPTH = 10

TOPICS = {
    "landscape": "Cost landscapes",
    "perceptron": "Perceptron",
    "least_squares": "Least squares",
    "far_points": "Far-off points",
    "fisher": "Fisher",
    "tree": "Decision tree",
}
Cost = Literal["mistakes", "perceptron", "quadratic", "softmax", "hinge"]
_Class = Annotated[int, pydantic.Field(ge=0, lt=MAX_CLASSES)]
_Weight = Annotated[Finite, pydantic.Field(ge=-MOST_WEIGHT, le=MOST_WEIGHT)]


@dataclass(frozen=True)
class TwoClassOptions(Validated):
    """Links leave out the fields that are at their default, so a default must never change."""

    classes: tuple[_Class, _Class] = (0, 1)  # The +1 class, then the -1 class.
    topic: Annotated[
        str,
        Buttons("Topic", "Each topic is one way to look at the same two classes.", choices=TOPICS),
    ] = "landscape"
    cost: Cost = "perceptron"
    place: tuple[_Weight, _Weight] = (1.5, 2.0)  # On the landscape: (w1, w2).
    update: Annotated[int, pydantic.Field(ge=0, le=MOST_UPDATES)] | None = None  # None is the last.
    shuffle: Annotated[
        int,
        Number(
            "Order seed",
            "Another seed visits the points in another order. The bound holds for all of them.",
            low=0,
            high=MAX_SEED,
            step=1,
        ),
    ] = 0
    targets: Annotated[
        str,
        Buttons(
            "Targets",
            "The score that each class is pulled toward. Fisher's are larger for the smaller "
            "class, and put the boundary through the mean of all the points.",
            choices={"signs": "+1 and −1", "fisher": "Fisher's: n/n₁ and −n/n₂"},
        ),
    ] = "signs"
    step: Annotated[
        int,
        Stops(
            "Descent step",
            "How many steps gradient descent has taken, starting from zero weights.",
            low=0,
            high=DESCENT_STEPS,
            stops=(*range(11), 15, 20, 30, 50, 75, 100, 200, DESCENT_STEPS),
        ),
    ] = 1
    far_count: Annotated[
        int,
        Slider(
            "Far-off points",
            "Extra points of the +1 class, all on its correct side. Your data is not changed.",
            low=0,
            high=100,
        ),
    ] = 30
    far_distance: Annotated[
        int,
        Slider(
            "Distance",
            "From the middle of their class, in standard deviations of the data.",
            low=1,
            high=30,
        ),
    ] = 8
    close_up: Annotated[bool, Switch("Close-up", "Show only the area of the original points.")] = (
        False
    )
    angle: Annotated[Finite, pydantic.Field(ge=0, le=180)] | None = (
        30.0  # Degrees. None is Fisher's.
    )
    depth: Annotated[
        int,
        Slider(
            "Depth",
            "The most questions asked about any one point. Each question looks at one axis.",
            low=1,
            high=MOST_DEPTH,
        ),
    ] = 3
