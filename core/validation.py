"""Frozen dataclasses that check their own fields against their annotations."""

import reprlib
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, Self, get_type_hints

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from .errors import InputError

Finite = Annotated[float, Field(allow_inf_nan=False)]
Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]
Matrix = tuple[tuple[Finite, ...], ...]


@dataclass(frozen=True)
class Validated:
    """Converts each field to its annotated type, or raises `InputError`.

    Text converts too ("3" to 3), so links and files pass through the same checks as code.
    """

    def __post_init__(self) -> None:
        kind: type = type(self)
        for name, adapter in _adapters(kind).items():
            value = getattr(self, name)
            if isinstance(value, np.ndarray | np.generic):
                value = value.tolist()
            try:
                object.__setattr__(self, name, adapter.validate_python(value))
            except ValidationError as error:
                reason = error.errors()[0]["msg"].removeprefix("Value error, ")
                reason = reason.replace("Input should", "it should")
                raise InputError(f"{name} cannot be {reprlib.repr(value)}: {reason}.") from None

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replace(self, **changes)


def one_of(value: str, choices: dict[str, Any]) -> str:
    """For a field whose values are the keys of a registry."""
    if value not in choices:
        raise ValueError(f"it should be one of {', '.join(choices)}")
    return value


@cache
def _adapters(kind: type) -> dict[str, TypeAdapter[Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: TypeAdapter(hints[field.name]) for field in fields(kind)}
