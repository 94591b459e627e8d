"""A control with its value and what it does, for a host to draw.

web/hosts/playground/fields.js draws each kind.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from core.controls import Control, Number
from core.typed import read_number, show_number


@dataclass(frozen=True, eq=False)
class Pills(Control):
    """Any number of a few values."""

    _: KW_ONLY
    choices: Mapping[str, str]  # Each value's label.


@dataclass(frozen=True, eq=False)
class Button(Control):
    """Does one thing."""


@dataclass(frozen=True, eq=False)
class Caption(Control):
    """Only its label, in small type."""


class Entry(NamedTuple):
    """Of a menu."""

    label: str
    help: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    control: Control
    value: Any = None
    change: Callable[[Any], object] = lambda _: None
    locked: bool = False  # By the open challenge.

    def as_json(self) -> dict[str, Any]:
        value = self.value
        if type(self.control) is Number:
            value = "" if value is None else show_number(value)
        return {"name": self.name, "value": value, "locked": self.locked, **self.control.as_json()}

    def set(self, value: Any) -> None:
        """Take a browser's value. A number that is typed comes as its text."""
        control = self.control
        if type(control) is Number:
            blank = control.blank and not value.strip()
            whole = isinstance(self.value, int)
            value = None if blank else read_number(value, control.label, whole)
        self.change(value)
