import numpy as np
import pandas as pd
import pytest

from benchmarks.harness import ROOT
from core import Dataset, InputError, Recipe, read_table, train

POINTS = [[0, 0], [1, 2], [3, 1], [4, 4]]


@pytest.mark.parametrize(
    "labels",
    [
        ["zebra", "Émile", "apple", "Bee"],
        [10, 9, -1, 10],
        np.array([10.0, 2.0, 2.0, 10.0]),
        ["10", "9", "1e3", "9"],
        ["10", "9", "x", "9"],
        np.array([True, False, True, False]),
    ],
)
def test_classes_are_named_and_sorted_as_a_table_would(labels):
    rows = "".join(f"{x},{y},{label}\n" for (x, y), label in zip(POINTS, labels, strict=True))
    table = read_table(f"x,y,label\n{rows}".encode())
    assert Dataset.from_arrays(POINTS, labels) == table.to_dataset("x", "y", "label")


def test_labels_may_be_a_column_bytes_or_tuples():
    assert Dataset.from_arrays(POINTS, np.array([[5], [3], [5], [3]])).class_names == ("3", "5")
    assert Dataset.from_arrays(POINTS, np.array([b"b", b"a"] * 2)).labels.tolist() == [1, 0, 1, 0]
    assert Dataset.from_arrays(POINTS, [(0, 1), (0, 0)] * 2).class_names == ("(0, 0)", "(0, 1)")


@pytest.mark.parametrize(
    ("points", "labels", "words"),
    [
        (POINTS, ["a", None, "b", np.nan], "missing, at the positions 1 and 3"),
        (POINTS, pd.array([1, None, 2, 1]), "missing"),
        (POINTS, np.eye(4), "argmax"),
        (POINTS, "abab", "one list"),
        (POINTS, ["a", "b"], "4 points have 2 labels"),
        (np.zeros((4, 1, 1)), list("abab"), r"shape \(n, columns\)"),
        (np.zeros((40, 2)), np.linspace(0, 1, 40), "40 different labels"),
    ],
)
def test_bad_arrays_are_refused_in_words(points, labels, words):
    with pytest.raises(InputError, match=words):
        Dataset.from_arrays(points, labels)


def test_a_frame_with_gaps_gives_what_the_table_reader_does():
    path, data = ROOT / "sample_data/penguins.csv", Recipe("penguins").make()
    table = read_table(path.read_bytes())
    columns = *table.numeric_columns[:2], table.suggest().label
    with pytest.warns(UserWarning, match="Dropped 2 rows"):
        from_frame = Dataset.from_frame(pd.read_csv(path), *columns)
    assert from_frame == table.to_dataset(*columns)
    assert from_frame.class_names == data.class_names


def test_a_frame_comes_back_whole_with_its_order_and_its_empty_classes():
    data = Dataset(POINTS, [2, 0, 0, 2], ["z", "empty", "a"], ["width", "height"])
    frame = data.to_frame()
    assert frame["label"].tolist() == ["a", "z", "z", "a"]
    assert Dataset.from_frame(frame, x="width", y="height", label="label") == data
    assert Dataset.from_arrays(frame[["width", "height"]], frame["label"]) == data
    frame.loc[0, "width"] = 7
    assert data.points[0, 0] == 0


def test_no_column_is_lost_to_another_of_its_name():
    frame = Dataset(POINTS, [0] * 4, ["a"], ["label", "label"]).to_frame()
    assert list(frame.columns) == ["label", "label_", "label__"]


@pytest.mark.parametrize(
    ("x", "words"),
    [
        ("c", "no column 'c'. Choose 'a', 'kind', 'day' or 'gaps'"),
        ("day", "other than numbers"),
        ("gaps", "Every row has a gap"),
    ],
)
def test_bad_columns_are_refused_in_words(x, words):
    days = pd.to_datetime(["2020-01-01"] * 2)
    frame = pd.DataFrame({"a": [1, 2], "kind": ["p", "q"], "day": days, "gaps": np.nan})
    with pytest.raises(InputError, match=words):
        Dataset.from_frame(frame, x, "a", "kind")


def test_training_on_a_frame_says_how_to_convert_it():
    with pytest.raises(InputError, match=r"Dataset\.from_frame"):
        train(Recipe().make().to_frame())
