"""Hand-ins that are alike: one student's twice over, or several students' with the same work."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from ..phrases import listed, quoted
from .gradebook import LeftOut, Marked
from .lesson import Lesson
from .seeding import plain_id

_TELLING_TEXT = 40  # Characters. Shorter answers are often the same by chance.
_MOST_BY_COPYING = 5  # Settings that more students share are just the obvious solution.


def drop_duplicates(
    students: Sequence[Marked], lessons: Sequence[Lesson]
) -> tuple[list[Marked], list[LeftOut]]:
    """Of files with one name and ID, the highest total stands, and the latest among equals.

    Anyone can type another's name, ID and a later date, so lateness alone must not decide.
    Any doubt about who is who leaves both files in the gradebook.
    """

    def identity(student: Marked) -> Hashable:
        name, student_id = plain_id(student.hand_in.name), plain_id(student.hand_in.id)
        if student_id:
            return name, student_id
        return (name, student.hand_in.lessons) if name else id(student)

    def standing(student: Marked) -> tuple[int, float]:
        date = student.hand_in.date
        return student.total(lessons), date.timestamp() if date else 0

    kept, dropped = [], []
    for group in _groups(students, identity):
        kept.append(best := max(group, key=standing))
        for other in (each for each in group if each is not best):
            words = f"It is a duplicate: the file that counts for this student is {best.file}."
            dropped.append(LeftOut(other.file, words))
            best.notes.append(
                f"The duplicate {other.file}, with a total of {other.total(lessons)}, is left out."
            )
    for group in _shared(kept, lambda each: plain_id(each.hand_in.id)):
        _note(group, "Duplicate ID, under different names")
    for group in _shared(kept, lambda each: plain_id(each.hand_in.name)):
        if all(plain_id(each.hand_in.id) for each in group):
            _note(group, "The same name, under different IDs")
        else:
            _note(group, "Duplicate name, with no ID to tell them apart")
    return kept, dropped


def note_identical_work(students: Sequence[Marked], lessons: Sequence[Lesson]) -> None:
    for lesson in lessons:
        _note_identical(students, lesson)


def _note_identical(students: Sequence[Marked], lesson: Lesson) -> None:
    def typed(student: Marked) -> str:
        text = " ".join(student.entry(lesson).answer.casefold().split())
        return text if not lesson.choices and len(text) >= _TELLING_TEXT else ""

    for group in _shared(students, typed):
        _note(group, f"{lesson.name}: identical typed answers")
    for group in _shared(students, lambda each: each.work.get(lesson.name)):
        if lesson.seeded or lesson.name in group[0].drawn:
            _note(group, f"{lesson.name}: identical work, points and all")
        elif len(group) <= _MOST_BY_COPYING:
            _note(group, f"{lesson.name}: identical settings, which may be chance")


def _note(group: Sequence[Marked], words: str) -> None:
    names = [quoted(each.who) for each in group]
    for student in group:
        student.notes.append(f"{words}: {listed(names)}.")


def _groups(students: Sequence[Marked], key: Callable[[Marked], Hashable]) -> list[list[Marked]]:
    groups: dict[Hashable, list[Marked]] = {}
    for student in students:
        groups.setdefault(key(student), []).append(student)
    return list(groups.values())


def _shared(
    students: Sequence[Marked], key: Callable[[Marked], Hashable]
) -> Iterator[list[Marked]]:
    return (group for group in _groups(students, key) if len(group) > 1 and key(group[0]))
