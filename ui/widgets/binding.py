"""Widgets that show a value of the project and change it, and keep no state of their own."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import InputError
from player.workspace.actions.action import Action
from player.workspace.actions.settings import ChangeOptions
from player.workspace.effects import Notice, Signal

from ..server import sessions
from . import text

Widget = Callable[..., Any]


@dataclass
class _Binding:
    shown: Any  # The widget's value when we last looked.
    version: int = 0


def callback(change: Callable[[], object]) -> Callable[[], None]:
    """A widget's callback, whose refusal becomes a notice."""

    def call() -> None:
        session = sessions.current()
        session.tell(Signal("dismiss"))
        try:
            change()
        except InputError as error:
            session.tell(Notice(str(error)))

    return call


def acting(action: Action) -> Callable[[], None]:
    """A button's callback, which applies this action."""
    return callback(lambda: sessions.act(action))


def change_options(section: str, **changes: Any) -> None:
    """Inside a callback, sets some fields of one section of the project."""
    sessions.act(ChangeOptions(section, changes))


def bound(
    widget: Widget, label: str, key: str, value: Any, change: Callable[[Any], object], **more: Any
) -> None:
    """A widget that shows `value`, and calls `change` with the user's new one.

    The value is the widget's default, and a value that changes by other means gets a new widget.
    Setting a widget's state would race with the browser: until the new state arrives, each rerun
    carries the old one, which would pass for the user's choice and undo their work.
    """
    binding = st.session_state.setdefault("bindings", {}).setdefault(key, _Binding(value))
    name = f"{key}-v{binding.version}"

    def changed() -> None:
        new = st.session_state.get(name, binding.shown)
        # The browser may still be reporting a replaced widget, or the value that it was given.
        if name == f"{key}-v{binding.version}" and new != binding.shown:
            callback(lambda: change(new))()
            binding.shown = new

    if name not in st.session_state:
        binding.shown = value
    elif st.session_state[name] != binding.shown:
        changed()  # Streamlit ends a callback if another rerun is asked for while it runs.
        st.rerun()
    elif binding.shown != value:
        binding.version, binding.shown = binding.version + 1, value
        name = f"{key}-v{binding.version}"

    if widget == st.selectbox:
        options = list(more["options"])
        more["index"] = options.index(value) if value in options else None
    else:
        more["value"] = value
    widget(label, key=name, on_change=changed, **more)


def setting(section: str, **changes: Any) -> Callable[[], None]:
    """A button's callback, which sets some fields of one section of the project."""
    return acting(ChangeOptions(section, changes))


def stops(usual: Iterable[float], value: float) -> list[float]:
    """A slider's usual stops, and the present value, which a link may have put between them."""
    return sorted({*usual, value})


@contextmanager
def refusals() -> Iterator[None]:
    """Show an `InputError` in place of the rest of the block."""
    try:
        yield
    except InputError as error:
        text.warn(error)


def choice(label: str, value: Any = None, **more: Any) -> None:
    """A row of buttons, one of which is always chosen."""
    st.segmented_control(label, default=value, required=True, **more)
