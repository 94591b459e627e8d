"""Edit a run's starting weights by hand, and train from there."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Run
from core.learning.settings import Weights
from player.notation import coordinates_note, pretty_term
from player.scenes.scene import Scene
from player.workspace.actions.settings import StartFrom

from ...server import sessions
from ...widgets import stage, text
from ...widgets.binding import callback
from ...widgets.grid import editable


def show() -> None:
    project = sessions.project()
    outcome = sessions.outcome(project.data, project.settings)
    picture, numbers = st.columns([5, 6], gap="medium")
    with picture:
        stage.show(Scene.of(project, "start", [outcome]))
    with numbers:
        if outcome.run:
            _editor(outcome.run)
        if project.settings.initial_weights:
            st.button("Back to small seeded weights", on_click=callback(lambda: _start_from(None)))


def _start_from(weights: np.ndarray | None) -> None:
    sessions.act(StartFrom(weights))


def _editor(run: Run) -> None:
    problem = run.problem
    terms = ["bias", *map(pretty_term, problem.features.names[1:])]
    st.markdown(
        "Change any weight. The picture goes to step 0 to show it; press Play to train from there."
    )

    def change(rows: pd.DataFrame) -> tuple[Weights, tuple[str, ...]]:
        _start_from(rows.to_numpy(dtype=float))
        return sessions.project().settings.initial_weights or (), labels

    labels = (*problem.classifier_names, *terms)
    # Seeded weights are shown rounded, so that the first edit leaves numbers fit for a blackboard.
    shown = run.settings.initial_weights or tuple(map(tuple, run.weights[0].round(4).tolist()))
    editable(
        "start-weights",
        (shown, labels),
        lambda value: pd.DataFrame(value[0], index=list(problem.classifier_names), columns=terms),
        change,
        alt="The starting weights, a row for each classifier",
    )
    text.note(coordinates_note(run))
    step = sessions.project().step
    now = run.weights[run.steps if step is None else min(step, run.steps)]
    with st.container(horizontal=True):
        st.button("Start from zero", on_click=callback(lambda: _start_from(np.zeros_like(now))))
        from_now = callback(lambda: _start_from(now))
        st.button("Start from the step on show", on_click=from_now)
