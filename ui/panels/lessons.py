"""A lesson's question and answer, and its reminder on the page that it opens."""

import streamlit as st

from core.lessons.lesson import Lesson, load_lessons

from ..visit import state
from ..widgets.binding import action


@st.cache_resource(ttl=5, show_spinner=False)
def available() -> tuple[list[Lesson], list[str]]:
    """Read again every few seconds, so that a teacher's new file appears without a restart."""
    return load_lessons()


def show(lesson: Lesson) -> None:
    st.header(lesson.title, anchor=False)
    st.markdown(lesson.question)
    guess = st.radio(
        "Your prediction",
        range(1, len(lesson.choices) + 1),
        index=None,
        format_func=lambda number: lesson.choices[number - 1],
        key=f"guess-{lesson.name}",
        persist_state="session",
    )
    st.button(
        "Open the live set-up",
        type="primary",
        icon=":material/play_arrow:",
        on_click=action(lambda: state.current().open_lesson(lesson.project())),
        help="Your points stay in the Data menu, and your settings come back when you close it.",
    )
    st.markdown(f"**What to do there.** {lesson.task}")
    with st.expander("The explanation", key=f"explanation-{lesson.name}"):
        _explanation(lesson, guess)


def _explanation(lesson: Lesson, guess: int | None) -> None:
    verdict = (
        "" if guess is None else "You were right. " if guess == lesson.answer else "Not quite. "
    )
    st.markdown(f"**{verdict}Answer:** {lesson.choices[lesson.answer - 1]}\n\n{lesson.explanation}")


def _beside_page() -> Lesson | None:
    project = state.project()
    if not project.lesson or project.page == "lessons":
        return None
    named = (lesson for lesson in available()[0] if lesson.name == project.lesson)
    return next((lesson for lesson in named if lesson.project().data == project.data), None)


def is_open() -> bool:
    return _beside_page() is not None


def reminder() -> None:
    """The open lesson's task, beside the live set-up."""
    work = state.current()
    if lesson := _beside_page():
        with st.sidebar.container(border=True, key="lesson"):
            st.markdown(f"**{lesson.title}**\n\n{lesson.task}")
            with st.popover("The explanation", width="stretch"):
                _explanation(lesson, st.session_state.get(f"guess-{lesson.name}"))
            st.button("Close the lesson", type="tertiary", on_click=action(work.take_back))
            if work.aside:
                st.caption("Closing it brings your own settings back.")


def choose(name: str) -> None:
    work = state.current()
    work.project = work.project.replace(lesson=name)
