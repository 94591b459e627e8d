"""The open lesson, above its live set-up: the task, the goal as it stands, and the way on."""

import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import streamlit as st

from core import Dataset, InputError, Run, Settings
from core.lessons.lesson import Lesson
from player.lessons.figures import Figure, put_back, standing

from ..visit import runs, state
from ..widgets.binding import action
from . import lessons

_measure = st.components.v2.component(
    "boundary_lab_lesson_bar",
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


@contextmanager
def above() -> Iterator[None]:
    """Around a page. The measuring comes after it, so that its controls never wait for that."""
    with st.container(key="lesson", gap=None):
        if lesson := lessons.beside_page():
            _heading(lesson)
            st.markdown(lesson.task)
            figures = st.container(key="lesson-figures", horizontal=True, gap="xsmall")
            _measure(key="lesson-measure")
    yield
    if lesson:
        with figures:
            _figures(lesson)


def _heading(lesson: Lesson) -> None:
    def button(label: str, icon: str, words: str, then: Callable[[], object]) -> None:
        def leave() -> None:
            lessons.progress().keep_work(lesson, state.project())
            then()

        key, icon = f"at-step-lesson-{icon}", f":material/{icon}:"
        st.button(label, key, words, action(leave), type="tertiary", icon=icon)

    following = lessons.neighbour(lesson, 1)
    with st.container(key="lesson-head", horizontal=True, vertical_alignment="center", gap=None):
        st.markdown(f"**{lessons.number(lesson)}\\. {lesson.title}**")
        _question(lesson)
        again = "Opens the lesson's set-up afresh."
        button("Start again", "replay", again, partial(lessons.start, lesson))
        back = "To this lesson's question, and the list of lessons."
        button("Back", "arrow_back", back, partial(lessons.read, lesson))
        if following:
            button(
                "Next lesson", "arrow_forward", following.title, partial(lessons.read, following)
            )
        mine = "Brings your own settings back."
        button("Close the lesson", "close", mine, state.current().take_back)


def _question(lesson: Lesson) -> None:
    answered = lessons.progress().answer(lesson).text
    label = "The explanation" if answered else "The question"
    with st.popover(label, key="lesson-question"), st.container(key="lesson-reading"):
        lessons.question(lesson)
        lessons.explanation(lesson)


def _figures(lesson: Lesson) -> None:
    work = state.current()
    figures, newly_met, strayed = standing(lesson, work, _train)
    if newly_met:
        with work.lock:
            lessons.progress().keep_work(lesson, work.project, met=True)
        st.rerun()  # This rerun's message to the browser has already gone.
    if figures:
        _list([_item(figure) for figure in figures])
    if strayed:
        st.button("Put back", type="tertiary", on_click=action(partial(put_back, lesson, work)))


def _item(figure: Figure) -> str:
    kind, before, value, after = map(html.escape, figure)
    return f'<li class="bl-{kind}">{before}<b>{value}</b>{after}</li>'


def _list(items: list[str]) -> None:
    st.html(
        f'<div role="status"><ul class="bl-readings" title="At the last step">{"".join(items)}'
        "</ul></div>",
        width="content",
    )


def _train(data: Dataset, settings: Settings) -> Run:
    run, notice = runs.trained(data, settings)
    if run is None:
        raise InputError(notice)
    return run
