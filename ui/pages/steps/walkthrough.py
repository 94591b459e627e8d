"""The current run's step, with the stage beside its arithmetic."""

import re
from collections.abc import Callable

import numpy as np
import streamlit as st

from core.analysis import narration
from core.analysis.arithmetic import PointArithmetic, StepArithmetic
from core.arrays import Floats
from player.notation import coordinates_note, pretty_term
from player.scenes.scene import Scene

from ...server import sessions
from ...widgets import stage, text
from ...widgets.binding import bound, change_options
from ...widgets.controls import option
from . import arithmetic, plainly
from .typeset import Sheet, equation

MOST_ROWS, MOST_COLUMNS = 6, 6
MOST_IN_MENU = 300
_WAITING = (
    '<p class="bl-waiting">Waiting for the player: this is an earlier update. '
    "Pause, or play at 1 or 2 steps a second.</p>"
)


def show() -> None:
    project = sessions.project()
    outcome = sessions.outcome(project.data, project.settings)
    run, step, point = outcome.run, None, None
    if run and run.steps:
        wanted = run.steps if project.step is None else project.step
        step = StepArithmetic(run, min(max(wanted, 1), run.steps))
        row = project.view.point
        point = step.point(row if row is not None and row < len(run.data) else step.example_row())

    if run and not run.diverged and outcome.notice == run.warning:
        outcome = outcome._replace(notice="")  # It is about the whole run, and not this step.

    picture, sums = st.columns([5, 6], gap="medium")
    with picture:
        explained = point.row if point else None
        stage.show(Scene.of(project, "step", [outcome], explained=explained))
    with sums, st.container(key="arithmetic", gap="xsmall"):
        st.html(_WAITING)
        if step and point:
            _explain(step, point)
        else:
            st.info(
                "There is no update to explain yet: the run needs points and at least one step."
            )


def _explain(step: StepArithmetic, point: PointArithmetic) -> None:
    st.info(text.markdown(narration.before_and_after(step, point)))
    in_full = sessions.project().calculator.working
    with st.container(horizontal=True, vertical_alignment="center"):
        option("calculator", "working")
        if not (in_full or sessions.work().enlargement):
            st.caption(f"This is point {point.row + 1}. Click another in the picture.")
    if in_full:
        _in_full(step, point)
    else:
        _plainly(step, point)


def _plainly(step: StepArithmetic, point: PointArithmetic) -> None:
    problem = step.run.problem
    followed = plainly.classifier_to_follow(step, point)
    movement = np.abs(step.after - step.before)[followed]
    sheet = Sheet(problem, _most(_relevance(point), MOST_ROWS), _most(movement, MOST_COLUMNS))
    _heading(1, "What this point asks for")
    st.html(plainly.scores(sheet, point))
    _heading(2, "The gradient, and one step against it")
    st.html(plainly.weights(sheet, step, point))
    _heading(3, "The result")
    st.markdown(narration.describe_batch(step))
    text.note(_about_the_weights(step))


def _about_the_weights(step: StepArithmetic) -> str:
    problem, words = step.run.problem, coordinates_note(step.run)
    if problem.has_one_boundary and problem.shape[0] == 2:
        words += " Training keeps a score for each class. The Playground joins them into one."
    return words


def _in_full(step: StepArithmetic, point: PointArithmetic) -> None:
    settings = step.run.settings
    st.markdown(narration.describe_batch(step))
    result = st.container()
    if not (presenting := sessions.work().enlargement):
        _point_menu(step, point)
    sheet = _sheet(step, point)
    result.html(arithmetic.result(sheet, step))
    if presenting:  # The whole working would run off a projector's screen.
        parts = arithmetic.scores(sheet, point), arithmetic.point_gradient(sheet, point)
        st.html(arithmetic.features(sheet, point) + "".join(map(equation, parts)))
        return

    _heading(1, "Features and scores")
    weights = sheet.matrix("weights", "W", step.before)
    st.html(arithmetic.features(sheet, point) + equation(weights, arithmetic.scores(sheet, point)))
    text.note(_about_the_weights(step))
    _heading(2, "This point's loss and gradient")
    st.latex(arithmetic.loss_tex(sheet, point))
    st.html(equation(arithmetic.point_gradient(sheet, point)))
    _heading(3, "Adding up the batch")
    st.caption(arithmetic.share_words(step, point))
    st.html(arithmetic.batch_sum(sheet, step, point))
    _heading(4, "The update")
    if not settings.l2:
        st.caption("There is no L2 penalty, so G is the batch's gradient.")
    if tex := step.run.problem.optimizer.tex:
        st.latex(re.sub(r"<(\w+)>", lambda name: f"{getattr(settings, name[1]):g}", tex))
    st.html(arithmetic.direction(sheet, step) + arithmetic.update(sheet, step))


def _heading(position: int, title: str) -> None:
    st.html(f'<h2 class="bl-heading">{position}. {title}</h2>')


def _point_menu(step: StepArithmetic, point: PointArithmetic) -> None:
    data, pinned = step.run.data, sessions.project().view.point == point.row

    def label(row: int) -> str:
        if row < 0:
            return "Follow the batch (a misclassified point first)"
        x, y = data.points[row]
        return f"Point {row + 1}: {data.class_names[data.labels[row]]} at ({x:.5g}, {y:.5g})"

    spread = step.batch[:: -(-len(step.batch) // MOST_IN_MENU)]
    bound(
        st.selectbox,
        f"Point {point.row + 1} is explained. Click another in the picture, or pick from the batch",
        "explained-point",
        point.row if pinned else -1,
        lambda row: change_options("view", point=None if row < 0 else row),
        options=[-1, *sorted({*spread.tolist(), point.row})],
        format_func=label,
    )


def _sheet(step: StepArithmetic, point: PointArithmetic) -> Sheet:
    """A large model is shown in part: what this step affects most, or what the user picks."""
    problem = step.run.problem
    movement = np.abs(step.after - step.before).max(axis=0)
    names, terms = problem.classifier_names, problem.features.names
    with st.container(horizontal=True):
        rows = _some("Classifiers", _relevance(point), MOST_ROWS, names.__getitem__)
        columns = _some("Features", movement, MOST_COLUMNS, lambda f: pretty_term(terms[f]))
    return Sheet(problem, rows, columns)


def _some(label: str, importance: Floats, most: int, name: Callable[[int], str]) -> list[int]:
    everything = list(range(len(importance)))
    if len(everything) <= most:
        return everything
    picked = st.multiselect(
        f"{label} shown",
        everything,
        format_func=name,
        max_selections=2 * most,
        placeholder=f"The {most} most affected of {len(everything)}",
        help="The sums use all of them; only some fit on the page.",
    )
    return sorted(picked) or _most(importance, most)


def _most(importance: Floats, count: int) -> list[int]:
    return sorted(np.argsort(-importance, kind="stable")[:count].tolist())


def _relevance(point: PointArithmetic) -> Floats:
    """Of each classifier. Those that see the point come before those that do not."""
    return np.abs(point.slopes) + 1e-300 * (point.targets != 0)
