"""Puts the player on a page."""

import streamlit as st

from core import Run
from core.project.extent import fitted_extent
from player.scenes.outcome import Outcome
from player.scenes.scene import Scene

from ..visit import components, jobs, state

# Outside a shadow root, the page's styles can lay the player out for a lesson or a projector.
_player = st.components.v2.component(
    "boundary_lab_player", js=components.entry("player"), isolate_styles=False
)


def show(scene: Scene, key: str | None = None) -> None:
    """Send a scene. One that has not changed costs neither work nor traffic."""
    packed = jobs.compute(("scene", *scene.identity), scene.packed, "Painting")
    _player(key=key or f"{scene.kind}-player", data=packed)


def still(run: Run, key: str) -> None:
    """The regions of a run made of one set of weights, with no play controls."""
    project = state.project()
    extent = project.extent if run.data == project.data else fitted_extent(run.data.points)
    show(Scene("still", run.data, extent, project.view, [Outcome(run)]), key)
