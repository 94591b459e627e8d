"""Choosing a dataset, and the controls that shape it."""

from functools import partial
from typing import Any

import streamlit as st

from core import Recipe
from core.data import editing
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.validation import controls
from player.workspace import Snapshot

from ..visit import bridge, components, state
from ..widgets import text
from ..widgets.binding import bound
from ..widgets.controls import control

_SHOWN, _BLANK = "shown", "blank"
_LABELS = {_BLANK: "Draw your own"} | {name: entry.label for name, entry in DATASETS.items()}

_shelf_list = st.components.v2.component(
    "boundary_lab_shelf", js=components.entry("shelf"), isolate_styles=False
)


def picker() -> None:
    """The user's own datasets, the latest first; then a blank stage and the examples."""
    work = state.current()
    recipe, own = work.project.recipe, work.shelf.names(reserved=_LABELS.values())
    labels = dict(reversed(own.items())) | _LABELS
    now = recipe.name if recipe else work.own if len(work.project.data) else _BLANK
    if now not in labels:  # From a link or a lesson, or deleted from the shelf.
        now, labels = _SHOWN, {_SHOWN: "The points on show"} | labels
    about = f"{DATASETS[recipe.name].help} " if recipe else ""
    bound(
        st.selectbox,
        "Data",
        f"dataset-{hash(labels.get(now))}",  # A select box holds on to an option's former name.
        work.shelf.wanted if work.shelf.wanted in labels else now,
        _choose,
        options=list(labels),
        format_func=labels.__getitem__,
        filter_mode=None,
        help=f"{about}You can draw on top of any dataset. Your own stay in this menu; rename or "
        "delete them under “Your datasets”.",
    )


def _choose(name: str) -> None:
    work = state.current()
    work.shelf.wanted = name if name in work.shelf.entries else None
    if name == _BLANK:
        work.replace_data(Snapshot(editing.blank()))
    elif name in DATASETS:
        work.use_example((work.project.recipe or Recipe()).replace(name=name))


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
    recipe = state.project().recipe
    if not recipe:
        return
    st.caption(DATASETS[recipe.name].help)
    if recipe.name not in GENERATORS:
        return

    def change(name: str, value: Any) -> None:
        state.current().use_example((state.project().recipe or recipe).replace(**{name: value}))

    for name in ("size", "classes", "noise", "seed"):
        value = getattr(recipe, name)
        control(controls(Recipe)[name], f"recipe-{name}", value, partial(change, name))
