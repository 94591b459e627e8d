"""Marking a class's hand-ins, against the training that their goals need."""

import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from core import Dataset, Project, Run, Settings, train
from core.lessons.claims import remembering
from core.lessons.files import on_disk
from core.lessons.lesson import Lesson, read_lessons
from core.lessons.marking import mark
from player.workspace.lessons.hand_in import answers_page
from player.workspace.lessons.progress import LessonProgress
from player.workspace.storage import Records
from ui.server.launch import READY_MADE

from .engine import side_by_side
from .harness import ROOT
from .result import Result

STUDENTS = 150


def hand_in(
    lessons: Sequence[Lesson], name: str, student_id: str, work: Mapping[str, Project] | None = None
) -> bytes:
    """Every choice is right, and every goal is claimed: with `work`, or else with its solution."""
    progress = LessonProgress(Records())
    progress = progress.name_student(name=name, id=student_id)
    for lesson in lessons:
        progress = progress.give_answer(lesson, lesson.right_choice or f"Words of {name}")
        if lesson.goal:
            project = (work or {}).get(lesson.name) or lesson.solution(student_id)
            progress = progress.keep_work(lesson, project, met=True)
    return answers_page(lessons, progress, "http://localhost:8000/")


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def _own_work(lesson: Lesson, number: int) -> Project:
    """No two students draw the same points, so that no run serves two of them."""
    solved = lesson.solution(f"id{number}")
    if lesson.seeded:
        return solved
    data = solved.data
    return solved.replace(data=data.with_points(data.points + number / 100, data.labels))


def measure() -> Iterator[Result]:
    lessons = read_lessons(READY_MADE)
    needed: list[tuple[Dataset, Settings]] = []

    def noting(data: Dataset, settings: Settings) -> Run:
        needed.append((data, settings))
        return train(data, settings)

    files = {}
    for number in range(STUDENTS):
        work = {}
        for lesson in lessons:
            if lesson.goal:
                work[lesson.name] = own = _own_work(lesson, number)
                lesson.goal.judge(lesson.project(f"id{number}"), own, remembering(noting))
        files[f"{number}/answers.html"] = hand_in(lessons, f"Student {number}", f"id{number}", work)

    def training() -> None:
        for data, settings in needed:
            train(data, settings)

    def marking(path: Path) -> None:
        book = mark(on_disk(path), lessons)
        assert [each.total(lessons) for each in book.students] == [book.out_of] * STUDENTS
        book.csv()

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "class.zip")).write_bytes(zipped(files))
        words = [sys.executable, "-m", "ui.server.launch", "mark", path, "--lessons", READY_MADE]
        command = partial(subprocess.run, list(map(str, words)), cwd=ROOT, capture_output=True)
        bare, marked, whole = side_by_side(
            training, partial(marking, path), lambda: command().check_returncode(), rounds=3
        )
    for what, seconds in (("Marking", marked), ("`boundary-lab mark`, start to end, on", whole)):
        yield Result(
            f"{what} {STUDENTS} hand-ins, against the training that they need",
            seconds / bare,
            "x",
            f"{seconds:.1f} s, and {bare:.1f} s for {len(needed)} runs",
            at_most=1.5,
        )
