"""Choosing a dataset, and the controls that shape it."""

import streamlit as st

from core.controls import Menu
from player.hosts.form import data_menu, recipe_fields

from ..visit import bridge, components, state
from ..widgets import text
from ..widgets.controls import control, field

_shelf_list = st.components.v2.component(
    "boundary_lab_shelf", js=components.entry("shelf"), isolate_styles=False
)


def picker() -> None:
    data = data_menu(state.current())
    assert isinstance(data.control, Menu)
    now = data.control.entries[data.value]
    key = f"dataset-{hash(now.label)}"  # A select box holds on to an option's former name.
    words = f"{now.help} {data.control.help} Rename or delete them under “Your datasets”."
    control(data.control, key, data.value, data.change, help=words.strip())


def shelf() -> None:
    """The browser lists, renames and deletes them itself, since it is their keeper."""
    work = state.current()
    if work.shelf.fault:
        text.warn(bridge.shelf_warning(work))
    else:
        st.caption("What you draw or upload is kept in this browser, even after the tab is closed.")
    _shelf_list(key="shelf")


def shape_controls() -> None:
    """Size, classes, noise and seed, where the data is generated."""
    for each in recipe_fields(state.current()):
        field(each, f"recipe-{each.name}")
