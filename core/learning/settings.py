"""Everything that decides a run, apart from the data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from ..arrays import Floats
from ..limits import MAX_STEPS
from ..validation import Finite, Matrix, Seed, Validated, one_of
from .bases import BASES
from .losses import LOSSES
from .optimizers import OPTIMIZERS
from .strategies import STRATEGIES
from .trees import as_tree

StepCount = Annotated[int, Field(ge=0, le=MAX_STEPS)]
Rate = Annotated[Finite, Field(gt=0)]
Penalty = Annotated[Finite, Field(ge=0)]
LossName = Annotated[str, AfterValidator(lambda name: one_of(name, LOSSES))]


def _basis(value: Any) -> Any:
    return value if callable(value) else one_of(str(value), BASES)


def _rectangular(rows: Matrix) -> Matrix:
    if len({len(row) for row in rows}) != 1:
        raise ValueError("it should be a matrix whose rows all have the same length")
    return rows


def _listed(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value


Weights = Annotated[
    tuple[Annotated[tuple[Finite, ...], BeforeValidator(_listed)], ...],
    AfterValidator(_rectangular),
]


@dataclass(frozen=True)
class Settings(Validated):
    """Immutable, hashable and checked. docs/api.md describes each field.

    Links leave out the fields that are at their default, so a default must never change.
    """

    strategy: Annotated[str, AfterValidator(lambda name: one_of(name, STRATEGIES))] = "joint"
    loss: LossName = "softmax"
    steps: StepCount = 300
    seed: Seed = 0
    learning_rate: Rate | None = None
    batch_size: Annotated[int, Field(ge=1, le=10**9)] | None = None
    reduction: Literal["mean", "sum"] = "mean"
    l2: Penalty = 0.0
    degree: Annotated[int, Field(ge=1, le=10)] = 1
    standardize: bool = True
    balance: bool = True
    confidence: Literal["distance", "score"] = "distance"
    validation_fraction: Annotated[Finite, Field(ge=0, le=0.9)] = 0.0
    initial_weights: Weights | None = None
    tree: Annotated[Any, AfterValidator(as_tree)] | None = None
    l1: Penalty = 0.0
    optimizer: Annotated[str, AfterValidator(lambda name: one_of(name, OPTIMIZERS))] = "plain"
    momentum: Annotated[Finite, Field(ge=0, le=0.99)] = 0.9
    rate_changes: Annotated[
        tuple[tuple[StepCount, Rate], ...],
        AfterValidator(lambda changes: tuple(sorted(dict(changes).items()))),
    ] = ()
    basis: Annotated[str | Callable[[Floats], Any], BeforeValidator(_basis)] = "polynomial"
    terms_off: tuple[str, ...] = ()
    centres: Annotated[int, Field(ge=2, le=8)] = 4
    width: Annotated[Finite, Field(ge=0.25, le=3)] = 0.75
    frequency: Annotated[int, Field(ge=1, le=5)] = 2
