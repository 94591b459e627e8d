"""The open lesson, above its live set-up: the task, the goal as it stands, and the way on."""

import html
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import streamlit as st

from core import Dataset, InputError, Run, Settings
from core.lessons.claims import DATA, Goal, Reading
from core.lessons.lesson import Lesson
from core.phrases import listed
from core.validation import controls
from player.workspace import Snapshot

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
    with st.popover(label, key="lesson-question"):
        lessons.question(lesson)
        lessons.explanation(lesson)


def _figures(lesson: Lesson) -> None:
    project = state.project()
    shown = (claim.read(project, _train) for claim in lesson.claims if claim.text)
    items = [_item(reading) for reading in shown]
    if lesson.goal:
        _goal(lesson, lesson.goal, items)
    elif items:
        _list(items)


def _goal(lesson: Lesson, goal: Goal, items: list[str]) -> None:
    work, progress = state.current(), lessons.progress()
    verdict = goal.judge(lesson.project(), work.project, _train)
    met_before = progress.work(lesson).met
    if verdict.met and not met_before:
        with work.lock:
            progress.keep_work(lesson, work.project, met=True)
        st.rerun()  # This rerun's message to the browser has already gone.

    items += [_item(reading, checked=True) for reading in verdict.readings]
    if verdict.met:
        items.append('<li class="bl-met">Goal met</li>')
    elif verdict.changed:
        items.append(f'<li class="bl-unmet">✗ Locked, but changed: {_names(verdict.changed)}</li>')
    else:
        free = _names(goal.unlocked) or "no setting"
        items.append(f"<li>{'Met earlier. ' if met_before else ''}You may change: {free}</li>")
    _list(items)
    if verdict.changed:
        st.button("Put back", type="tertiary", on_click=action(partial(_relock, lesson, goal)))


def _relock(lesson: Lesson, goal: Goal) -> None:
    work = state.current()
    put_back = goal.relocked(lesson.project(), work.project)
    if put_back.data != work.project.data:
        work.replace_data(Snapshot(put_back.data, put_back.recipe, put_back.frame))
    work.project = work.project.replace(settings=put_back.settings, compare=put_back.compare)


def _names(fields: Iterable[str]) -> str:
    labels = {name: control.label for name, control in controls(Settings).items()}
    return html.escape(listed(["Data" if name == DATA else labels[name] for name in fields]))


def _item(reading: Reading, checked: bool = False) -> str:
    words, value = html.escape(reading.text), f"<b>{reading.value}</b>"
    if not checked:
        return f"<li>{words}: {value}</li>"
    kind, mark = ("bl-holds", "✓") if reading.holds else ("bl-unmet", "✗")
    return f'<li class="{kind}">{mark} {words} (now {value})</li>'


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
