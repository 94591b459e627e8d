"""The choices made in the Playground's explorations."""

from dataclasses import dataclass
from typing import Annotated

import pydantic

from ..learning.settings import Weights
from ..validation import Finite, Validated
from .extent import Coordinate

Term = Annotated[str, pydantic.Field(max_length=20)]


@dataclass(frozen=True)
class Exploration(Validated):
    explore: Annotated[str, pydantic.Field(pattern=r"^\w{0,30}$")] = (
        ""  # The name of the one that is open.
    )
    boundary: Annotated[int, pydantic.Field(ge=0)] = (
        0  # The one that is picked for dragging, or lifted.
    )
    hand: Weights | None = None  # Weights set by hand. None follows the run.
    scale: Annotated[Finite, pydantic.Field(ge=0.01, le=100)] = 1.0  # Multiplies them all.
    # In degrees: how far a view in space is turned, and from how high it is seen.
    camera: tuple[
        Annotated[Finite, pydantic.Field(ge=-180, le=180)],
        Annotated[Finite, pydantic.Field(ge=0, le=90)],
    ] = (25.0, 30.0)
    lift: Annotated[
        tuple[Term, ...], pydantic.Field(max_length=3)
    ] = ()  # The features, axis by axis.
    raised: Annotated[Finite, pydantic.Field(ge=0, le=1)] = (
        1.0  # How far the points have been lifted.
    )
    segment: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
