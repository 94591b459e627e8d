"""Choosing a dataset, and the controls that shape and split it."""

from typing import Any

import streamlit as st

from core import Recipe
from core.data import editing
from core.data.catalog import DATASETS
from core.data.generators import GENERATORS
from core.limits import MAX_CLASSES

from ..visit import state
from ..widgets.binding import Widget, bound, option, stops

_OWN, _BLANK = "own", "blank"
_LABELS = {name: entry.label for name, entry in DATASETS.items()}
_LABELS |= {_BLANK: "Draw your own", _OWN: "Your data"}
_SEEDS = {"min_value": 0, "max_value": 2**32 - 1}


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
        _use((work.project.recipe or Recipe()).replace(name=name))
    elif work.own:
        work.set_data(*work.own)


def _use(recipe: Recipe) -> None:
    state.current().set_data(recipe.make(), recipe)


def shape_controls() -> None:
    """Size, classes, noise and seed, where the data is generated."""
    recipe = state.project().recipe
    if not recipe:
        return
    st.caption(DATASETS[recipe.name].help)
    if recipe.name not in GENERATORS:
        return

    def field(widget: Widget, label: str, name: str, **more: Any) -> None:
        def change(value: Any) -> None:
            _use((state.project().recipe or recipe).replace(**{name: value}))

        bound(widget, label, f"recipe-{name}", getattr(recipe, name), change, **more)

    sizes = stops([12, 30, 60, 100, 200, 300, 500, 1000, 3000, 10_000, 30_000], recipe.size)
    field(st.select_slider, "Points", "size", options=sizes, help="How many, over all classes.")
    many = "Each has its own colour and shape."
    field(st.slider, "Classes", "classes", min_value=2, max_value=MAX_CLASSES, help=many)
    scatter = "How far points stray from their class's pattern."
    field(st.slider, "Noise", "noise", min_value=0.0, max_value=1.0, step=0.05, help=scatter)
    field(st.number_input, "Data seed", "seed", **_SEEDS, help="Another seed, another sample.")


def split_controls() -> None:
    option(
        st.slider,
        "Held out for validation",
        "settings",
        "validation_fraction",
        min_value=0.0,
        max_value=0.9,
        step=0.05,
        format="percent",
        help="Hollow points. The model never learns from them, so they show how it generalises.",
    )
    decides = "Decides the split, the starting weights and the order of the batches."
    option(st.number_input, "Training seed", "settings", "seed", **_SEEDS, help=decides)
