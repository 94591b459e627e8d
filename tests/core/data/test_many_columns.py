"""Datasets of more than two columns."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from core import Dataset, InputError, Recipe
from core.data.catalog import SAMPLES, columns_of


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_the_full_samples_are_scikit_learns(name):
    data, theirs = Recipe(name).make(columns="all"), getattr(datasets, f"load_{name}")()
    np.testing.assert_array_equal(data.points, theirs.data)
    np.testing.assert_array_equal(data.labels, theirs.target)
    assert data.axis_names == columns_of(name) == tuple(theirs.feature_names)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_samples_two_columns_are_among_all_of_them(name):
    recipe = Recipe(name)
    two, every, three = recipe.make(), recipe.make("all"), recipe.make(columns_of(name)[2::-1])
    assert (two.is_wide, every.is_wide) == (False, True)
    assert every.with_columns([every.axis_names.index(axis) for axis in two.axis_names]) == two
    assert every.with_columns([2, 1, 0]) == three
    chosen = [recipe.columns_in(data) for data in (two, every, three)]
    assert chosen == [None, "all", three.axis_names]


@pytest.mark.parametrize(
    ("name", "columns", "words"),
    [
        ("wine", ["hue", "taste"], "no column “taste”"),
        ("wine", "hue", "list of their names"),
        ("wine", [], "list of their names"),
        ("wine", ["hue", "ash", "hue"], "twice"),
        ("penguins", ["year", "body_mass_g"], "no column “year”"),
        ("rings", ["x", "y"], "no columns to choose"),
    ],
)
def test_columns_that_a_recipe_lacks_are_refused(name, columns, words):
    with pytest.raises(InputError, match=words):
        Recipe(name).make(columns)


def test_arrays_and_frames_go_both_ways():
    data = Dataset.from_arrays(np.arange(12).reshape(3, 4), list("aba"))
    assert repr(data) == "<Dataset of 3 points, 4 columns: a 2, b 1>"
    frame = data.to_frame()
    assert list(frame) == ["x1", "x2", "x3", "x4", "label"]
    assert Dataset.from_frame(frame, features=frame.columns[:4], label="label") == data
    assert Dataset.from_arrays(frame.iloc[:, :4], frame["label"]) == data
    assert data.with_points([], []).points.shape == (0, 4)


def test_rows_with_gaps_are_counted_and_their_columns_named():
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [4, None, 6], "c": [7, 8, 9], "k": list("xyy")})
    with pytest.warns(UserWarning, match="Dropped 1 row with a gap in “b”\\."):
        assert len(Dataset.from_frame(frame, features=["a", "b", "c"], label="k", gaps="drop")) == 2
    for wrong in ({"features": "abc"}, {"features": []}, {"x": "a", "features": ["b", "c"]}):
        with pytest.raises(InputError, match="Name the columns"):
            Dataset.from_frame(frame, label="k", **wrong)


@pytest.mark.parametrize("indices", [[], [0, 4], [-1, 0], ["a", "b"], [0.5, 1]])
def test_with_columns_needs_positions_that_exist(indices):
    with pytest.raises(InputError, match="positions from 0 to 3"):
        Recipe("iris").make("all").with_columns(indices)


@pytest.mark.parametrize(
    ("shape", "words"),
    [((2, 1001), "limit is 1,000"), ((200_000, 1000), "stratified sample of 8,000 rows")],
)
def test_what_is_past_the_limits_is_refused_before_it_is_read(shape, words):
    with pytest.raises(InputError, match=words):
        Dataset(np.broadcast_to(np.nan, shape), [], "ab")
