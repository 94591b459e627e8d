"""The home page: choose or draw data, and watch a classifier learn it."""

import streamlit as st

from player.scenes.scene import playground_scene
from ui.panels import layout, lessons
from ui.panels.settings import project_form
from ui.visit import runs, state
from ui.widgets import stage

project = state.project()
layout.top_row()
if not st.context.is_embedded or lessons.is_open():  # A lesson's task may need any setting.
    layout.sidebar(project_form())  # Before training, so that its controls can interrupt it.
stage.show(playground_scene(project, runs.trained(project.data, project.settings)))
