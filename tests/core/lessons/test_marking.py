"""Hand-ins, honest or not, become a gradebook."""

import base64
import csv
import io
import json
import random
import re
import shutil
import tracemalloc
import zipfile
import zlib
from html import escape, unescape
from pathlib import Path

import pytest

from benchmarks.marking import hand_in, zipped
from core import InputError, Project, Recipe
from core.lessons import files as limits
from core.lessons.files import in_memory, on_disk
from core.lessons.lesson import load_lessons, read_lessons
from core.lessons.marking import mark
from core.project.links import to_link, to_parameters

FIXTURES = Path(__file__).parents[2] / "fixtures"
LESSONS = CHOICE, RINGS, TABLE, DRAW = read_lessons(FIXTURES / "homework")
HONEST = hand_in(LESSONS, "Student A", "a1")
WIDE = "?steps=20&validation_fraction=0&data=wine&columns=all"
DATA = re.compile('(?<=<pre id="boundary-lab-hand-in">).*(?=</pre>)', re.DOTALL)


def marked(lessons=LESSONS, **files):
    return mark([in_memory(name, content) for name, content in files.items()], lessons)


def rows(book):
    return list(csv.DictReader(io.StringIO(book.csv().decode("utf-8-sig"))))


def edited(page, lesson=None, **changes):
    """As a student might, in a text editor."""
    data = json.loads(unescape(DATA.search(page.decode())[0]))
    (data["lessons"][LESSONS.index(lesson)] if lesson else data).update(changes)
    return DATA.sub(lambda _: escape(json.dumps(data)), page.decode()).encode()


def test_a_row_has_the_student_each_answer_and_goal_and_the_total():
    wrong = edited(hand_in(LESSONS, "Student B", "b2"), CHOICE, answer="One")
    wrong = edited(wrong, DRAW, work="", met=False, answer="")
    book = marked(b=wrong, a=HONEST)
    first, second = rows(book)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d[-+]\d\d:\d\d", first.pop("Date"))
    assert first == {
        "Name": "Student A",
        "ID": "a1",
        "1-choice: answer": "Two",
        "1-choice: right": "1",
        **{f"{each.name}: answer": "Words of Student A" for each in LESSONS[1:]},
        **{f"{each.name}: goal": "1" for each in LESSONS[1:]},
        "Total": "4",
        "File": "a",
        "Notes": "",
    }
    assert [second[key] for key in ("1-choice: right", "4-draw: goal", "Total")] == ["0", "0", "2"]
    assert (book.reports, book.choices(CHOICE)) == ({}, {"One": 1, "Two": 1, "Three": 0})


@pytest.mark.parametrize(
    ("lesson", "work", "words"),
    [
        (RINGS, "", "it holds no work"),
        (RINGS, RINGS.project("a1"), "on training again “95% or more” is at"),
        (RINGS, RINGS.solution("b2"), "its data is not that of its ID"),
        (RINGS, RINGS.solution(), "its data is not that of its ID"),
        (TABLE, TABLE.solution("b2"), "its data is not that of its ID"),
        (TABLE, f"?kept={TABLE.project('b2').data.fingerprint}", "not that of its ID"),
        (RINGS, RINGS.solution("a1").with_options("settings", steps=900), r"is locked \(steps\)"),
        (RINGS, "?degree=many", "could not be checked.*Degree cannot be"),
        (RINGS, "?" + "x" * 100_000, "over the limit of 100,000 characters"),
        (DRAW, DRAW.project(), "“2 classes” is at 0"),
        (DRAW, WIDE, "“A has some room” is at –"),
    ],
    ids=lambda value: getattr(value, "name", str(value)[:20]),
)
def test_a_claimed_goal_counts_only_if_training_again_meets_it(lesson, work, words):
    link = to_link(work) if isinstance(work, Project) else work
    (row,) = rows(marked(a=edited(HONEST, lesson, work=link, met=True)))
    assert (row[f"{lesson.name}: goal"], row["Total"]) == ("0", "3")
    assert re.search(f"{lesson.name}: .*{words}", row["Notes"])


def test_a_copied_file_under_another_name_keeps_no_seeded_goal_and_both_are_reported():
    copy = edited(HONEST, name="Student B", id="b2")
    first, second = rows(marked(a=HONEST, b=copy))
    assert (first["Total"], second["Total"]) == ("4", "2")
    note = "4-draw: identical work, points and all: “Student A (a1)” and “Student B (b2)”"
    for row in (first, second):
        assert note in row["Notes"]


