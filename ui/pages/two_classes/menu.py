"""Choosing the two classes and the topic."""

from functools import partial
from importlib import import_module

import streamlit as st

from core import Dataset, Project
from core.two_classes.pair import Pair, usable_classes

from ...server import jobs
from ...widgets import text
from ...widgets.binding import bound
from .controls import change


def class_pickers(project: Project) -> None:
    data = project.data
    filled = [name for name, count in zip(data.class_names, data.counts, strict=True) if count]
    if len(filled) < 2:
        return
    classes = usable_classes(data, project.two_classes.classes)
    with st.container(horizontal=True, wrap=False):
        for side, (sign, word) in enumerate((("+1", "positive"), ("−1", "negative"))):
            bound(
                st.selectbox,
                f"Class {sign}",
                f"two_classes-{word}",
                data.class_names[classes[side]],
                partial(_pick, data, classes, side),
                options=filled,
                help=f"The class that should get {word} scores. Pick the other one to swap them.",
            )


def _pick(data: Dataset, classes: tuple[int, int], side: int, name: str) -> None:
    if name in data.class_names:
        new = list(classes)
        new[side] = data.class_names.index(name)
        change(classes=classes[::-1] if new[0] == new[1] else new)


def _pair(data: Dataset, classes: tuple[int, int]) -> Pair:
    return Pair.of(data, classes)


def topic(project: Project) -> None:
    data, options = project.data, project.two_classes
    pair = jobs.compute(_pair, data, options.classes, label="Choosing the points")
    # A topic's module is imported on first use, because scikit-learn is slow to load.
    import_module(f".{options.topic}", __package__).show(pair, options)
    used = f"all {pair.total:,}"
    if len(pair.data) < pair.total:
        used = f"a stratified sample of {len(pair.data):,} of the {pair.total:,}"
    text.note(f"This page uses {used} points of the two classes, and holds none out.")
