"""A field described once: its name in words, its help, and the values that it may take.

One of these in a field's annotation checks the field, names it in refusals, and tells any host
what control to build for it.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

from pydantic import ValidationError, WrapValidator

from .errors import InputError
from .phrases import quoted


class Described(Protocol):
    """An entry of a table such as `LOSSES`."""

    @property
    def label(self) -> str: ...
    @property
    def help(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Control:
    """On its own, for a field that no standard control fits, such as a matrix."""

    label: str
    help: str = ""

    def check(self, value: Any) -> None:
        """Raise ValueError("it should be ...") if a value of the right type is not allowed."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return WrapValidator(self._validate).__get_pydantic_core_schema__(source, handler)

    def _validate(self, given: Any, convert: Any) -> Any:
        try:
            value = convert(given)
            if value is not None:
                self.check(value)
        except ValueError as error:
            raise refusal(self.label, given, error) from None
        return value


@dataclass(frozen=True, eq=False)
class Switch(Control):
    """On or off."""


@dataclass(frozen=True, eq=False)
class Buttons(Control):
    """One of a few values, all in view."""

    _: KW_ONLY
    choices: Mapping[str, str]  # Each value's label.

    def check(self, value: Any) -> None:
        one_of(value, self.choices)


@dataclass(frozen=True, eq=False)
class Menu(Control):
    """One of the entries of a table, including any that are added later."""

    _: KW_ONLY
    entries: Mapping[str, Described]

    def check(self, value: Any) -> None:
        if not callable(value):  # The field's type says whether a function may stand in.
            one_of(value, self.entries)


@dataclass(frozen=True, eq=False)
class Number(Control):
    """A number that is typed."""

    _: KW_ONLY
    low: float | None = None
    high: float | None = None
    positive: bool = False
    step: float | None = None  # How far one nudge moves it.
    blank: str = ""  # What None means, if the field may be None.

    def check(self, value: Any) -> None:
        if self.positive and value <= 0:
            raise ValueError("it should be above 0")
        if self.low is not None and self.high is not None:
            if not self.low <= value <= self.high:
                raise ValueError(f"it should be from {self.low:,} to {self.high:,}")
        elif self.low is not None and value < self.low:
            raise ValueError(f"it should be {self.low:,} or more")


@dataclass(frozen=True, eq=False)
class Slider(Number):
    """A number that slides evenly from `low` to `high`."""

    _: KW_ONLY
    percent: bool = False


@dataclass(frozen=True, eq=False)
class Stops(Number):
    """A number that slides along its usual values. A link may give one between them."""

    _: KW_ONLY
    stops: tuple[float, ...]


def one_of(value: str, choices: Mapping[str, Any]) -> None:
    if value not in choices:
        raise ValueError(f"it should be one of {', '.join(choices)}")


# By the first word of the kind of error that pydantic reports.
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list",
    "dict": "a set of names and values",
}


def refusal(label: str, value: Any, error: ValueError) -> InputError:
    """Why a field cannot take a value. A part with a description of its own speaks for itself."""
    reason = str(error)
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            return cause
        reason = str(cause or first["msg"]).replace("Input should", "it should")
        if first["type"] in ("missing", "too_short", "too_long"):
            reason = "it has the wrong number of parts"
        elif (
            first["type"] != "string_too_long"
            and (kind := first["type"].split("_")[0]) in _EXPECTED
        ):
            part = "each part" if any(isinstance(at, int) for at in first["loc"]) else "it"
            reason = f"{part} should be {_EXPECTED[kind]}"
    if isinstance(value, str):
        return InputError(f"{label} cannot be {quoted(value) if value else 'empty'}: {reason}.")
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15):
        return InputError(f"{label} cannot be {value:.15g}: {reason}.")
    return InputError(f"{label} cannot be {'empty' if value is None else 'used'}: {reason}.")
