"""Hand-ins become a gradebook. Only the teacher's lessons, and training again, give any points."""

from collections.abc import Sequence

from ..data.dataset import Dataset
from ..errors import InputError
from ..learning.run import Run
from ..learning.settings import Settings
from ..learning.training import train
from ..phrases import counted, encodable, listed, quoted
from ..progress import Progress, no_progress, part_of
from . import old_hand_in
from .attempts import OtherData, open_work, work_digest
from .claims import DATA, Goal, remembering
from .files import NOT_A_HAND_IN, File, Source, read_files
from .gradebook import Gradebook, LeftOut, Marked
from .hand_in import MAX_LINK, SIGNATURE, HandIn, assignment_of, read_data
from .lesson import Lesson
from .likeness import drop_duplicates, note_identical_work


def mark(
    sources: Sequence[Source], lessons: Sequence[Lesson], progress: Progress = no_progress
) -> Gradebook:
    """A file that cannot be marked is reported, and the rest are marked."""
    students, left_out, assignments = [], [], set()
    keys = {lesson.name: lesson.key for lesson in lessons}
    for file in read_files(sources):
        progress(0)
        name = encodable(file.name)
        try:
            hand_in = _read(file, lessons)
            assignments.add(hand_in.assignment)
            notes = _fit(hand_in, keys, assignment_of(lessons))
        except InputError as error:
            left_out.append(LeftOut(name, str(error)))
        else:
            students.append(Marked(name, hand_in, notes=notes))
    for i, student in enumerate(students):
        _mark(student, lessons, part_of(progress, i / len(students), (i + 1) / len(students)))
    students, duplicates = drop_duplicates(students, lessons)
    students.sort(key=lambda each: (each.hand_in.name.casefold(), each.hand_in.id, each.file))
    note_identical_work(students, lessons)
    return Gradebook(lessons, students, left_out + duplicates, assignments - {""})


def _read(file: File, lessons: Sequence[Lesson]) -> HandIn:
    if file.fault:
        raise InputError(file.fault)
    page = file.content.decode(errors="replace")
    if SIGNATURE in page:
        return read_data(page)
    if old_hand_in.HEADING in page:
        return old_hand_in.read_page(page, lessons)
    raise InputError(NOT_A_HAND_IN)


def _fit(hand_in: HandIn, keys: dict[str, str], assignment: str) -> list[str]:
    """Notes on how well it fits these lessons, or `InputError` if it was made for others.

    Folders get renamed, and two assignments may use the same file names, so the questions decide.
    """
    theirs = {entry.name: entry.key for entry in hand_in.lessons}
    same = sum(keys.get(name) == key for name, key in theirs.items())
    named = hand_in.assignment == assignment or not (hand_in.version and assignment)
    if theirs and not (2 * same > min(len(theirs), len(keys)) or (same and named)):
        which = f" ({quoted(hand_in.assignment)})" if hand_in.assignment else ""
        raise InputError(
            f"It is for another assignment{which}: its questions or set-ups are not these lessons'."
        )
    notes = []
    if not hand_in.version:
        notes.append("From an earlier release, which recorded no ID and no date.")
    if not (hand_in.name or hand_in.id):
        notes.append("It has no name.")
    if not named:
        whose = quoted(hand_in.assignment) if hand_in.assignment else "the built-in lessons"
        notes.append(f"Made for {whose}, not for {quoted(assignment)}.")
    if unknown := [quoted(name) for name in theirs if name not in keys]:
        count = counted(len(unknown), "lesson")
        notes.append(f"Not marked, since not among these: {count}, {listed(unknown)}.")
    if changed := [name for name, key in theirs.items() if keys.get(name, key) != key]:
        notes.append(f"The student saw another question or set-up in {listed(changed)}.")
    return notes


def _mark(student: Marked, lessons: Sequence[Lesson], progress: Progress) -> None:
    for i, lesson in enumerate(lessons):
        entry = student.entry(lesson)
        if lesson.choices and entry.answer and entry.answer not in lesson.choices:
            student.notes.append(f"{lesson.name}: the answer is not one of the choices.")
        if not lesson.goal:
            continue
        part = part_of(progress, i / len(lessons), (i + 1) / len(lessons))
        try:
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
    if len(link) > MAX_LINK:
        raise InputError(f"It is over the limit of {MAX_LINK:,} characters.")
    if lesson.seeded and not student.hand_in.id:
        return "it has no ID to make the data from"
    start = lesson.project(student.hand_in.id)
    other_data = "its data is not " + ("that of its ID" if lesson.seeded else "the lesson's")
    try:
        work = open_work(link, start.data)
    except OtherData:
        return other_data
    if (own := work_digest(work)) != work_digest(start):
        student.work[lesson.name] = own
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
