"""What was guessed is said, and can be changed: the label, the header and the sheets."""

import numpy as np
import pandas as pd
import pytest

from core import InputError, read_table
from tests.core.tables.test_formats import names_of, xlsx

ROWS = np.arange(24)
NOISE = np.random.RandomState(0).normal(size=(4, 24)).round(2)
COLUMNS = {
    "theory": NOISE[0] + 9 * (ROWS // 12),
    "practical": NOISE[1] + 5 * (ROWS // 12),
    "sleep": NOISE[2] + 9 * (ROWS % 2),
    "coffee": NOISE[3] + 5 * (ROWS % 2),
    "shift": ["day", "night"] * 12,
    "status": ["failed"] * 12 + ["passed"] * 12,
    "status_code": ROWS // 12,
    "room_type": ["hall", "lab", "yard"] * 8,
    "species": ["cat", "dog", "owl"] * 8,
    "label": ROWS // 8,
    "type": ["card", "card", "cash"] * 8,
    "tries": ROWS // 2 % 4,
    "date": ["2024-03-01"] * 6 + ["2024-03-02"] * 18,
}
MARKS = "theory practical sleep coffee"


def table_of(names):
    frame = pd.DataFrame({name: COLUMNS[name] for name in names.split()})
    return read_table(frame.to_csv(index=False))


@pytest.mark.parametrize(
    ("names", "candidates"),
    [
        ("shift theory practical status sleep", ("shift", "status")),
        ("theory practical room_type status", ("status", "room_type")),
        ("theory practical status tries", ("tries", "status")),
        ("theory tries practical status", ("status", "tries")),
        ("species theory practical shift", ("species", "shift")),
        ("shift theory label practical tries", ("label", "tries", "shift")),
        ("type theory practical status", ("status", "type")),
        ("type theory practical room_type", ("type", "room_type")),
        ("date theory practical status", ()),
    ],
)
def test_every_column_that_could_be_the_label_is_offered_the_likeliest_first(names, candidates):
    table = table_of(names)
    selection = table.select()
    assert selection.label_candidates == candidates
    assert bool(selection.notes) == bool(candidates)
    assert all(f"“{name}”" in selection.notes[-1] for name in candidates)
    chosen = table.select(label=selection.label)
    assert chosen.label_candidates == chosen.notes == ()


def test_a_declared_label_is_not_asked_for():
    table = read_table("a\tk\tm\nc\td\td\n\tclass\t\n" + "1\tp\tu\n5\tq\tu\n2\tq\tv\n" * 3)
    assert (table.select().label, table.select().label_candidates) == ("k", ())
    assert table.class_sizes("m") == {"u": 6, "v": 3}


def test_the_summary_names_the_columns():
    table = table_of(f"{MARKS} status")
    assert table.select(0, 1).summary == "Predicting status from theory and practical"
    assert table.select(fisher=True).summary == "Predicting status from two blends of 4 columns"


def test_another_label_gets_other_axes_unless_they_were_chosen():
    table = table_of(f"shift {MARKS} tries status")

    def features(chosen, label):
        return table.select(**table.with_label(chosen, label)).features

    assert features({}, "status") == ("theory", "practical")
    assert features({"label": "status"}, "shift") == ("sleep", "coffee")
    assert features({"x": "practical", "y": "theory"}, "shift") == ("practical", "theory")
    chosen = {"x": "sleep", "y": 5, "na_is_class": True, "merge_labels": False}
    kept = {"x": "sleep", "merge_labels": False, "label": "tries"}
    assert table.with_label(chosen, "tries") == kept


def trees(cell="{}.5", labels=("ash", "oak")):
    return "".join(
        ",".join([*(cell.format(at * step % 7) for step in (1, 2, 3, 5)), labels[at % 2]]) + "\n"
        for at in range(8)
    )


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("0,1,2,3,tree", trees()),
        ("0,1,2,3,tree", trees("{}")),
        ("0,1,2,3,tree", trees("{}", "01")),
        ("0,1,2,3,0", trees(labels="01")),
        ("x,y,0,1,2", trees(labels="01")),
        ("0.0,1.0,2.0,3.0,tree", trees()),
        ("1,2,3,4,tree", trees()),
        ("400,410,420,430,tree", trees()),
    ],
)
def test_a_header_of_numbers(header, body):
    table = read_table(f"{header}\n{body}")
    assert (table.header, table.n_rows, table.columns[0]) == (True, 8, header.split(",")[0])
    assert table.select(label=4).dataset.n_classes == 2
    assert "though it holds numbers" in table.notes[0]


