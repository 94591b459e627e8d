"""Puts parts of the shell in the middle of a page that Streamlit draws."""

from core import Run
from core.project.extent import fitted_extent
from player.scenes.outcome import Outcome
from player.scenes.scene import Scene

from ..server import components, jobs, sessions

_player = components.component("player")
_importer = components.component("importer")


def show(scene: Scene, key: str | None = None) -> None:
    """Send a scene. One that has not changed costs neither work nor traffic."""
    packed = jobs.compute(Scene.packed, scene.essentials(), label="Painting")
    _player(key=key or f"{scene.kind}-player", data=packed)


def importer() -> None:
    """The box that takes a table, and the controls that say how it is read."""
    _importer(key="importer")


def still(run: Run, key: str) -> None:
    """The regions of a run made of one set of weights, with no play controls."""
    project = sessions.project()
    extent = project.extent if run.data == project.data else fitted_extent(run.data.points)
    show(Scene("still", run.data, extent, project.view, [Outcome(run)]), key)
