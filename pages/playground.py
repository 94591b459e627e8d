"""The home page: choose or draw data, and watch a classifier learn it."""

from ui import layout, player, runs, state
from ui.controls import project_form

project = state.project()
layout.top_row()
player.show(player.playground_scene(project, runs.trained(project.data, project.settings)))
layout.sidebar(project_form())
