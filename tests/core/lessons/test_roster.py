"""A platform's gradebook comes back with one more column, and each mark on its own student."""

import csv
import io

import pytest

from core import InputError
from core.lessons.enrolment import fill_roster
from core.lessons.gradebook import Gradebook, Marked
from core.lessons.hand_in import HandIn
from core.lessons.lesson import read_lessons
from core.lessons.roster import read_roster
from tests.player.workspace.shell import FIXTURES

LESSONS = read_lessons(FIXTURES / "homework")
GOALS = [each.name for each in LESSONS if each.goal]

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Åa, Aa",1002,001001,aa1,One,7.00,70
"Bb, Be",1001,001002,bb2,One,,0
"Cc, Ce",1003,001003,cc3,Two,9.00,90
"Student, Test",1004,,5f3a,One,,0
"""
MOODLE = """\
"First name","Last name","ID number",Institution,"Email address","Quiz: One (Real)"
Aa,Åa,001001,"Two
lines",aa1@example.edu,-
Be,Bb,001002,,bb2@example.edu,7.00
Ce,Cc,,,cc3@example.edu,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Availability","Quiz [Total Pts: 9 Score] |12"\r
"Åa","Aa","aa1","001001","Yes","7.00"\r
"Bb","Be","bb2","001002","Yes",""\r
"Cc","Ce","cc3","001003","Yes",""\r
"""
SPANISH = "Nombre;Apellidos;Matrícula;Total\nAa;Åa;001001;7,5\nBe;Bb;001002;-\nCe;Cc;001003"


def filled(raw, *students):
    """Each student is a name, an ID and a total."""
    marked = [
        Marked("", HandIn(name=name, id=typed, lessons=()), met=set(GOALS[:total]))
        for name, typed, total in students
    ]
    book = Gradebook(LESSONS, marked, [], "week-3", set(), [])
    return fill_roster(read_roster(raw if isinstance(raw, bytes) else raw.encode()), book)


def table(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def canvas_marks(*students):
    """Of its three students, and what the teacher is told."""
    enrolment = filled(CANVAS, *students)
    marks = [row[-1] for row in table(enrolment.file.decode())[3:6]]
    return marks, {heading.split()[0]: names for heading, names in enrolment.reports.items()}


@pytest.mark.parametrize(
    ("text", "encoding", "separator", "added"),
    [
        (CANVAS, "utf-8", ",", ["", "4", "3", "0", "", ""]),
        (
            CANVAS.replace(",", ";").replace("; ", ", "),
            "utf-8-sig",
            ";",
            ["", "4", "3", "0", "", ""],
        ),
        (MOODLE, "utf-8", ",", ["3", "0", ""]),
        (BLACKBOARD, "utf-8-sig", ",", ["3", "0", ""]),
        (BLACKBOARD.replace(",", "\t"), "utf-16", "\t", ["3", "0", ""]),
        (SPANISH, "cp1252", ";", ["3", "0", ""]),
    ],
    ids=["Canvas", "Canvas with semicolons", "Moodle", "Blackboard", "Blackboard's xls", "Spanish"],
)
def test_an_export_comes_back_as_it_was_with_one_more_column(text, encoding, separator, added):
    students = ("aa aa", "001001", 3), ("Be Bb", " 001002", 0), ("De Dd", "009999", 2)
    enrolment = filled(text.encode(encoding), *students)
    assert enrolment.file.startswith(text.splitlines()[0].encode(encoding))
    before, after = table(text, separator), table(enrolment.file.decode(encoding), separator)
    assert [row[-1] for row in after] == ["week-3", *added]
    assert {len(row) for row in after} == {len(before[0]) + 1}
    assert [new[: len(old)] for old, new in zip(before, after, strict=True)] == before
    (absent,), strangers = enrolment.reports.values()
    assert ("Cc" in absent, strangers) == (True, ["De Dd (009999)"])
    assert "2 of 3 students" in enrolment.summary


def test_blackboards_cells_stay_in_quotes():
    assert b'"7.00","3"\r\n' in filled(BLACKBOARD, ("Aa", "AA1", 3)).file


def test_each_student_may_type_any_of_their_ids():
    students = ("Aa", "001001", 1), ("Be", "BB2", 2), ("Ce Cc", "1003", 3)
    assert canvas_marks(*students) == (["1", "2", "3"], {})


def test_an_id_that_is_another_students_in_another_column_gives_them_nothing():
    marks, told = canvas_marks(("Ce Cc", "001003", 1), ("De Dd", "1001", 3))
    assert (marks, told["Not"]) == (["", "", "1"], ["De Dd (1001)"])


def test_a_student_who_types_a_classmates_id_gives_them_no_mark():
    marks, told = canvas_marks(("Aa Åa", "001002", 3), ("Ce Cc", "001003", 1))
    assert (marks, told["Not"]) == (["", "", "1"], ["Aa Åa (001002)"])


def test_of_several_names_under_one_id_only_those_like_the_rosters_count():
    students = ("Be Bb", "001002", 1), ("B. Bb", "001002", 2), ("De Dd", "001002", 3)
    marks, told = canvas_marks(*students)
    assert (marks[1], "De Dd (001002) with 3" in told["Check"][0]) == ("2", True)
    assert canvas_marks(("De", "001002", 1), ("Ee", "001002", 2))[0] == ["", "", ""]


def test_an_unlike_name_alone_is_marked_by_its_id_and_pointed_out():
    marks, told = canvas_marks(("Nickname", "001002", 2))
    assert (marks[1], told["Check"]) == (
        "2",
        ["Bb, Be (001002) has 2, from Nickname (001002) with 2"],
    )


def test_a_roster_that_was_filled_in_before_gets_a_column_of_another_name():
    student = "Aa", "001001", 1
    again = filled(filled(CANVAS, student).file, student).file
    assert table(again.decode())[0][-2:] == ["week-3", "week-3 (new)"]


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04", "is a workbook"),
        (bytes(range(128, 256)) + b"\0\1\2", "roster"),
        (b"Name,ID\n", "a row for each student"),
        (b"Name,ID\nAa,7,8\n", "Line 2 .* more cells"),
        (b'Name,ID\n"Aa,7\n', "cannot be read"),
        (b"Name,Grade\nAa,7\n", "No ID in the hand-ins is on the roster"),
        (b"ID\n" + b"7\n" * 10_001, "limit of 10,000 rows"),
        (b" " * (11 << 20), "limit of 10 MB"),
    ],
    ids=range(9),
)
def test_a_roster_that_cannot_be_used_says_why(raw, words):
    with pytest.raises(InputError, match=words):
        filled(raw, ("Aa", "7", 1))
