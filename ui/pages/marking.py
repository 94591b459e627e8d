"""Hand-ins that are dropped on the Lessons page become a gradebook."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st
from streamlit.typing import UploadedFile

from core import InputError
from core.lessons.files import in_memory
from core.lessons.gradebook import Gradebook
from core.lessons.lesson import Lesson, read_lessons
from core.lessons.marking import mark
from core.limits import MAX_FILE_BYTES
from core.phrases import counted
from core.progress import Progress
from player.workspace.prose import html

from ..server import jobs, sessions
from ..widgets import text

_MOST_MB = MAX_FILE_BYTES >> 20
_BARS = (
    'style="display:grid;grid-template-columns:minmax(0,28em) min(14em,22%) max-content;'
    'gap:0.2em 0.8em;align-items:center"'
)


def show() -> None:
    left, right = st.columns(2)
    hand_ins = left.file_uploader(
        "Hand-ins, or a zip of them", accept_multiple_files=True, max_upload_size=_MOST_MB
    )
    own = right.file_uploader(
        "Your lesson files and their tables, if you set your own",
        accept_multiple_files=True,
        max_upload_size=_MOST_MB,
    )
    lessons = _lessons(own) if own else sessions.work().host.lessons()[0]
    if not hand_ins:
        return
    files = tuple((file.name, file.getvalue()) for file in hand_ins)
    book = jobs.compute(_mark, files, tuple(lessons), label="Marking")
    if not own and (hint := book.wrong_lessons()):
        text.warn(f"{hint} To mark your own, drop their files in the second box.")
    if book.students:
        _gradebook(book)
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
        return [each.model_copy(update={"assignment": ""}) for each in read_lessons(Path(folder))]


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