@pytest.mark.parametrize(
    ("first", "body"),
    [
        ("0,1,2,3,ash", trees()),
        ("5,3,1,2,elm", trees("{}")),
        ("5.5,3,1,2,elm", trees()),
        ("5,3,1,2,0", trees(labels="01")),
    ],
)
def test_a_first_row_with_one_odd_thing_about_it_is_data(first, body):
    assert read_table(f"{first}\n{body}").n_rows == 9


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("names", [["theory", "practical"], MARKS.split()])
def test_a_header_one_name_short_with_the_label_first(names, separator):
    frame = pd.DataFrame({name: COLUMNS[name] for name in names}, index=COLUMNS["status"])
    table = read_table(frame.to_csv(index_label=False, sep=separator))
    assert table.columns == ("column 1", *names)
    data = table.to_dataset()
    assert (data.axis_names, names_of(data)) == (("theory", "practical"), COLUMNS["status"])


def flowers(*names):
    """A sheet for each class, in which the widths repeat as a label's values would."""
    values = {"length": lambda k, at: k + at / 8, "height": lambda k, at: 3 * k - at / 4}
    values |= {"width": lambda k, at: k + at % 3 / 4, "sex": lambda k, at: "fm"[at % 2]}
    return {
        sheet: [names, *([values[name](k, at) for name in names] for at in range(6))]
        for k, sheet in enumerate(["iris", "lily", "rose"])
    }


@pytest.mark.parametrize("names", [("length", "height", "width"), ("length", "height")])
def test_a_sheet_for_each_class(names):
    sheets = flowers(*names)
    sheets["lily"] = [["Lilies"], *(row[::-1] for row in sheets["lily"])]
    table = read_table(xlsx(About=[["Read me"]], **sheets))
    assert (table.sheets_joined, table.joinable_sheets) == (True, ("iris", "lily", "rose"))
    data = table.to_dataset("length", "height")
    assert names_of(data) == ["iris"] * 6 + ["lily"] * 6 + ["rose"] * 6
    assert data.points[::6].tolist() == [[0, 0], [1, 3], [2, 6]]
    assert "Joined the sheets" in table.notes[0] and "On the sheet “lily”" in table.notes[1]


def test_joining_is_offered_where_a_sheet_has_a_label_and_can_be_set_either_way():
    raw = xlsx(**flowers("length", "height", "sex"))
    table = read_table(raw)
    assert (table.n_rows, table.sheets_joined, len(table.joinable_sheets)) == (6, False, 3)
    assert "the sheet's name can be the label" in table.notes[-1]
    assert read_table(raw, join_sheets=True).select().label_candidates == ("sheet", "sex")

    raw = xlsx(**flowers("length", "height", "width"))
    assert read_table(raw, join_sheets=False).n_rows == read_table(raw, sheet="rose").n_rows == 6
    with pytest.raises(InputError, match="No two sheets"):
        read_table(xlsx(iris=flowers("length", "height", "sex")["iris"]), join_sheets=True)


@pytest.mark.parametrize("minus", ["-", "–", "−"])
def test_plus_and_minus_signs_are_classes_though_a_dash_marks_gaps_elsewhere(minus):
    frame = pd.DataFrame({name: COLUMNS[name] for name in ("theory", "practical", "tries")})
    signs = ["+", minus, minus] * 8
    frame = frame.assign(tries=["-", *frame["tries"][1:]], result=signs)
    selection = read_table(frame.to_csv(index=False)).select("theory", "practical")
    assert (selection.label, len(selection.dataset)) == ("result", 24)
    assert [selection.dataset.class_names[k] for k in selection.dataset.labels] == signs


@pytest.mark.parametrize("names", [range(5), [400.5, 410.5, 425, 430.5, "species"]], ids=str)
def test_numbers_that_rise_are_a_header_above_whole_numbers_too(names):
    values = np.random.RandomState(0).randint(17, size=(24, 4))
    frame = (
        pd.DataFrame(values).assign(kind=ROWS % 3).set_axis(pd.Index(names, dtype=object), axis=1)
    )
    table = read_table(frame.to_csv(index=False))
    assert (table.columns, table.n_rows) == (tuple(map(str, names)), 24)
    assert read_table(frame.to_csv(index=False, header=False)).n_rows == 24


def test_a_small_table_keeps_a_first_row_of_whole_numbers_whose_class_has_no_other():
    data = read_table("1,2,A\n1.5,0.2,B\n1.7,0.4,B\n0.2,2.2,C\n0.1,2.5,C").to_dataset()
    assert (len(data), data.class_names) == (5, ("A", "B", "C"))


def test_a_measurement_that_is_taken_for_a_row_number_is_named():
    frame = pd.DataFrame({name: COLUMNS[name] for name in ("sleep", "coffee", "status")})
    (note,) = read_table(frame.assign(hours=ROWS + 1).to_csv()).select().notes
    assert note.startswith("Passed over “hours”: it looks like an id or a row number.")
