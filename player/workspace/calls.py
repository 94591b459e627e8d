"""A function with its arguments, and the key under which a cache keeps the result.

Nobody picks a key by hand. It is made of the function and of all that is in its arguments, so it
cannot leave out something that the result depends on. Large values stand in it as digests, so a
key keeps none of them in memory.
"""

import hashlib
import inspect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

import numpy as np

from core import Settings
from core.progress import Progress, no_progress

T = TypeVar("T")
_SMALL = (str, int, float, Enum, np.generic, Settings)  # These stand in a key as they are.


@dataclass(frozen=True)
class Call(Generic[T]):
    """`function` is a module's own function, or a method taken from its class.

    >>> from core import Recipe
    >>> Call(Recipe.make, (Recipe("rings", size=90),))().counts.tolist()
    [30, 30, 30]
    """

    function: Callable[..., T]
    arguments: tuple[Any, ...]

    def __post_init__(self) -> None:
        # Python names a closure "outer.<locals>.inner", and a lambda "<lambda>".
        if not inspect.isfunction(self.function) or "<" in self.function.__qualname__:
            raise TypeError(
                f"{self.function!r} may depend on more than its arguments, so its result cannot "
                "be cached. Use a module's own function, or a method taken from its class."
            )

    @property
    def cache_key(self) -> Hashable:
        return self.function, key_of(self.arguments)

    def __call__(self, progress: Progress = no_progress) -> T:
        if "progress" in inspect.signature(self.function).parameters:
            return self.function(*self.arguments, progress=progress)
        return self.function(*self.arguments)


def key_of(value: object) -> Hashable:
    """A small value that is equal only for arguments with the same content.

    A class that is large, or has parts that follow from its others, gives its own `cache_key`.
    A value that can change, such as a list or a dictionary, raises `TypeError`.
    """
    kind: Any = type(value)
    if value is None or isinstance(value, _SMALL):
        return kind, value  # The type tells 1 from 1.0 and from True.
    if hasattr(kind, "cache_key"):
        return kind, value.cache_key  # type: ignore[attr-defined]
    if isinstance(value, tuple):
        return kind, *map(key_of, value)
    if isinstance(value, frozenset):
        return kind, frozenset(map(key_of, value))
    if isinstance(value, bytes):
        return kind, hashlib.blake2b(value).digest()
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return kind, value.dtype, value.shape, key_of(value.tobytes())
    if isinstance(value, Mapping) and isinstance(value, Hashable):
        return kind, frozenset(map(key_of, value.items()))
    if is_dataclass(value) and kind.__dataclass_params__.frozen:
        return kind, *(key_of(getattr(value, field.name)) for field in fields(value))
    raise TypeError(
        f"A {kind.__name__} is not an immutable value, so it cannot be an argument of cached work. "
        "Use a tuple or a frozen dataclass."
    )