def test_students_who_chose_the_same_example_are_not_said_to_share_a_drawing():
    recipe = Recipe("rings")
    link = to_link(DRAW.project().replace(data=recipe.make(), recipe=recipe))
    pages = HONEST, hand_in(LESSONS, "Student B", "b2")
    a, b = (edited(page, DRAW, work=link) for page in pages)
    for row in rows(marked(a=a, b=b)):
        assert "4-draw: identical settings, which may be chance" in row["Notes"]


def test_a_student_who_corrected_their_id_is_told_from_a_copier():
    first, second = rows(marked(a=HONEST, b=edited(HONEST, id="a2")))
    for row in (first, second):
        assert "The same name, under different IDs" in row["Notes"]


def test_long_typed_answers_that_agree_are_reported():
    words = "Both of us wrote this very sentence, word for word."
    other = edited(hand_in(LESSONS, "Student B", "b2"), RINGS, answer=f" {words.upper()}")
    book = marked(a=edited(HONEST, RINGS, answer=words), b=other)
    assert all("2-rings: identical typed answers" in row["Notes"] for row in rows(book))


def test_of_one_students_files_one_counts_and_a_shared_id_drops_nobody():
    earlier = edited(edited(HONEST, date="2020-01-01T00:00:00Z", id=" A1"), CHOICE, answer="One")
    book = marked(late=HONEST, early=earlier, other=hand_in(LESSONS, "Student B", "a1"))
    assert [(row["File"], row["Total"]) for row in rows(book)] == [("late", "4"), ("other", "4")]
    assert "The duplicate early, with a total of 3" in rows(book)[0]["Notes"]
    assert all("Duplicate ID" in row["Notes"] for row in rows(book))
    assert [each.file for each in book.left_out] == ["early"]


def test_a_later_file_under_a_students_name_and_id_cannot_lower_their_total():
    blank = edited(HONEST, date="2999-01-01T00:00:00Z", lessons=[])
    (row,) = rows(marked(own=HONEST, forged=blank))
    assert (row["File"], row["Total"]) == ("own", "4")
    assert "The duplicate forged, with a total of 0" in row["Notes"]
    revised = edited(edited(HONEST, date="2999-01-01T00:00:00Z"), RINGS, answer="Better words")
    assert rows(marked(a=HONEST, b=revised))[0]["2-rings: answer"] == "Better words"


