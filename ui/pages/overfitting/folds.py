"""The Cross-validation view: the score of every degree and penalty, and the winner."""

import streamlit as st

from core import Run
from core.overfitting.cross_validation import checked_seconds, cross_validate
from core.overfitting.descent_plan import DescentPlan, plan_descent
from core.overfitting.setup import prepare
from player.notation import penalty, percent
from player.workspace.actions.visits import ShowExample

from ...server import jobs, sessions
from ...widgets import figures, text
from ...widgets.binding import callback, refusals
from . import charts, controls
from .sweep import fit, show_fit, summary


def show() -> None:
    project = sessions.project()
    setup, folds = prepare(project.data, project.settings), project.overfitting.folds
    controls.notes(setup.notes)
    picture, curves = st.columns(2, gap="medium")
    row = picture.container(horizontal=True, gap="medium", vertical_alignment="center")
    with row:
        controls.field("folds")

    seconds = checked_seconds(setup, folds)
    scores = jobs.compute(
        cross_validate, setup.data, setup.settings, folds, label="Cross-validating", seconds=seconds
    )
    degree, l2 = scores.winner
    run, converged = fit(setup, degree, l2)
    with picture:
        show_fit(run)
    with curves:
        controls.notes(scores.notes)
        st.markdown(
            f"**Degree {degree}, λ = {penalty(l2)} wins**, with an error of "
            f"**{percent(scores.mean[scores.best])}** ± {percent(scores.spread[scores.best])} "
            f"across {scores.errors.shape[-1]} folds. {summary(run, 'Refitted, it')}"
        )
        alt = "Mean cross-validation error for each degree and penalty"
        figures.show(charts.score_grid(scores, 260), "grid", alt)
        alt = "Each fold's error against the degree, at the winning penalty"
        figures.show(charts.fold_spread(scores, 190), "spread", alt)
    if unfinished := int((~scores.converged).sum()) + (not converged):
        text.warn(
            f"{unfinished} of {scores.converged.size + 1} fits did not converge, so some scores "
            "are approximate. Far-off points make high degrees hard to fit."
        )
    with row, refusals():
        _offer(run)


def _offer(winner: Run) -> None:
    data = sessions.project().data
    plan = jobs.compute(plan_descent, data, winner, label="Trying gradient descent", seconds=0.1)
    st.button(
        "Use the winner",
        type="primary",
        on_click=callback(lambda: _use(plan)),
        help=f"Opens the Playground with this degree and penalty. {plan.note}",
    )


def _use(plan: DescentPlan) -> None:
    settings = plan.settings
    project = sessions.project().with_options("overfitting", degree=settings.degree, l2=settings.l2)
    project = project.replace(settings=settings, step=None, page="playground")
    sessions.act(ShowExample(project, "Winner of the cross-validation", plan.note))
