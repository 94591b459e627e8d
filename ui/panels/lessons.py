"""The Lessons page, and the ways into and out of a lesson. `lesson_bar` goes with the student."""

from functools import partial
from typing import Any

import streamlit as st

from core.lessons.lesson import Lesson, load_lessons
from core.project.project import Page
from player.lessons.progress import MAX_ANSWER, MAX_NAME, Progress
from player.lessons.report import answers_page, summary

from ..visit import state
from ..widgets.binding import action, bound

_OPEN = "open-lesson"


@st.cache_resource(ttl=5, show_spinner=False)
def available() -> tuple[list[Lesson], list[str]]:
    """Read again every few seconds, so that a teacher's new file appears without a restart."""
    return load_lessons()


def progress() -> Progress:
    return Progress(state.current().notes)


def _named(name: str) -> Lesson | None:
    return next((lesson for lesson in available()[0] if lesson.name == name), None)


def beside_page() -> Lesson | None:
    """The open lesson, on a page where it can be worked on."""
    project = state.project()
    if not project.lesson or project.page in ("lessons", "lectures"):
        return None
    return _named(project.lesson)


def is_open() -> bool:
    return beside_page() is not None


def locked() -> tuple[str, ...]:
    """The settings that the open challenge does not let the student change."""
    lesson = beside_page()
    return lesson.goal.locked if lesson and lesson.goal else ()


def arrive(page: Page) -> None:
    """On the Lessons page the address names the lesson being read, which is not yet open."""
    if page != "lessons":
        if state.project().page == "lessons":
            _stop_reading()
        st.session_state[_OPEN] = state.project().lesson
    elif lesson := beside_page():  # The student has left it by the menu of pages.
        with state.current().lock:
            progress().keep_work(lesson, state.project())


def _stop_reading() -> None:
    work = state.current()
    work.project = work.project.replace(lesson=st.session_state.get(_OPEN, ""))


def read(lesson: Lesson) -> None:
    """Show a lesson's question on the Lessons page."""
    work = state.current()
    work.project = work.project.replace(lesson=lesson.name, page="lessons")
    work.go_to("lessons")
    progress().go_to(lesson)


def start(lesson: Lesson) -> None:
    _stop_reading()
    state.current().open_lesson(lesson.project())
    progress().go_to(lesson)


def on_show() -> Lesson:
    return _named(state.project().lesson) or _named(progress().place) or available()[0][0]


def number(lesson: Lesson) -> int:
    return 1 + next((i for i, each in enumerate(available()[0]) if each.name == lesson.name), 0)


def neighbour(lesson: Lesson, way: int) -> Lesson | None:
    return dict(enumerate(available()[0], 1)).get(number(lesson) + way)


def contents(current: Lesson) -> None:
    by_name = {lesson.name: lesson for lesson in available()[0]}
    done = {name for name, lesson in by_name.items() if progress().is_done(lesson)}
    titles = {
        name: f"{i}\\. {lesson.title}{' ✓' if name in done else ''}"
        for i, (name, lesson) in enumerate(by_name.items(), 1)
    }
    bound(
        st.radio,
        "Lessons",
        f"lesson-menu-{len(done)}",  # A radio button knows its choice by its wording.
        current.name,
        lambda name: read(by_name[name]),
        options=list(titles),
        format_func=titles.get,
    )


def show(lesson: Lesson) -> None:
    st.header(lesson.title, anchor=False)
    if not lesson.goal:
        question(lesson)
    st.markdown(f"**{'Your goal' if lesson.goal else 'What to do there'}.** {lesson.task}")
    if lesson.goal and progress().work(lesson).met:
        st.success("You have met this goal.", icon=":material/check_circle:")
    with st.container(horizontal=True, gap="xsmall"):
        is_live = st.session_state.get(_OPEN) == lesson.name
        if is_live:
            back = action(partial(state.current().go_to, lesson.project().page))
            st.button("Go on where you left it", type="primary", on_click=back)
        st.button(
            "Open the live set-up",
            type="secondary" if is_live else "primary",
            icon=":material/play_arrow:",
            on_click=action(partial(start, lesson)),
            help="Your points stay in the Data menu. Closing the lesson brings your settings back.",
        )
    if lesson.goal:
        question(lesson)
    explanation(lesson)
    with st.container(horizontal=True, gap="xsmall"):
        for label, way in (("Previous lesson", -1), ("Next lesson", 1)):
            other = neighbour(lesson, way)
            st.button(label, on_click=action(partial(read, other or lesson)), disabled=not other)


def question(lesson: Lesson) -> None:
    answer, give = progress().answer(lesson), partial(progress().give_answer, lesson)
    st.markdown(lesson.question)
    more: dict[str, Any] = {"disabled": answer.explained}
    if lesson.choices:
        more["options"] = lesson.choices
        bound(
            st.radio, "Your prediction", f"guess-{lesson.name}", answer.text or None, give, **more
        )
    else:
        more |= {"max_chars": MAX_ANSWER, "placeholder": "In your own words"}
        bound(st.text_area, "Your answer", f"answer-{lesson.name}", answer.text, give, **more)


def explanation(lesson: Lesson) -> None:
    if not progress().answer(lesson).explained:
        # Never disabled: the click that asks for it is also what sends a typed answer.
        asked = st.button(
            "Show the explanation", on_click=action(partial(progress().explain, lesson))
        )
        what = "Make a prediction" if lesson.choices else "Write your answer"
        if asked:
            st.info(f"{what} first. The explanation waits for it.")
        elif progress().answer(lesson).text:
            st.caption("Once you have seen it, your answer stands.")
        return
    if (right := progress().was_right(lesson)) is not None:
        verdict = "You were right." if right else "Not quite."
        (st.success if right else st.warning)(f"**{verdict}** The answer: {lesson.right_choice}")
    st.markdown(lesson.explanation)


def hand_in() -> None:
    found, mine = available()[0], progress()
    site = (st.context.url or "").rpartition("/")[0] + "/"
    nothing = not any(map(mine.is_begun, found))

    def forget() -> None:
        for lesson in found:
            mine.forget(lesson)

    st.caption(f"{summary(found, mine)} Your progress is kept in this browser.")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        bound(
            st.text_input,
            "Your name",
            "student",
            mine.student,
            mine.name_student,
            max_chars=MAX_NAME,
        )
        st.download_button(
            "Download my answers",
            lambda: answers_page(found, mine, site),
            "boundary_lab_answers.html",
            key="at-step-answers",
            on_click="ignore",
            icon=":material/download:",
            disabled=nothing,
            help="One page to hand in: your answers, the goals met, and links to your work.",
        )
        with st.popover("Start afresh", disabled=nothing):
            st.markdown("This forgets every answer and goal, and cannot be undone.")
            st.button("Forget my progress", on_click=action(forget))
