"""The section of the Lessons page that marks dropped files."""

import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.marking import hand_in
from core import InputError
from core.lessons.lesson import read_lessons
from tests.player.workspace.shell import FIXTURES
from ui.compat import runtime
from ui.server import uploads

FOLDER = FIXTURES / "homework"
CHOICE = read_lessons(FOLDER)[0]
LESSON_FILE = "1-choice.toml", (FOLDER / "1-choice.toml").read_bytes(), "text/plain"
MB = 1 << 20


def section():
    import streamlit as st

    from ui.pages import marking
    from ui.server import jobs, sessions
    from ui.widgets.binding import refusals

    sessions.begin_rerun()
    with jobs.serving(), refusals():
        jobs.show_progress_in(st.empty())
        marking.show()


@pytest.fixture
def app():
    return AppTest.from_function(section, default_timeout=120).run()


def said(elements):
    return " ".join(each.value for each in elements).replace("\\", "")


def test_a_reworded_lesson_is_marked_once_the_teacher_names_it_and_fills_a_roster(app):
    page = hand_in([CHOICE.model_copy(update={"question": "Which?"})], "Student A", "a1")
    hand_ins, own, roster = app.file_uploader
    hand_ins.set_value([("a.html", page, "text/html")])
    own.set_value([LESSON_FILE])
    roster.set_value(("export.csv", b"Name,ID\nStudent A,a1\nStudent B,b2\n", "text/csv"))
    assert not app.run().dataframe
    app.selectbox[0].select("homework").run()
    assert app.dataframe[0].value["Total"].tolist() == [1]
    assert "Filled in 1 of 2 students" in said(app.caption)


def test_dropped_files_count_in_the_allowance_and_are_let_go_if_they_do_not_fit(app, monkeypatch):
    forgotten = set()
    monkeypatch.setattr(uploads, "QUOTA", 5 * MB)
    monkeypatch.setattr(uploads, "_sizes", [])
    monkeypatch.setattr(runtime, "forget_uploads", forgotten.update)
    files = [(f"{name}.pdf", bytes(3 * MB), "application/pdf") for name in "ab"]
    app.file_uploader[0].set_value(files[:1]).run().run()  # They count only once.
    with pytest.raises(InputError, match="room for 2 MB"):
        uploads.admit(app, "theirs.csv", 3 * MB)
    app.file_uploader[0].set_value(files).run()
    assert "the files that you dropped have 6.0 MB" in said(app.warning)
    assert (app.file_uploader[0].value, len(forgotten) >= 2) == ([], True)
    uploads.admit(app, "theirs.csv", 5 * MB)
