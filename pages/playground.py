"""The home page: choose or draw data, and watch a classifier learn it."""

from ui import layout, player, runs, state
from ui.controls import project_form

project = state.project()
layout.top_row()
layout.sidebar(project_form())  # Before training, so that its controls can interrupt a long run.
player.show(player.playground_scene(project, runs.trained(project.data, project.settings)))
