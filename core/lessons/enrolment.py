"""Finds each marked student on a roster, by the ID that they typed.

A roster has several IDs for each student, and a student may mistype theirs as someone else's. So
names are checked too, and in doubt a row stays blank and the teacher is told.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from ..phrases import counted, listed, quoted
from .gradebook import Gradebook, Marked
from .roster import Roster
from .seeding import plain_id

# Canvas has ID, SIS User ID and SIS Login ID; Moodle has ID number and Email address; and
# Blackboard has Username and Student ID.
_ID_HEADING = re.compile(
    r"\bid\b|_id$|(student|user)(id|\s?(name|number|no\b))|login|e-?mail", re.I
)
_NAME_HEADING = re.compile(r"student|((student|full|first|last|given|family)[ _]?|sur)?name", re.I)
_CANVAS_DUMMY = "Student, Test"
_SHORTEST_ID = 4  # Under a heading that does not say ID, anything shorter could be a grade.
_LEADING_COLUMNS = 12  # Every platform says who a student is before it gives their grades.


@dataclass(frozen=True)
class Enrolment:
    file: bytes  # The roster, with a column of totals.
    summary: str
    reports: dict[str, list[str]]  # The students that each heading is about.


def fill_roster(roster: Roster, book: Gradebook) -> Enrolment:
    """`InputError` if nobody who handed in is on it."""
    register = _Register(roster, book.students)
    claims: dict[int, list[Marked]] = defaultdict(list)
    strangers = []
    for student in book.students:
        row = register.row_of(student)
        if row is None:
            strangers.append(student.who)
        else:
            claims[row].append(student)

    totals: dict[int, int] = {}
    to_check = []
    for row, students in claims.items():
        alike = [each for each in students if register.names_agree(each, row)]
        if counting := (alike if len(students) > 1 else students):
            totals[row] = max(each.total(book.lessons) for each in counting)
        if len(students) > 1 or (register.names[row] and not alike):
            files = [f"{each.who} with {each.total(book.lessons)}" for each in students]
            outcome = f"has {totals[row]}" if row in totals else "is left blank"
            to_check.append(f"{register.who(row)} {outcome}, from {listed(files)}")

    cells = [
        book.out_of if row.is_points_possible else totals.get(index)
        for index, row in enumerate(roster.rows)
    ]
    absent = [register.who(row) for row in register.students if row not in claims]
    reports = {
        "Handed nothing in that could be marked, and left blank": absent,
        "Not on the roster under that name and ID, so given no mark there": strangers,
        "Check these, whose ID came with another name or in several files": to_check,
    }
    return Enrolment(
        roster.with_column(book.assignment or "Boundary Lab", cells),
        f"Filled in {len(totals):,} of {counted(len(register.students), 'student')} on the "
        f"roster, by its column {quoted(roster.header.cells[register.main])}.",
        {heading: names for heading, names in reports.items() if names},
    )


class _Register:
    """The roster's students, by their rows."""

    def __init__(self, roster: Roster, marked: Sequence[Marked]) -> None:
        headings = [heading.strip() for heading in roster.header.cells]
        typed = {plain_id(each.hand_in.id) for each in marked} - {""}
        id_columns = _id_columns(roster, typed)
        # All three platforms begin with names, whatever their language.
        name_columns = [i for i, text in enumerate(headings) if _NAME_HEADING.fullmatch(text)]
        name_columns = name_columns or list(range(min(2, *id_columns)))
        parts = [roster.column(i) for i in name_columns]
        self.names = [" ".join(part[row] for part in parts) for row in range(len(roster.rows))]
        self.ids = {i: roster.column(i) for i in id_columns}
        self.students = [
            row
            for row, name in enumerate(self.names)
            if (name.strip() or any(ids[row] for ids in self.ids.values()))
            and not (roster.rows[row].is_points_possible or name == _CANVAS_DUMMY)
        ]
        self._full_names = {_words(self.names[row]) for row in self.students} - {frozenset()}
        self._rows: dict[tuple[int, str], list[int]] = defaultdict(list)
        for column, ids in self.ids.items():
            for row in (row for row in self.students if ids[row]):
                self._rows[column, plain_id(ids[row])].append(row)

        def use_of(column: int) -> tuple[int, int, int]:
            found = [(each, row) for each in marked for row in self._rows_with_id(each, column)]
            agreeing = sum(self.names_agree(each, row) for each, row in found)
            return agreeing, len(found), column

        self.main = max(id_columns, key=use_of)  # The kind of ID that the class typed.

    def row_of(self, student: Marked) -> int | None:
        """Another kind of ID than the class's may match by chance, so the name must agree too."""
        rows = self._rows_with_id(student, self.main)
        others = [row for column in self.ids for row in self._rows_with_id(student, column)]
        agreeing = [row for row in others if self.names_agree(student, row)]
        for found in (set(rows) & set(agreeing), set(agreeing), set(rows)):
            if len(found) == 1 and not self._is_someone_else(student, row := min(found)):
                return row
        return None

    def names_agree(self, student: Marked, row: int) -> bool:
        """Whether they share a word, since people leave out, shorten and reorder their names."""
        shared = _words(student.hand_in.name) & _words(self.names[row])
        return bool(shared) and not self._is_someone_else(student, row)

    def who(self, row: int) -> str:
        name, student_id = self.names[row].strip(), self.ids[self.main][row]
        return f"{name} ({student_id})" if name and student_id else name or student_id or "?"

    def _rows_with_id(self, student: Marked, column: int) -> list[int]:
        return self._rows.get((column, plain_id(student.hand_in.id)), [])

    def _is_someone_else(self, student: Marked, row: int) -> bool:
        """Whether the name is that of another student on the roster."""
        name = _words(student.hand_in.name)
        return name in self._full_names and name != _words(self.names[row])


def _id_columns(roster: Roster, typed: set[str]) -> list[int]:
    """Those headed as IDs. In another language, those that hold an ID that a student typed."""
    headings = roster.header.cells
    # An assignment's column may be called anything, but Canvas and Blackboard add its number.
    headed = [i for i, text in enumerate(headings) if _ID_HEADING.search(text)]
    headed = [i for i in headed if not re.search(r"\(\d+\)|\|\d+", headings[i])]
    long_ids = {each for each in typed if len(each) >= _SHORTEST_ID}
    holding = [
        i
        for i in range(min(len(headings), _LEADING_COLUMNS))
        if not long_ids.isdisjoint(map(plain_id, roster.column(i)))
        and not _NAME_HEADING.fullmatch(headings[i].strip())
    ]
    columns = sorted({*headed, *holding})
    if all(typed.isdisjoint(map(plain_id, roster.column(i))) for i in columns):
        raise InputError(
            "No ID in the hand-ins is on the roster. Export this course's gradebook, with the "
            "column that holds the IDs that students typed."
        )
    return columns


def _words(name: str) -> frozenset[str]:
    """Without capitals, accents or order.

    >>> _words("Pérez, Ana") == _words("ana perez")
    True
    """
    letters = unicodedata.normalize("NFKD", name.casefold())
    return frozenset(
        re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
    )
