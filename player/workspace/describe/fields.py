"""A control with its value and the action that it stands for. web/shell/fields.js draws each."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from core import InputError
from core.controls import Buttons, Control, Menu, Number, Slider, Stops, Switch, one_of, refusal
from core.typed import read_number, show_number

from ...scenes.packing import Json
from ..actions.action import Action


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


class Option(NamedTuple):
    """Of a menu."""

    label: str
    help: str = ""
    picture: str = ""  # SVG


@dataclass(frozen=True)
class Field:
    name: str  # What the shell knows it by. It stays the same when the label is reworded.
    control: Control
    value: Any = None
    action: Callable[[Any], Action] | None = None  # From a new value.
    locked: bool = False  # By the open challenge, or because it has nothing to do.
    wording: Callable[[Any], str] | None = None  # Of a slider's values.
    placeholder: str = ""  # Stands in for the value.
    badge: str = ""  # In the bar: another setting that acts on this one, and would be unseen.

    def as_json(self) -> Json:
        control, value = self.control, self.value
        more: Json = {}
        match control:
            case Slider() | Stops():
                more = {"kind": "slider", "options": self._stops(control)}
            case Number():
                value = "" if value is None else show_number(value)
                more = {"placeholder": control.blank}
            case Menu(entries=entries):
                options = (
                    (k, e.label, e.help, getattr(e, "picture", "")) for k, e in entries.items()
                )
                more = {"options": list(options)}
            case Buttons(choices=choices) | Pills(choices=choices):
                more = {"options": list(choices.items())}
        return {
            "name": self.name,
            "kind": type(control).__name__.lower(),
            "label": control.label,
            "help": control.help,
            "value": value,
            "locked": self.locked,
            "placeholder": self.placeholder,
            **({"badge": self.badge} if self.badge else {}),
            **more,
        }

    def action_for(self, value: Any) -> Action:
        """What the user means by giving it this value, or `InputError`."""
        if self.locked or self.action is None:
            raise InputError(f"“{self.control.label}” cannot be changed just now.")
        return self.action(read_value(self.control, value, whole=isinstance(self.value, int)))

    def _stops(self, control: Slider | Stops) -> list[tuple[float | None, str]]:
        """The usual values, and the present one, which a link may have put between them."""
        usual: Iterable[float]
        if isinstance(control, Stops):
            usual = control.stops
        else:
            low, high, gap = control.low or 0, control.high or 0, control.step or 1
            usual = (round(low + i * gap, 9) for i in range(round((high - low) / gap) + 1))
        words = self.wording or ("{:.0%}" if getattr(control, "percent", 0) else "{:,g}").format
        values = sorted({*usual, *([] if self.value is None else [self.value])})
        blank = [(None, control.blank)] if control.blank else []
        stops: list[tuple[float | None, str]] = [(value, words(value)) for value in values]
        # All of the points is the largest batch, but an automatic rate is no end of its scale.
        return [*blank, *stops] if control.positive else [*stops, *blank]


def read_value(control: Control, value: Any, whole: bool = False) -> Any:
    """A browser's value, if it is one that this control can give. A typed number comes as text."""
    if isinstance(control, Number) and isinstance(value, str):
        if control.blank and not value.strip():
            return None
        return read_number(value, control.label, whole)
    try:
        match control, value:
            case (Menu(entries=choices) | Buttons(choices=choices), str()):
                one_of(value, choices)
            case (Pills(choices=choices), list() | tuple()):
                for each in value:
                    one_of(str(each), choices)
                return [str(each) for each in value]
            case (Number(), int() | float() | None) | (Switch(), bool()) | (Button(), None):
                pass
            case _:
                raise ValueError("it takes another kind of value")
    except ValueError as error:
        raise refusal(control.label, value, error) from None
    return value


def button(name: str, label: str, action: Action, help: str = "", locked: bool = False) -> Field:
    return Field(name, Button(label, help), None, lambda _: action, locked)


def caption(name: str, words: str) -> Field:
    return Field(name, Caption(words))


def described(fields: Iterable[Field]) -> list[Json]:
    return [field.as_json() for field in fields]