FAULTY = {
    "digits": (
        b"<h1>Boundary Lab answers: &#" + b"1" * 5000 + b";</h1></html>",
        "something that cannot be read",
    ),
    "empty": (b"", "not a page from"),
    "report.pdf": (b"%PDF-1.7", "not a page from"),
    "cut": (HONEST[:-200], "damaged: its data is missing, cut short"),
    "later": (edited(HONEST, version=2), "format version 2"),
    "mistyped": (edited(HONEST, name=7), "damaged: name"),
    "long": (edited(HONEST, CHOICE, answer="x" * 2001), "at most 2000 characters"),
    "huge": (HONEST + b" " * (10 << 20), "over the limit of 10 MB"),
    "broken.zip": (b"PK\x03\x04", "cannot be read"),
    "other": (
        hand_in([each.model_copy(update={"question": "?"}) for each in LESSONS], "B", "b"),
        "for another assignment",
    ),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_file_is_reported_and_the_rest_are_marked(name):
    content, words = FAULTY[name]
    book = marked(**{name: content}, a=HONEST)
    assert [row["Total"] for row in rows(book)] == ["4"]
    assert list(book.reports) == [name]
    assert words in book.reports[name][0]


def test_every_file_that_is_left_out_is_named():
    names = [f"{number}.pdf" for number in range(20)]
    assert list(marked(**dict.fromkeys(names, b"")).reports) == [", ".join(names)]


def test_a_corrected_answer_or_one_reworded_question_does_not_spoil_the_hand_ins():
    corrected = [CHOICE.model_copy(update={"answer": 3, "question": "Which?"}), *LESSONS[1:]]
    (row,) = rows(marked(corrected, a=HONEST))
    assert row["Total"] == "3"
    assert row["Notes"] == "The student saw another question or set-up in 1-choice."


def changed(lessons, **changes):
    return [each.model_copy(update=changes) for each in lessons]


@pytest.mark.parametrize("folder", ["homework", "week-2", "Your lessons"])
def test_the_folders_name_does_not_change_the_marks_of_a_class(folder):
    week_2 = changed([CHOICE, *changed(LESSONS[1:], question="Why?")], assignment="week-2")
    old = edited(hand_in(week_2, "Student B", "b2"), date="2999-01-01T00:00:00Z")
    book = marked(changed(LESSONS, assignment=folder), a=HONEST, b=old)
    assert [(row["Name"], row["Total"], row["Notes"]) for row in rows(book)] == [
        ("Student A", "4", "")
    ]
    assert "another assignment (“week-2”)" in book.left_out[0].words


def test_another_assignments_question_gives_no_point_though_the_others_are_shared():
    week_2 = changed([*changed([CHOICE], question="Why?"), *LESSONS[1:]], assignment="week-2")
    _, row = rows(marked(a=HONEST, b=hand_in(week_2, "Student B", "b2")))
    assert (row["1-choice: right"], row["Total"]) == ("0", "3")
    assert "Made for “week-2”, not for “homework”" in row["Notes"]


def test_the_only_question_can_be_reworded_but_not_replaced():
    page = hand_in(changed([CHOICE], question="Is **1 < 2**,\n& <b>why</b>?"), "Student A", "a1")
    (row,) = rows(marked([CHOICE], a=page))
    assert (row["Total"], "saw another question" in row["Notes"]) == ("1", True)
    assert not marked(changed([CHOICE], choices=["Four", "Two"]), a=page).students
    elsewhere = marked(changed([CHOICE], assignment="week-4"), a=page)
    assert (elsewhere.students, elsewhere.perhaps_edited) == ([], ["homework"])


def test_a_short_link_that_unpacks_to_millions_of_numbers_is_refused_unopened():
    data = {"columns": [" ".join("0" * 8000)] * 1000, "labels": [0, 1] * 4000}
    data |= {"axis_names": list(map(str, range(1000))), "class_names": ["A", "B"]}
    points = base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode()
    page = edited(HONEST, DRAW, work=f"?steps=20&validation_fraction=0&points={points}")
    tracemalloc.start()
    book = marked(a=page)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    (row,) = rows(book)
    assert (row["Total"], "over the limit of 2 MB, once unpacked" in row["Notes"]) == ("3", True)
    assert peak < 15e6


def test_the_largest_files_are_left_out_when_there_is_too_much_in_all(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TOTAL_BYTES", 1 << 20)
    heavy = hand_in(LESSONS, "Student B", "b2")
    files = {f"a/{number}.html": heavy + b" " * (300_000 + number) for number in range(12)}
    book = marked(**{"class.zip": zipped(files | {"z/answers.html": HONEST})})
    assert [row["Name"] for row in rows(book)] == ["Student A", "Student B"]
    assert sum("largest are left out" in each.words for each in book.left_out) == 9


def test_blackboards_receipts_are_passed_over_unless_nothing_came_with_them():
    receipt = b"Name: Student A (a1)\nAssignment: Boundary Lab week 3\n"
    start = "Week 3_{}_attempt_2027-01-31-09-30-00".format
    files = {f"{start('a1')}.txt": receipt, f"{start('a1')}_answers.html": HONEST}
    book = marked(**{"class.zip": zipped(files | {f"{start('b2')}.txt": receipt})})
    assert len(book.students) == 1
    assert book.reports == {
        f"{start('b2')}.txt": [
            "Not marked. It is Blackboard's receipt for an attempt with no file."
        ]
    }


def test_a_students_zip_with_no_page_is_named_once():
    own = zipped({"report.pdf": b"%PDF", "figure.png": b"PNG"})
    book = marked(**{"class.zip": zipped({"a.html": HONEST, "b.zip": own})})
    assert book.left_out == [("b.zip", "It holds no page from “Download my answers”.")]


def test_a_folder_and_a_zip_give_the_same_whatever_is_inside_them(tmp_path):
    files = {
        ". Student A_1_assignsubmission_file_/answers.html": HONEST,
        "Student B_2_assignsubmission_file_/mine.zip": zipped(
            {"answers.html": hand_in(LESSONS, "Student B", "b2")}
            | {f"{number}.png": random.Random(number).randbytes(600_000) for number in range(20)}
        ),
        "__MACOSX/._answers.html": b"\0",
        ".DS_Store": b"\0",
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    zipfile.ZipFile(tmp_path / "class.zip").extractall(tmp_path / "class")
    books = [mark(on_disk(tmp_path / name), LESSONS) for name in ("class", "class.zip")]
    assert rows(books[0]) == rows(books[1])
    assert [(row["Name"], row["Total"]) for row in rows(books[0])] == [
        ("Student A", "4"),
        ("Student B", "4"),
    ]
    assert books[0].left_out == books[1].left_out == []


def test_one_students_overfull_zip_is_left_out_and_an_overfull_class_is_refused(monkeypatch):
    crowded = zipped({f"{number}.html": HONEST for number in range(21)})
    book = marked(**{"class.zip": zipped({"a.html": HONEST, "b.zip": crowded})})
    assert (len(book.students), "limit of 20 files" in book.left_out[0].words) == (1, True)
    monkeypatch.setattr(limits, "MAX_FILES", 1)
    with pytest.raises(InputError, match="Mark it in parts"):
        marked(a=HONEST, b=HONEST)


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", '=a",\n=b'])
def test_a_students_text_is_no_formula(text):
    page = edited(edited(HONEST, name=text, id=text), RINGS, answer=text)
    (row,) = rows(marked(**{text: page}))
    assert [row[key] for key in ("Name", "ID", "2-rings: answer", "File")] == [f"'{text}"] * 4


def test_progress_rises_to_the_end():
    seen = []
    mark([in_memory(name, hand_in(LESSONS, name, name)) for name in "ab"], LESSONS, seen.append)
    assert (seen == sorted(seen), seen[-1]) == (True, 1)
    assert 0.5 in seen


def test_no_value_in_the_work_stops_the_marking():
    changed = Project().with_options("view", probe=(1, 1), hand=[[0, 1, 0]])
    names = [*to_parameters(changed), *Project().settings.as_dict(), "columns", "frame", "data"]
    names += ["points", "compare.panels", "data.size", "step"]
    values = [
        "",
        "0",
        "-1",
        "2",
        "1e999",
        "null",
        "[]",
        "[[1]]",
        "{}",
        "all",
        "wine",
        "[{}]",
        "%ff",
    ]
    choose = random.Random(0)
    for _ in range(60):
        lesson = choose.choice([RINGS, DRAW])
        link = f"{to_link(lesson.solution('a1'))}&{choose.choice(names)}={choose.choice(values)}"
        assert len(marked([lesson], a=edited(HONEST, lesson, work=link)).students) == 1, link


def test_a_page_of_the_first_release_is_marked_from_its_words_and_links():
    page = (FIXTURES / "lessons/hand-in-v0.html").read_bytes()
    claimed = page.replace("✗ Goal not met".encode(), "✓ Goal met".encode())
    (row,) = rows(marked(load_lessons()[0], old=claimed))
    assert (row["Name"], row["ID"], row["Date"]) == ("Student <A> & Co", "", "")
    assert {key for key, cell in row.items() if cell == "1"} == {
        "02-one-vs-all: right",
        "07-softmax: right",
        "21-draw-all-pairs: goal",  # From a project file inside the page.
        "22-spirals: goal",
    }
    assert row["22-spirals: answer"] == "Degree 3.\nThe <b>features</b> bend, & the weights do not."
    assert "25-ten-steps: the file claims the goal, but on training again" in row["Notes"]
    assert "another assignment" in marked(old=page).left_out[0].words
    assert "cut short" in marked(load_lessons()[0], old=page[:-100]).left_out[0].words


def test_a_version_1_hand_in_from_the_site_keeps_its_marks():
    """It also pins the data that an ID gives, and the keys by which lessons are known."""
    (row,) = rows(marked(a=(FIXTURES / "lessons/hand-in-v1.html").read_bytes()))
    assert [row[key] for key in ("Name", "ID", "Total", "Notes")] == ["Student A", "A 001", "4", ""]


def test_work_on_many_columns_of_a_table_is_marked(tmp_path):
    shutil.copy(FIXTURES.parents[1] / "sample_data/wine.csv", tmp_path)
    text = (FIXTURES / "homework/3-table.toml").read_text().replace("&degree=2", "&l2=0.001")
    table = 'data = { file = "wine.csv", features = "all", label = "cultivar" }'
    text = re.sub("data = .*", table, text).replace('["degree"]', '["l2"]')
    (tmp_path / "wine.toml").write_text(text.replace("at_least = 1", "at_least = 0.95"))
    (lesson,) = read_lessons(tmp_path)
    assert lesson.project("a1").data.points.shape == (142, 13)
    assert rows(marked([lesson], a=hand_in([lesson], "Student A", "a1")))[0]["Total"] == "1"
