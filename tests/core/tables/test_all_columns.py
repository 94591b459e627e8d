"""Datasets of more than two columns."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.harness import ROOT
from core import InputError, read_table
from core.tables import TooManyRows, dataset_to_csv

MIXED = "id,a,b,flat,code,sparse,colour,c,kind\n" + "".join(
    f"{i + 1},{i * 0.37 % 1:.2f},{'NA' if i == 3 else i * i % 7},5,{i % 2},"
    f"{i * 1.5 if i < 4 else ''},{'rgb'[i % 3]},{i * 0.61 % 2:.2f},{'pq'[i % 2]}\n"
    for i in range(24)
)


@pytest.mark.parametrize("name", ["wine", "iris", "digits"])
def test_all_columns_are_those_that_pandas_reads(name):
    frame = pd.read_csv(path := ROOT / f"sample_data/{name}.csv")
    table = read_table(path.read_bytes())
    data = table.to_dataset(features="all")
    assert list(data.axis_names) == list(frame.columns[:-1]) == table.feature_columns()
    np.testing.assert_allclose(data.points, frame.iloc[:, :-1], rtol=1e-15)
    assert [data.class_names[at] for at in data.labels] == list(frame.iloc[:, -1].astype(str))
    assert read_table(dataset_to_csv(data)).to_dataset(features="all") == data


def test_all_keeps_constants_and_says_what_it_leaves_out():
    selection = read_table(MIXED).select(features="numbers", gaps="drop", label="kind")
    assert selection.features == ("a", "b", "flat", "c")
    assert selection.summary == "Predicting kind from a, b, flat and c"
    assert selection.notes == (
        "Left out “id”: it looks like an id or a row number.",
        "Left out “code”: it is the label in another form.",
        "Left out “sparse”: it is mostly gaps.",
        "Left out “colour”: it holds categories.",
        "Dropped 1 row with a gap in “b”: line 5.",
    )
    assert len(selection.dataset) == 23
    assert selection.dropped.to_numpy().tolist() == [[5, "no value in “b”"]]


def test_all_has_the_categories_and_every_row():
    selection = read_table(MIXED).select(features="all", label="kind")
    data = selection.dataset
    assert (data.axis_names, data.label_name) == (("a", "b", "flat", "colour", "c"), "kind")
    assert (data.cells(3), data.cells(1)[2:5]) == (list("rgb" * 8), [4, None, 2])
    assert selection.notes[-1].startswith("Kept 1 row with a gap in “b”.")
    assert read_table(dataset_to_csv(data)).to_dataset(features="all") == data


def test_two_columns_or_one_drop_a_point_that_has_no_place():
    table = read_table(MIXED)
    for features in (["b"], ["b", "colour"]):
        selection = table.select(features=features, label="kind")
        assert (len(selection.dataset), selection.class_sizes) == (23, {"p": 12, "q": 12})


def test_a_list_keeps_its_order_and_a_leak_in_it_gives_a_warning():
    table = read_table(MIXED)
    with pytest.warns(UserWarning, match="“code” is the label in another form"):
        data = table.to_dataset(features=["c", 1, "code"], label="kind")
    assert data.axis_names == ("c", "a", "code")
    assert data.points[1].tolist() == [0.61, 0.37, 1]
    assert table.to_dataset(features=("c", "a")) == table.to_dataset("c", "a")


def test_a_new_label_leaves_the_features():
    chosen = read_table(MIXED).with_label({"features": ["a", "b", "c"]}, "b")
    assert chosen == {"features": ["a", "c"], "label": "b"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"features": "a"}, "a list of columns"),
        ({"features": []}, "a list of columns"),
        ({"features": 3}, "a list of columns"),
        ({"features": ["a", None]}, "a list of columns"),
        ({"features": ["a", "b", "z"]}, "no column “z”"),
        ({"kinds": {"colour": "number"}}, "“colour” holds no numbers"),
        ({"kinds": {"a": "text"}}, "dictionary from column names"),
        ({"odd_cells": ["a"]}, "dictionary from column names"),
        ({"gaps": "mean"}, '"fill" or "drop"'),
        ({"features": ["a", "b", "a"]}, "“a” was chosen twice"),
        ({"features": ["a", "b", "code"], "label": "code"}, "“code” was chosen twice"),
        ({"features": "all", "x": "a"}, "features alone"),
        ({"features": "all", "fisher": True}, "features alone"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(MIXED).select(**options)


def test_too_many_values_can_be_sampled(monkeypatch):
    monkeypatch.setattr("core.data.dataset.MAX_CELLS", 60)
    table = read_table(MIXED)
    with pytest.raises(TooManyRows, match="sample of 12 rows"):
        table.select(features="all", label="kind")
    assert table.sampled(12).to_dataset(features="all", label="kind").points.shape == (12, 5)
