"""Streamlit widgets built from the descriptions in `core.controls`."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.controls import Buttons, Control, Menu, Number, Slider, Stops, Switch
from core.typed import show_number
from core.validation import controls
from player.workspace.describe.fields import read_value

from ..server import sessions
from .binding import bound, change_options, choice, stops


def control(
    described: Control, key: str, value: Any, change: Callable[[Any], object], **more: Any
) -> None:
    """The widget for a described field. `more` adds to its arguments, or overrides them."""
    arguments: dict[str, Any] = {"help": described.help or None}
    widget: Callable[..., Any]
    match described:
        case Switch():
            widget = st.toggle
        case Buttons(choices=choices):
            widget = choice
            arguments |= {"options": list(choices), "format_func": choices.get, "wrap": True}
        case Menu(entries=entries):
            widget = st.selectbox
            arguments = {
                "options": list(entries),
                "format_func": lambda name: entries[name].label,
                "help": "\n\n".join(f"**{e.label}**: {e.help}" for e in entries.values()),
                "filter_mode": None,
            }
        case Slider():
            widget = st.slider
            arguments |= {"min_value": described.low, "max_value": described.high}
            arguments |= {
                "step": described.step,
                "format": "percent" if described.percent else None,
            }
        case Stops(blank=blank):
            widget, value = st.select_slider, blank if value is None else value
            usual = stops(described.stops, described.stops[0] if value == blank else value)
            arguments |= {"options": [*usual, blank] if blank else usual, "format_func": _stop}
            change = _none_for(blank, change)
        case Number():
            # A browser's own number field drops or misreads a comma without a word.
            widget, change = st.text_input, _reading(described, isinstance(value, int), change)
            value = "" if value is None else show_number(value)
            arguments |= {"placeholder": described.blank, "autocomplete": "off"}
        case _:
            raise TypeError(f"No standard widget fits {described.label}.")
    bound(widget, described.label, key, value, change, **arguments | more)


def option(section: str, name: str, **more: Any) -> None:
    """The control for one field of one section of the project, such as ("settings", "seed")."""
    options = getattr(sessions.project(), section)

    def change(new: Any) -> None:
        change_options(section, **{name: new})

    kind: type = type(options)
    described = controls(kind)[name]
    control(described, f"{section}-{name}", getattr(options, name), change, **more)


def _stop(value: float | str) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _reading(
    described: Number, whole: bool, change: Callable[[Any], object]
) -> Callable[[str], object]:
    return lambda typed: change(read_value(described, typed, whole))


def _none_for(blank: str, change: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda new: change(None if new == blank else new)
