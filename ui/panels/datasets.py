"""Choosing a dataset, and the controls that shape it."""

from functools import partial
from typing import Any

import streamlit as st

from core import Recipe
from core.data import editing
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.validation import controls

from ..visit import state
from ..widgets.binding import bound
from ..widgets.controls import control

_OWN, _BLANK = "own", "blank"
_LABELS = {name: entry.label for name, entry in DATASETS.items()}
_LABELS |= {_BLANK: "Draw your own", _OWN: "Your data"}


def picker() -> None:
    work = state.current()
    recipe = work.project.recipe
    name = recipe.name if recipe else _OWN if len(work.project.data) else _BLANK
    own = [_OWN] if work.own or name == _OWN else []
    about = DATASETS[name].help if recipe else "Your points stay in this menu while you try others."
    bound(
        st.selectbox,
        "Data",
        "dataset",
        name,
        _choose,
        options=[*own, _BLANK, *DATASETS],
        format_func=_LABELS.__getitem__,
        filter_mode=None,
        help=f"{about} You can draw on top of any dataset.",
    )


def _choose(name: str) -> None:
    work = state.current()
    if name == _BLANK:
        work.set_data(editing.blank())
    elif name != _OWN:
        work.use_example((work.project.recipe or Recipe()).replace(name=name))
    elif work.own:
        work.set_data(*work.own)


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
