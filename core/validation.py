"""Frozen dataclasses that check their own fields against their annotations."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, Self, TypeVar, get_type_hints

import numpy as np
import pydantic
from pydantic import TypeAdapter, ValidationError
from pydantic_core.core_schema import is_instance_schema

from .controls import Control, refusal

Finite = Annotated[float, pydantic.Field(allow_inf_nan=False)]
Mark = TypeVar("Mark")
T = TypeVar("T")
# Takes any instance as it is. pydantic's `InstanceOf` would first build a check for all its fields.
Instance = Annotated[T, pydantic.GetPydanticSchema(lambda kind, _: is_instance_schema(kind))]


@dataclass(frozen=True)
class Validated:
    """Converts each field to its annotated type, or raises `InputError`.

    Text converts too ("3" to 3), so links and files pass through the same checks as code.
    """

    def __post_init__(self) -> None:
        kind: type = type(self)
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if _is_default(value, field.default):
                continue
            if isinstance(value, np.ndarray | np.generic):
                value = value.tolist()
            try:
                object.__setattr__(self, name, _adapter(kind, name).validate_python(value))
            except ValidationError as error:
                refused = refusal(name.replace("_", " ").capitalize(), value, error)
                refused.add_note(f"The field is {kind.__name__}.{name}.")
                raise refused from None

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replace(self, **changes)


@cache
def controls(kind: type) -> dict[str, Control]:
    """The description of each of a class's fields that has one."""
    return marks(kind, Control)


def marks(kind: type, mark: type[Mark]) -> dict[str, Mark]:
    """For each of a class's fields, the part of its annotation that is a `mark`, if it has one."""
    return {
        name: part
        for name, hint in _hints(kind).items()
        for part in getattr(hint, "__metadata__", ())
        if isinstance(part, mark)
    }


def _is_default(value: Any, default: Any) -> bool:
    """A default needs no check. Equal is not enough, since 1 == 1.0 == True, in a tuple too."""
    if type(value) is type(default) and isinstance(value, str | int | float):
        return bool(value == default)
    return value is default


@cache
def _adapter(kind: type, name: str) -> TypeAdapter[Any]:
    """Each takes a while to build, and most fields never leave their defaults."""
    return TypeAdapter(_hints(kind)[name])


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)
