"""Hand-ins that are dropped on the Lessons page become a gradebook."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st
from streamlit.typing import UploadedFile

from core import InputError
from core.lessons.enrolment import fill_roster
from core.lessons.files import in_memory
from core.lessons.gradebook import Gradebook
from core.lessons.lesson import Lesson, read_lessons
from core.lessons.marking import mark
from core.lessons.roster import read_roster
from core.phrases import counted
from core.progress import Progress
from player.workspace.prose import html

from ..server import jobs, sessions
from ..widgets import dropped, text
from ..widgets.binding import refusals

_BOXES = {  # Whether each takes several files.
    "Hand-ins, or a zip of them": True,
    "Your lesson files and their tables, if you set your own": True,
    "Your platform's gradebook, to fill in": False,
}
_IF_NO_ROOM = "Mark them in parts, or with the command “boundary-lab mark”."
_WHICH_ASSIGNMENT = (
    "No file has these questions. If you have reworded them since, which assignment are they?"
)
_BARS = (
    'style="display:grid;grid-template-columns:minmax(0,28em) min(14em,22%) max-content;'
    'gap:0.2em 0.8em;align-items:center"'
)


def show() -> None:
    hand_ins, own, rosters = dropped.boxes(_BOXES, _IF_NO_ROOM)
    lessons = _lessons(own) if own else sessions.work().host.lessons()[0]
    if not hand_ins:
        return
    book = _marked(hand_ins, lessons)
    if not own and (hint := book.wrong_lessons()):
        text.warn(f"{hint} To mark your own, drop their files in the second box.")
    if own and book.perhaps_edited:
        # The command has the name of the lessons' folder to go by, but dropped files have none.
        name = st.selectbox(_WHICH_ASSIGNMENT, book.perhaps_edited, index=None)
        if name:
            book = _marked(hand_ins, _named(lessons, name))
    if book.students:
        _gradebook(book)
    if book.students and rosters:
        with refusals():
            _roster(book, rosters[0])
    if reports := book.reports:
        st.subheader("To look at", anchor=False)
        st.html("".join(_report(about, notes) for about, notes in reports.items()))
    if book.students:
        st.subheader("How the class answered", anchor=False)
        for number, lesson in enumerate(lessons, 1):
            _answers(book, number, lesson)


def _lessons(files: Sequence[UploadedFile]) -> list[Lesson]:
    """A lesson finds its table in its own folder, so they get one for a moment."""
    if not any(file.name.endswith(".toml") for file in files):
        raise InputError("The second box has no lesson yet. Add your .toml files.")
    with TemporaryDirectory() as folder:
        for file in files:
            try:
                Path(folder, Path(file.name).name).write_bytes(file.getvalue())
            except (OSError, ValueError):
                raise InputError(f"{file.name} cannot be used under that name.") from None
        return _named(read_lessons(Path(folder)), "Your lessons")


def _named(lessons: Sequence[Lesson], assignment: str) -> list[Lesson]:
    return [each.model_copy(update={"assignment": assignment}) for each in lessons]


def _marked(hand_ins: Sequence[UploadedFile], lessons: Sequence[Lesson]) -> Gradebook:
    files = tuple((file.name, file.getvalue()) for file in hand_ins)
    return jobs.compute(_mark, files, tuple(lessons), label="Marking")


def _mark(
    files: Sequence[tuple[str, bytes]], lessons: Sequence[Lesson], progress: Progress
) -> Gradebook:
    return mark([in_memory(name, content) for name, content in files], lessons, progress)


def _gradebook(book: Gradebook) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download the gradebook",
            book.csv(),
            "gradebook.csv",
            "text/csv",
            type="primary",
            on_click="ignore",
        )
        text.note(book.summary)
    headings, rows = book.table()
    first = ["Name", "ID", "Total", "Notes"]
    st.dataframe(
        pd.DataFrame(rows, columns=headings),
        hide_index=True,
        column_order=first + [heading for heading in headings if heading not in first],
        column_config={"Notes": st.column_config.TextColumn(width="medium")},
        alt="A row for each student",
    )


def _roster(book: Gradebook, file: UploadedFile) -> None:
    enrolment = fill_roster(read_roster(file.getvalue()), book)
    name = Path(file.name)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download it for your platform",
            enrolment.file,
            f"{name.stem}-marked{name.suffix}",
            "text/csv",
            type="primary",
            on_click="ignore",
        )
        text.note(enrolment.summary)
    if reports := enrolment.reports:
        st.html("".join(_report(heading, names) for heading, names in reports.items()))


def _report(about: str, notes: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(note)}</li>" for note in notes)
    return f'<div style="overflow-wrap:anywhere"><b>{escape(about)}</b><ul>{items}</ul></div>'


def _answers(book: Gradebook, number: int, lesson: Lesson) -> None:
    def bar(label: str, count: int, good: bool = False) -> str:
        look = f'aria-hidden="true" style="width:100%;filter:grayscale({int(not good)})"'
        meter = f'<meter max="{len(book.students)}" value="{count}" {look}></meter>'
        students = counted(count, "student")
        return f'<span>{label}</span>{meter}<span style="text-align:right">{students}</span>'

    answers = [(each.hand_in.name, each.entry(lesson).answer) for each in book.students]
    given = [(name, answer) for name, answer in answers if answer]
    bars = []
    for choice, count in book.choices(lesson).items():
        right = choice == lesson.right_choice
        bars.append(bar(html(choice, inline=True) + " ✓" * right, count, right))
    bars.append(bar("<i>No answer</i>", len(answers) - len(given)))
    if lesson.goal:
        met = sum(lesson.name in student.met for student in book.students)
        bars.append(bar("<i>Met the goal</i>", met, good=True))
    with st.container(border=True):
        title = f"<b>{number}. {html(lesson.title, inline=True)}</b>"
        st.html(f"{title}{html(lesson.question)}<div {_BARS}>{''.join(bars)}</div>")
        if given and not lesson.choices:
            st.dataframe(
                pd.DataFrame(given, columns=["Name", "Answer"]),
                hide_index=True,
                column_config={"Answer": st.column_config.TextColumn(width="large")},
                height="content" if len(given) < 6 else 250,
                alt=f"{counted(len(given), 'typed answer')} to question {number}",
            )
