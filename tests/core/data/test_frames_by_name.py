import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from core import Dataset, InputError, Recipe, Settings, train

PENGUINS = Recipe("penguins").make()
DATA = Dataset(PENGUINS.points, PENGUINS.labels, PENGUINS.class_names, ["bill length", "depth"])
RUN = train(DATA, Settings(steps=20))
X = DATA.points


def named(points, *names):
    return pd.DataFrame(points, columns=list(names))


@pytest.mark.parametrize("method", [RUN.predict, RUN.scores, RUN.probabilities])
@pytest.mark.parametrize(
    "frame",
    [
        named(X[:, ::-1], "depth", "bill length"),
        named(X[:, ::-1], "Depth", "bill_length"),
        DATA.to_frame()[["label", "depth", "bill length"]],
        pa.table({"depth": X[:, 1], "bill length": X[:, 0]}),
        named(X, "a", "b"),  # With no name in common, the order holds.
        pd.DataFrame(X),
    ],
)
def test_a_run_finds_a_frames_columns_by_name(method, frame):
    np.testing.assert_allclose(method(frame), method(X))


def test_one_row_of_a_frame_goes_by_name_too():
    row = DATA.to_frame()[["label", "depth", "bill length"]].iloc[7]
    np.testing.assert_allclose(RUN.scores(row), RUN.scores(X[7]))


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (named(X, "depth", "mass"), "“bill length” and “depth”, but the frame's columns are “de"),
        (named(X, "mass", "depth"), "the frame's columns are “mass” and “depth”"),
        (named(X[:, [0, 1, 1]], "a", "b", "c"), "the frame's columns are “a”, “b” and “c”"),
        (named(X[:, [0, 1, 1]], "bill length", "depth", "depth"), "Several columns are named"),
        (named([[1, pd.NA]], "bill length", "depth"), "missing"),
    ],
)
def test_names_that_contradict_each_other_are_refused(frame, words):
    with pytest.raises(InputError, match=words):
        RUN.predict(frame)


@pytest.mark.parametrize("axes", [("1", "2"), ("a", "a")])
def test_names_that_say_nothing_leave_the_order(axes):
    run = train(Dataset(X, DATA.labels, DATA.class_names, axes), RUN.settings)
    frame = pd.DataFrame(X) if axes[0] == "1" else run.data.to_frame().iloc[:, :2]
    assert (run.predict(frame) == RUN.predict(X)).all()


@pytest.mark.parametrize("gap", [pd.NA, None, np.nan, pd.NaT])
def test_any_gap_in_a_column_of_objects_leaves_its_row_out(gap):
    frame = pd.DataFrame({"x": [1, gap, 3], "y": [4, 5, 6], "kind": list("aab")}, dtype=object)
    with pytest.warns(UserWarning, match="Dropped 1 row"):
        assert Dataset.from_frame(frame, "x", "y", "kind").points.tolist() == [[1, 4], [3, 6]]


def test_categories_that_other_columns_share_are_not_classes():
    class Pooled(list):
        """Like a polars categorical, whose categories are those of every such column."""

        class dtype:
            categories = ("north", "dog", "south", "cat")

    data = Dataset.from_arrays([[0, 0], [1, 1]], Pooled(["dog", "cat"]))
    assert data.class_names == ("cat", "dog")
