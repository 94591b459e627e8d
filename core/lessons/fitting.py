"""Which hand-ins were made for the lessons that are being marked.

Folders get renamed, the app is never told a folder's name, and two assignments may use the same
file names. So the questions decide, and the files that match them best say what they are called.
"""

from collections import Counter
from collections.abc import Sequence

from ..errors import InputError
from ..phrases import counted, listed, quoted
from .gradebook import Marked
from .hand_in import HandIn, assignment_of
from .lesson import Lesson


def assignment_name(hand_ins: Sequence[HandIn], lessons: Sequence[Lesson]) -> str:
    """What students' files call these lessons. Only if none mostly matches does the folder say."""
    fitting = [each for each in hand_ins if each.version and _mostly_matches(each, lessons)]
    if not fitting:
        return assignment_of(lessons)
    best = max(_matches(each, lessons) for each in fitting)
    names = Counter(each.assignment for each in fitting if _matches(each, lessons) == best)
    return max(sorted(names), key=names.__getitem__)


def could_be_edited(student: Marked, lessons: Sequence[Lesson]) -> bool:
    """Whether these could be the student's lessons, as the teacher has since changed them."""
    if _matches(student.hand_in, lessons):
        return True
    if len(student.hand_in.lessons) != 1 or not student.first_question:
        return False
    # With one lesson there is no other to go by, so all but its question must be the same.
    (entry,) = student.hand_in.lessons
    as_seen = (each.model_copy(update={"question": student.first_question}) for each in lessons)
    return any((each.name, each.key) == (entry.name, entry.key) for each in as_seen)


def check_fit(student: Marked, lessons: Sequence[Lesson], assignment: str) -> None:
    """Note how the file differs from these lessons, or raise `InputError` if it is for others."""
    hand_in, notes = student.hand_in, student.notes
    named = hand_in.assignment == assignment or not hand_in.version
    fits = _mostly_matches(hand_in, lessons) or (named and could_be_edited(student, lessons))
    if hand_in.lessons and not fits:
        which = f" ({quoted(hand_in.assignment)})" if hand_in.assignment else ""
        raise InputError(
            f"It is for another assignment{which}: its questions or set-ups are not these lessons'."
        )
    if not hand_in.version:
        notes.append("From an earlier release, which recorded no ID and no date.")
    if not (hand_in.name or hand_in.id):
        notes.append("It has no name.")
    if not named:
        notes.append(f"Made for {_called(hand_in.assignment)}, not for {_called(assignment)}.")
    keys = {lesson.name: lesson.key for lesson in lessons}
    theirs = {entry.name: entry.key for entry in hand_in.lessons}
    if unknown := [quoted(name) for name in theirs if name not in keys]:
        count = counted(len(unknown), "lesson")
        notes.append(f"Not marked, since not among these: {count}, {listed(unknown)}.")
    changed = [name for name, key in theirs.items() if keys.get(name, key) != key]
    if changed and named:
        notes.append(f"The student saw another question or set-up in {listed(changed)}.")
    elif changed:
        notes.append(f"Not marked, since that has another question or set-up: {listed(changed)}.")
        student.set_aside(changed)


def _matches(hand_in: HandIn, lessons: Sequence[Lesson]) -> int:
    theirs = {(entry.name, entry.key) for entry in hand_in.lessons}
    return sum((lesson.name, lesson.key) in theirs for lesson in lessons)


def _mostly_matches(hand_in: HandIn, lessons: Sequence[Lesson]) -> bool:
    return 2 * _matches(hand_in, lessons) > min(len(hand_in.lessons), len(lessons))


def _called(assignment: str) -> str:
    return quoted(assignment) if assignment else "the built-in lessons"
