"""The marks of a class: a row for each student, and how each question was answered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..phrases import counted, listed, quoted
from .hand_in import Entry, HandIn, assignment_of
from .lesson import Lesson

Cell = str | int


class LeftOut(NamedTuple):
    """A file that has no row, and why."""

    file: str
    words: str


@dataclass
class Marked:
    """One student's hand-in."""

    file: str
    hand_in: HandIn
    first_question: str = ""  # As their page shows it.
    met: set[str] = field(default_factory=set)  # The lessons whose goal training again has met.
    work: dict[str, str] = field(default_factory=dict)  # Digests of their own work, by lesson.
    drawn: set[str] = field(default_factory=set)  # The lessons in which that has their own points.
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._entries = {entry.name: entry for entry in self.hand_in.lessons}

    @property
    def who(self) -> str:
        name, student_id = self.hand_in.name, self.hand_in.id
        return f"{name} ({student_id})" if name and student_id else name or student_id or self.file

    def entry(self, lesson: Lesson) -> Entry:
        return self._entries.get(lesson.name) or Entry(name=lesson.name)

    def set_aside(self, names: Sequence[str]) -> None:
        """Treat these lessons as not done."""
        for name in names:
            del self._entries[name]

    def points(self, lesson: Lesson) -> dict[str, int]:
        """One for the right choice, and one for the goal. Typed answers are for the teacher."""
        points = {}
        if lesson.choices:
            points["right"] = int(self.entry(lesson).answer == lesson.right_choice)
        if lesson.goal:
            points["goal"] = int(lesson.name in self.met)
        return points

    def total(self, lessons: Sequence[Lesson]) -> int:
        return sum(sum(self.points(lesson).values()) for lesson in lessons)


@dataclass(frozen=True)
class Gradebook:
    lessons: Sequence[Lesson]
    students: list[Marked]
    left_out: list[LeftOut]
    assignment: str  # What the lessons are called. The built-in ones have no name.
    named: set[str]  # The assignments that the files say they are for.
    # If no file fitted: those of them that would have, had the lessons' folder had that name.
    perhaps_edited: list[str]

    @property
    def out_of(self) -> int:
        return sum(bool(lesson.choices) + bool(lesson.goal) for lesson in self.lessons)

    @property
    def summary(self) -> str:
        if not (self.students or self.left_out):
            return "There are no files to mark."
        marked = f"Marked {counted(len(self.students), 'student')}, out of {self.out_of} points."
        left_out = f" Left out {counted(len(self.left_out), 'file')}." if self.left_out else ""
        return marked + left_out

    def wrong_lessons(self) -> str:
        """For a teacher who gave no lessons of their own, and perhaps should have."""
        if others := sorted(self.named - {assignment_of(self.lessons)}):
            which = listed([quoted(name) for name in others])
            return f"The built-in lessons were used, but some files are for {which}."
        return "No file is for the built-in lessons." if self.left_out and not self.students else ""

    @property
    def reports(self) -> dict[str, list[str]]:
        """Notes, by the files or students that they are about. A shared note comes once."""
        about: dict[str, list[str]] = {}
        for file, words in self.left_out:
            about.setdefault(f"Not marked. {words}", []).append(file)
        for student in self.students:
            for note in student.notes:
                about.setdefault(note, []).append(student.who)
        reports: dict[str, list[str]] = {}
        for words, names in about.items():
            # No other place names a file that is left out, so none is cut from the list.
            reports.setdefault(", ".join(names), []).append(words)
        return reports

    @property
    def nbytes(self) -> int:
        """Roughly, for a cache."""
        entries = (entry for student in self.students for entry in student.hand_in.lessons)
        return sum(500 + len(entry.work) + len(entry.answer) for entry in entries)

    def table(self) -> tuple[list[str], list[list[Cell]]]:
        """The headings, and the rows."""
        nobody = Marked("", HandIn(lessons=()))
        rows = [[cell for _, cell in self._cells(student)] for student in self.students]
        return [heading for heading, _ in self._cells(nobody)], rows

    def csv(self) -> bytes:
        from ..tables import write_csv  # It loads the reader too.

        return write_csv(*self.table())

    def choices(self, lesson: Lesson) -> dict[str, int]:
        """How many students picked each."""
        picked = Counter(student.entry(lesson).answer for student in self.students)
        return {choice: picked[choice] for choice in lesson.choices}

    def _cells(self, student: Marked) -> Iterator[tuple[str, Cell]]:
        hand_in = student.hand_in
        yield "Name", hand_in.name
        yield "ID", hand_in.id
        yield "Date", hand_in.date.isoformat(" ", "seconds") if hand_in.date else ""
        for lesson in self.lessons:
            yield f"{lesson.name}: answer", student.entry(lesson).answer
            for part, point in student.points(lesson).items():
                yield f"{lesson.name}: {part}", point
        yield "Total", student.total(self.lessons)
        yield "File", student.file
        yield "Notes", " ".join(student.notes)
