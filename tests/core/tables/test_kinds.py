"""Columns of numbers, of categories and of neither, and the cells that stand out in them."""

import numpy as np
import pandas as pd
import pytest

from core import InputError, read_table

N = 60
ROWS = np.arange(N)
SIZES = (20 + ROWS * 7 % 31 / 2).tolist()  # From 20 to 35.


def table_of(cells, name="z"):
    """The cells are repeated to fill a column, beside two measurements and a label."""
    columns = {"u": SIZES, "v": SIZES[::-1], name: (list(cells) * N)[:N], "label": ROWS // 30}
    return read_table(pd.DataFrame(columns).to_csv(index=False))


def sizes_with(*cells):
    return table_of([*cells, *SIZES[len(cells) :]])


@pytest.mark.parametrize(
    ("cells", "kinds"),
    [
        (["red", "tan"], ("category",)),
        ([True, False], ("category",)),
        ([1, 2, 3], ("number", "category")),
        (SIZES, ("number",)),
        (["0", "1", "2", "3+"], ("category", "number")),
        (["x", *[1, 2, 3] * 20], ("number", "category")),
        (["<5"] * 15 + SIZES, ("number",)),
        ([f"A{at}" for at in range(15)] + SIZES, ("category", "number")),
    ],
)
def test_the_kind_of_a_column_and_what_else_it_could_be(cells, kinds):
    assert table_of(cells).kinds("z") == kinds


def test_the_user_says_which_kind_a_column_is():
    data = table_of([10, 9, 2]).to_dataset("u", "z", kinds={"z": "category"})
    assert (data.categories[1], data.cells(1)[:3]) == (("2", "9", "10"), ["10", "9", "2"])
    options = {"kinds": {"z": "number"}, "odd_cells": {"z": "keep"}}
    assert table_of(["1", "2", "3+"]).to_dataset("u", "z", **options).cells(1)[:3] == [1, 2, 3]


@pytest.mark.parametrize(
    ("cells", "read"),
    [
        (["yes", "yes", " Yes", "yes.", "no"], ["yes", "yes", "yes", "yes", "no"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["brick", "None", "NA", "?", "wood"], ["brick", "None", None, None, "wood"]),
        (["EU", "NA", "AS", ""], ["EU", "NA", "AS", None]),
        (["007", "7", "7", "7.0", "x", "y", "z", "w"], ["007", "7", "7", "7", "x", "y", "z", "w"]),
    ],
)
def test_the_spellings_of_a_category(cells, read):
    assert table_of(cells).to_dataset(features=["u", "v", "z"]).cells(2)[: len(read)] == read


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("Name", [f"Pupil {at}" for at in ROWS], "holds names."),
        ("z", [f"it took {at} days to mend" for at in ROWS], "holds free text"),
        ("z", [f"T-{at}" for at in ROWS], "holds names or ids"),
        ("z", ["2024-03-01", "2024-03-02"], "holds dates"),
        ("subject_id", ["S1", "S2", "S3"], "looks like an id"),
        ("No", ROWS * 3, "looks like an id"),
        ("z", ["same"], "has the same value"),
        ("z", ["p", "q", "", "", ""], "is mostly gaps"),
        ("z", [""], "is empty"),
    ],
)
def test_a_column_is_left_out_with_its_reason(name, cells, reason):
    selection = table_of(cells, name).select(features="all", label="label")
    assert selection.features == ("u", "v")
    assert selection.notes[0].startswith(f"Left out “{name}”: it {reason}")


def test_names_are_a_feature_only_if_the_user_says_that_they_are_categories():
    table = table_of([f"T-{at}" for at in ROWS])
    with pytest.raises(InputError, match="“z” holds names or ids"):
        table.select("u", "z")
    assert table.feature_columns(kinds={"z": "category"}) == ["u", "v", "z"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [("NO", SIZES), ("NO", ROWS * 37 % 200), ("ID (mm)", [12, 16, 20]), ("row", ["A", "B"])],
)
def test_a_feature_may_have_the_name_of_an_id(name, cells):
    assert table_of(cells, name).feature_columns("label") == ["u", "v", name]


