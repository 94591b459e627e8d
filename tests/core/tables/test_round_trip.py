"""Writing CSV, and properties that hold for any table."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.data.dataset import Dataset
from core.errors import InputError
from core.tables import dataset_to_csv, read_table, write_csv
from core.tables.formats.faults import ReaderFault

seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)

AWKWARD = [
    *("<img src=x>", "**a**", "$x$", '"; import os', "=1+1", "'=1+1", "@a", "+", "-1", "NA"),
    *("None", "#1", "# a", "1.0", "1", "0.5", "a", "A", " a", "a,b;c", "a\nb", "class", "id", "é"),
    *("---", "sep=;", "'tis", "inf", "(none set)"),
]
names = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff"), max_size=6
).filter(str.strip)
coordinates = st.floats(-1e100, 1e100) | st.integers(0, 3).map(float)


def named_points(data):
    return data.axis_names, data.points.tolist(), [data.class_names[at] for at in data.labels]


def assert_round_trip(data):
    assert named_points(read_table(dataset_to_csv(data)).to_dataset()) == named_points(data)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_survive(name):
    points = [[0.1, 1 / 3], [-2e-300, 5], [1.234, 7]]
    assert_round_trip(Dataset(points, [0, 1, 1], [name, "other"]))
    assert_round_trip(Dataset(points, [0, 1, 1], ["u", "v"], [name, "other"]))
    assert_round_trip(Dataset(points, [0, 1, 1], ["u", "v"], label_name=name))


@seeded
@given(
    st.lists(st.tuples(coordinates, coordinates, names), min_size=1, max_size=8),
    st.lists(names, min_size=2, max_size=2, unique=True),
)
def test_any_dataset_survives(rows, axes):
    classes = sorted({name for *_, name in rows})
    labels = [classes.index(name) for *_, name in rows]
    assert_round_trip(Dataset([row[:2] for row in rows], labels, classes, axes))


def test_ordinary_names_get_an_ordinary_file():
    raw = dataset_to_csv(Dataset([[0.1, 2]], [0], ["é"]))
    assert raw == '"x","y","label"\r\n0.1,2.0,"é"\r\n'.encode("utf-8-sig")


@pytest.mark.parametrize(
    ("column", "name", "heading"),
    [("soil", "crop", "crop"), ("species", "island", "label"), ("soil", "soil", "label")],
)
def test_the_label_keeps_its_name_unless_another_column_would_be_taken(column, name, heading):
    points, labels = [[at / 7, at % 2] for at in range(30)], [at % 3 for at in range(30)]
    data = Dataset(points, labels, "abc", ["size", column], None, [None, ["p", "q"]], name)
    table = read_table(dataset_to_csv(data))
    assert table.columns == ("size", column, heading)
    assert table.to_dataset(features="all") == data


def test_formulas_are_guarded_and_numbers_are_not():
    raw = write_csv(["=a"], [["+b"], ["-1+1"], ["@c"], ["\td"], [" =e"], ["-1"], [-2.5], [3]])
    cells = [row[0] for row in csv.reader(io.StringIO(raw.decode("utf-8-sig")))]
    assert cells == ["'=a", "'+b", "'-1+1", "'@c", "'\td", "' =e", "-1", "-2.5", "3"]


@seeded
@given(
    rows=st.lists(
        st.tuples(
            *[st.integers(-(10**6), 10**6).map(lambda hundredths: hundredths / 100)] * 2,
            st.sampled_from(["fig", "red apple", "a, b", "x;y", "7"]),
        ),
        min_size=2,
        max_size=12,
    ),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from(["", "Results", "# run 2, of 3"]),
    header=st.booleans(),
)
def test_any_way_of_saving_gives_the_same_rows(
    rows, separator, decimal, ending, encoding, title, header
):
    text = io.StringIO()
    text.write(title + ending)
    writer = csv.writer(text, delimiter=separator, lineterminator=ending)
    writer.writerows([["größe", "y", "kind"]] * header)
    for x, y, name in rows:
        writer.writerow([*(f"{value:.2f}".replace(".", decimal) for value in (x, y)), name])
    as_written = {"column 1": "keep", "column 2": "keep"}
    table = read_table(text.getvalue().encode(encoding))
    data = table.select(0, 1, 2, odd_cells=as_written).dataset
    assert named_points(data)[1:] == ([[x, y] for x, y, _ in rows], [row[2] for row in rows])


PIECES = [*",,,;\t \n\n\"#%'-a", "1", "2.5", "NA", "1,2,a\n", "3,4,b\n", "x,y,c\n", "inf", "\0"]


@seeded
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_input_is_read_or_explained(raw):
    try:
        table = read_table(raw)
        selection = table.select()
    except InputError as error:
        assert not isinstance(error, ReaderFault)
    else:
        assert len(selection.dataset) + len(selection.dropped) == table.n_rows
