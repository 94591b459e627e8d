"""The Degree and Penalty views: one setting swept, the other held."""

from collections.abc import Callable

import streamlit as st

from core import Run
from core.analysis.split_notice import split_notice
from core.columns.validation import validation_warning
from core.learning.problem import Problem
from core.overfitting.setup import Setup, prepare
from core.overfitting.sweeps import Fit, Sweep, converged_run, sweep_degree, sweep_penalty
from core.phrases import counted
from core.progress import Progress
from core.project.overfitting_options import PENALTIES
from player.notation import penalty, percent
from player.workspace.columns import split_of

from ...server import jobs, sessions
from ...widgets import figures, stage, text
from ...widgets.binding import setting, stops
from . import charts, controls


def show() -> None:
    project = sessions.project()
    options, setup = project.overfitting, prepare(project.data, project.settings)
    degree = min(options.degree, setup.degrees[-1])
    warning = validation_warning(project.data, *split_of(project.settings))
    about_split = split_notice(Problem(setup.data, setup.settings))
    controls.notes([*setup.notes, warning, about_split])
    picture, curves = st.columns(2, gap="medium")
    with picture, st.container(horizontal=True, gap="medium"):
        controls.field("degree", max_value=max(setup.degrees[-1], options.degree))
        controls.penalty_slider("l2")

    by_degree, l2 = options.view == "degree", options.l2
    values = setup.degrees if by_degree else tuple(stops(PENALTIES, l2))
    axis = charts.Axis.of(options.view, values, degree if by_degree else l2)
    work: Callable[..., Sweep] = sweep_degree if by_degree else sweep_penalty
    arguments = setup.data, setup.settings, *((l2,) if by_degree else (degree, values))
    # The chosen fit comes first, since the whole sweep may have to wait in the queue.
    sweep = jobs.ready(work, *arguments)
    run = sweep.runs[axis.chosen] if sweep else fit(setup, degree, l2).run
    with picture:
        show_fit(run)
    curves.markdown(summary(run))
    sweep = jobs.compute(
        work, *arguments, label=f"Fitting each {options.view}", seconds=setup.seconds
    )
    with curves:
        if sweep.validation_error is None and not about_split:
            _ask_for_validation(project.settings.validation_fraction)
        plot = charts.errors(axis, sweep.training_error, sweep.validation_error, 280)
        figures.show(plot, "errors", f"Training and validation error against the {options.view}")
        plot = charts.weight_sizes(axis, sweep.weight_size, 170)
        figures.show(plot, "sizes", f"The size of the weights against the {options.view}")
    unfinished = [label for label, ok in zip(axis.labels, sweep.converged, strict=True) if not ok]
    if unfinished:
        text.warn(
            f"Some fits did not converge ({axis.title}: {', '.join(unfinished)}), so their "
            "points are approximate. A larger penalty or a lower degree helps."
        )


def fit(setup: Setup, degree: int, l2: float) -> Fit:
    return jobs.compute(_fit, setup, degree, l2, label="Fitting")


def _fit(setup: Setup, degree: int, l2: float, progress: Progress) -> Fit:
    return converged_run(setup.problem(degree, l2), progress)


def show_fit(run: Run) -> None:
    """Its regions, and why the Playground's may differ at the same degree and penalty."""
    stage.still(run, "overfitting-player")
    steps = counted(sessions.project().settings.steps, "step")
    st.caption(
        f"Solved to the minimum. The Playground stops after {steps}, and may look different."
    )


def summary(run: Run, lead: str = "") -> str:
    """The model, and how often it is wrong."""
    problem, settings = run.problem, run.settings
    trained = f"{len(problem.training_rows):,} training points"
    wrong = f"**{percent(1 - run.accuracy[0])}** of {trained}"
    if run.validation_accuracy is not None:
        held = f"{len(problem.validation_rows):,} validation points"
        wrong += f" and **{percent(1 - run.validation_accuracy[0])}** of {held}"
    lead = lead or f"**Degree {settings.degree}, λ = {penalty(settings.l2)}**"
    return f"{lead} is wrong on {wrong}."


def _ask_for_validation(fraction: float) -> None:
    if fraction >= 0.5:
        text.warn("Each class needs two points before one can be held out. Add more points.")
        return
    text.warn("No point is held out, and training error alone cannot show overfitting.")
    st.button(
        "Hold out half",
        on_click=setting("settings", validation_fraction=0.5),
        help="Keeps half of each class away from training, to test the model on.",
    )
