"""The home page: choose or draw data, and watch a classifier learn it."""

from player.scenes.scene import playground_scene
from ui.panels import layout
from ui.panels.settings import project_form
from ui.visit import runs, state
from ui.widgets import stage

project = state.project()
layout.top_row()
layout.sidebar(project_form())  # Before training, so that its controls can interrupt a long run.
stage.show(playground_scene(project, runs.trained(project.data, project.settings)))