@pytest.mark.parametrize(
    ("cell", "sort", "usually", "kept"),
    [
        (-999, "code", None, -999),
        (9999, "code", None, 9999),
        (99.9, "code", None, 99.9),
        (275, "wild", 275, 275),
        ("<5", "text", None, 5),
        ("n.d.", "text", None, None),
    ],
)
def test_an_odd_cell_is_named_and_the_user_has_the_last_word(cell, sort, usually, kept):
    table = sizes_with(cell)
    selection = table.select(features="all")
    (odd,) = selection.odd_cells
    assert (odd.column, odd.sort, odd.lines, odd.are_gaps) == ("z", sort, (2,), usually is None)
    assert odd.can_be_kept == (kept is not None) and odd.notice in selection.notes
    assert selection.dataset.cells(2) == [usually, *SIZES[1:]]
    for treatment, value in (("keep", kept), ("gap", None)):
        assert table.to_dataset(features="all", odd_cells={"z": treatment}).cells(2)[0] == value


@pytest.mark.parametrize(
    "cells",
    [
        [99, *range(20, 79)],
        [999, *range(100, 690, 10)],
        np.exp(np.linspace(0, 15, N)).round(1),
        [99, 1, 2, *[0] * 97],
        [250, 1, *[0] * 58],
    ],
    ids=["an age", "a price", "a long tail", "a pixel", "mostly zeros"],
)
def test_true_values_are_left_alone(cells):
    frame = pd.DataFrame({"z": cells, "label": np.arange(len(cells)) % 2})
    assert read_table(frame.to_csv(index=False)).select("z").odd_cells == ()


def test_a_negative_code_is_a_gap_among_positive_numbers_however_wide_they_range():
    assert table_of([-999, *range(0, 59_000, 1000)]).select("u", "z").odd_cells[0].are_gaps


def test_a_wild_cell_does_not_hide_a_code():
    found = sizes_with(999, 27_500).select(features="all").odd_cells
    assert [(odd.sort, odd.lines) for odd in found] == [("code", (2,)), ("wild", (3,))]


WORDS = "red,flat,good\ntan,flat,bad\ntan,bell,good\nred,bell,bad\nred,flat,bad\n"


@pytest.mark.parametrize(
    "above", ["", "My finds\n", "My finds,,\n\n", "# run 2, of 3\n", "Made on 3 May 2024\n"]
)
@pytest.mark.parametrize("below", ["", "Found in May\n"])
def test_the_header_of_a_table_of_words(above, below):
    data = read_table(f"{above}colour,shape,taste\n{WORDS}{below}").to_dataset(features="all")
    assert (data.axis_names, data.label_name, len(data)) == (("colour", "shape"), "taste", 5)


def test_a_first_row_of_words_that_recur_is_data():
    table = read_table(WORDS)
    assert (table.header, table.n_rows) == (False, 5)


@pytest.mark.parametrize("top", ["hours;passed\n", "Class 3b\nhours;passed\n(h);-\n", ""])
def test_one_feature_is_enough(top):
    table = read_table(f"{top}0,5;no\n3,5;yes\n2;yes\n1;no")
    assert table.to_dataset().points.tolist() == [[0.5], [3.5], [2], [1]]
    assert table.suggest()[:2] == ("hours" if top else "column 1", None)


def test_the_best_pair_of_categories_does_not_depend_on_the_order_of_their_names():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.choice(list("abcde"), (200, 5)), columns=list("pqrst"))
    frame["label"] = frame["q"].isin(["b", "d"]) | frame["t"].isin(["c"])
    table = read_table(frame.to_csv(index=False))
    assert table.suggest() == ("q", "t", "label")
    assert table.measurements().accuracy() == 1


def test_a_word_that_decides_the_class_stays_in_a_table_of_words_with_a_notice():
    rows = "red,mild,good\ntan,sharp,bad\ntan,mild,good\nred,sharp,bad\n" * 6
    selection = read_table(f"colour,smell,taste\n{rows}").select(features="all")
    assert selection.features == ("colour", "smell") and "“smell”" in selection.leaks[0]
