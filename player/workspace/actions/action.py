"""What an action is, and the door through which the shell's actions come in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from core import InputError

from ..work import Workspace


class Action:
    """One thing that a user does. Each kind is a frozen dataclass, made by `@action`."""

    def apply(self, work: Workspace) -> Workspace:
        """Raises `InputError` to refuse it, or `Pending` if it must wait for long work."""
        raise NotImplementedError


Kind = TypeVar("Kind", bound=type[Action])

# Those that the shell may send, by their `kind`. web/sync/actions.js is written from this table.
SENT_BY_THE_SHELL: dict[str, type[Action]] = {}


@dataclass_transform(frozen_default=True)
def action(kind: str | None = None) -> Callable[[Kind], Kind]:
    """`kind` is the action's name in a message. Without one, only Python can make the action."""

    def register(cls: Kind) -> Kind:
        dataclass(frozen=True)(cls)
        if kind:
            SENT_BY_THE_SHELL[kind] = cls
        return cls

    return register


class MalformedAction(InputError):
    def __init__(self, fault: str) -> None:
        super().__init__(
            f"The page sent a change that this version of Boundary Lab does not know ({fault}), "
            "so it was left out. Reload the page."
        )


def read_action(message: dict[str, Any]) -> Action:
    """A message as its action, with every field checked against its type."""
    kind = message.get("kind")
    if not isinstance(kind, str) or kind not in SENT_BY_THE_SHELL:
        raise MalformedAction(f"{kind!r:.40}")
    try:
        return _reader(kind).validate_python(message)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"][:1]))
        raise MalformedAction(f"{kind} {where}".strip()) from None


@cache
def _reader(kind: str) -> TypeAdapter[Action]:
    """Made when the first action of its kind comes, so that starting stays quick."""
    return TypeAdapter(SENT_BY_THE_SHELL[kind])
