"""Puts the player on a page."""

from collections.abc import Hashable

import streamlit as st

from core import Run
from core.project.extent import fitted_extent
from core.project.options import View
from player.scenes.outcome import Outcome
from player.scenes.scene import Scene

from ..visit import components, jobs, state

# Plotly styles its charts from the document's head, so the player cannot sit in a shadow root.
_player = st.components.v2.component(
    "boundary_lab_player", js=components.entry("player"), isolate_styles=False
)


def show(scene: Scene, key: str | None = None) -> None:
    """Send a scene. One that has not changed costs neither work nor traffic."""
    packed = jobs.compute(("scene", *_identity(scene)), scene.packed, "Painting")
    _player(key=key or f"{scene.kind}-player", data=packed)


def still(run: Run, key: str) -> None:
    """The regions of a run made of one set of weights, with no play controls."""
    project = state.project()
    extent = project.extent if run.data == project.data else fitted_extent(run.data.points)
    show(Scene("still", run.data, extent, project.view, [Outcome(run)]), key)


def _identity(scene: Scene) -> tuple[Hashable, ...]:
    view = scene.view
    needed = View(zoom=view.zoom, tab=view.tab, probe=view.probe, pair=view.pair)
    # A solver's weights do not follow from the settings, so the last weights are part of a run.
    runs = tuple(
        (notice, run and (run.settings, run.weights[-1].tobytes()))
        for run, notice in scene.outcomes
    )
    rest = (scene.kind, scene.extent, tuple(scene.titles), scene.explained)
    return scene.data.fingerprint, needed, runs, *rest
