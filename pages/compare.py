"""Several runs on the same data and split, under one set of play controls."""

import streamlit as st

from player.scenes.scene import Scene
from ui.panels import comparison, layout
from ui.visit import state
from ui.widgets import stage

project = state.project()
with st.sidebar:
    form = comparison.chosen_form()
    form.group("Model")
    comparison.add_or_remove()
with layout.top_row(with_model=False):
    comparison.presets()
layout.sidebar(form)

if outcomes := comparison.trained():
    titles = comparison.titles(project.panel_settings())
    stage.show(Scene.of(project, "compare", outcomes, titles=titles))
    comparison.table(titles, outcomes)
else:
    comparison.too_much()
