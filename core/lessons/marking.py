"""Hand-ins become a gradebook. Only the teacher's lessons, and training again, give any points."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..data.dataset import Dataset
from ..errors import InputError
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import train
from ..phrases import encodable, listed, quoted
from ..progress import Progress, no_progress, part_of
from . import old_hand_in
from .attempts import OtherData, open_work, work_digest
from .claims import DATA, Goal, remembering
from .files import NOT_A_HAND_IN, File, UnreadFile, read_files
from .fitting import assignment_name, check_fit, could_be_edited
from .gradebook import Gradebook, LeftOut, Marked
from .hand_in import SIGNATURE, check_work_size, first_question, read_data
from .lesson import Lesson
from .likeness import drop_duplicates, note_identical_work


def mark(
    unread_files: Sequence[UnreadFile], lessons: Sequence[Lesson], progress: Progress = no_progress
) -> Gradebook:
    """A file that cannot be marked is reported, and the rest are marked."""
    readable, left_out = [], []
    for file in read_files(unread_files):
        progress(0)
        try:
            with _one_files_fault():
                readable.append(_read(file, lessons))
        except InputError as error:
            left_out.append(LeftOut(encodable(file.name), str(error)))
    assignment = assignment_name([each.hand_in for each in readable], lessons)
    students, edited = [], set()
    for student in readable:
        try:
            check_fit(student, lessons, assignment)
        except InputError as error:
            left_out.append(LeftOut(student.file, str(error)))
            if could_be_edited(student, lessons):
                edited.add(student.hand_in.assignment)
        else:
            students.append(student)
    for i, student in enumerate(students):
        _mark(student, lessons, part_of(progress, i / len(students), (i + 1) / len(students)))
    students, duplicates = drop_duplicates(students, lessons)
    students.sort(key=lambda each: (each.hand_in.name.casefold(), each.hand_in.id, each.file))
    note_identical_work(students, lessons)
    return Gradebook(
        lessons,
        students,
        left_out + duplicates,
        assignment,
        named={each.hand_in.assignment for each in readable} - {""},
        perhaps_edited=[] if students else sorted(edited - {""}),
    )


@contextmanager
def _one_files_fault() -> Iterator[None]:
    """A student can type anything into their page, and it must cost no one else their mark."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise InputError(f"It holds something that cannot be read: {quoted(str(error))}") from None


def _read(file: File, lessons: Sequence[Lesson]) -> Marked:
    if file.fault:
        raise InputError(file.fault)
    name, page = encodable(file.name), file.content.decode(errors="replace")
    if SIGNATURE in page:
        return Marked(name, read_data(page), first_question(page))
    if old_hand_in.HEADING in page:
        return Marked(name, old_hand_in.read_page(page, lessons))
    raise InputError(NOT_A_HAND_IN)


def _mark(student: Marked, lessons: Sequence[Lesson], progress: Progress) -> None:
    for i, lesson in enumerate(lessons):
        entry = student.entry(lesson)
        if lesson.choices and entry.answer and entry.answer not in lesson.choices:
            student.notes.append(f"{lesson.name}: the answer is not one of the choices.")
        if not lesson.goal:
            continue
        part = part_of(progress, i / len(lessons), (i + 1) / len(lessons))
        try:
            with _one_files_fault():
                shortfall = _train_again(student, lesson, lesson.goal, part)
        except InputError as error:
            student.notes.append(f"{lesson.name}: the work could not be checked. {error}")
            continue
        if not shortfall:
            student.met.add(lesson.name)
        elif entry.met:
            student.notes.append(f"{lesson.name}: the file claims the goal, but {shortfall}.")
    progress(1)


def _train_again(student: Marked, lesson: Lesson, goal: Goal, progress: Progress) -> str:
    """Why the work does not meet the goal, or nothing if it does."""
    if not (link := student.entry(lesson).work):
        return "it holds no work"
    check_work_size(link)
    if lesson.seeded and not student.hand_in.id:
        return "it has no ID to make the data from"
    start = lesson.project(student.hand_in.id)
    other_data = "its data is not " + ("that of its ID" if lesson.seeded else "the lesson's")
    try:
        work = open_work(link, start.data)
    except OtherData:
        return other_data
    if (digest := work_digest(work)) != work_digest(start):
        student.work[lesson.name] = digest
    if changed := goal.changed(start, work):
        return other_data if DATA in changed else f"it changes what is locked ({listed(changed)})"
    if work.data != start.data and not work.recipe:
        student.drawn.add(lesson.name)
    refusals: list[InputError] = []

    def trainer(data: Dataset, settings: Settings) -> Run:
        try:
            return train(data, settings, progress)
        except InputError as error:
            refusals.append(error)
            raise

    verdict = goal.judge(start, work, remembering(trainer))
    if refusals and len(work.data):
        raise refusals[0]
    return "" if verdict.met else f"on training again {verdict.shortfall}"
