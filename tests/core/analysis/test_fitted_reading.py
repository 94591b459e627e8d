"""How another library's labels and columns are read."""

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import LabelEncoder
from sklearn.tree import DecisionTreeClassifier

from core import Dataset, InputError, Recipe
from core.analysis.fitted import Fitted

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

BLOBS = Recipe("blobs", size=60).make()
X, Y = BLOBS.points, BLOBS.labels
NAMES = np.array(["Zebra", "ant", "moth"])[Y]
DATA = Dataset.from_arrays(pd.DataFrame(X, columns=["leg length", "age"]), NAMES)


def tree(labels, points=X):
    return DecisionTreeClassifier(random_state=0).fit(points, labels)


def encoded(labels):
    encoder = LabelEncoder()
    return encoder.fit_transform(labels), encoder.classes_


@pytest.mark.parametrize("encode", [encoded, pd.factorize])
def test_codes_in_another_order_are_warned_of_and_classes_settles_them(encode):
    codes, classes = encode(NAMES)
    with pytest.warns(UserWarning, match="read as “ant”, “moth” and “Zebra”. The points contra"):
        guessed = Fitted(tree(codes), DATA)
    assert guessed.accuracy < 0.4
    assert f"100% would be with classes={classes.tolist()}" in guessed.note
    settled = Fitted(tree(codes), DATA, classes)
    assert (settled.accuracy, settled.note, settled.data) == (1, "", DATA)


def test_a_guess_is_stated_and_names_need_none():
    assert Fitted(tree(NAMES), DATA).note == ""
    note = Fitted(tree(DATA.labels), DATA).note
    assert note == "The labels 0, 1 and 2 are read as “ant”, “moth” and “Zebra”."


def test_the_reading_never_flatters_the_model():
    data = Dataset(X, Y, ["1", "2", "0"])
    with pytest.warns(UserWarning, match="0% of them are right"):
        assert Fitted(tree(Y), data).accuracy == 0
    assert Fitted(tree(Y), data, data.class_names).accuracy == 1
    by_name = Fitted(tree((Y + 1) % 3), data)
    assert by_name.accuracy == 1 and "read as “0”, “1” and “2”" in by_name.note


@pytest.mark.parametrize("seed", range(10))
def test_a_model_that_is_merely_bad_raises_no_doubt(seed):
    for model in (DummyClassifier(), DummyClassifier(strategy="uniform", random_state=seed)):
        assert "contradict" not in Fitted(model.fit(X, DATA.labels), DATA).note


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (Y - 1, ["Zebra", "ant", "moth"]),
        (Y + 1, ["unused", "Zebra", "ant", "moth"]),
        (10 * Y, {20: "moth", 0: "Zebra", 10: "ant"}),
    ],
)
def test_classes_names_labels_of_any_kind(labels, classes):
    fitted = Fitted(tree(labels), DATA, classes)
    assert (fitted.accuracy, fitted.data) == (1, DATA)


@pytest.mark.parametrize(
    ("classes", "words"),
    [
        (["ant", "moth"], "each of the classifier's labels, 0, 1 and 2, its own name"),
        (["ant", "ant", "moth"], "its own name"),
        ({0: "ant", 1: "moth", 5: "Zebra"}, "its own name"),
        (["a", "b", "c"], "names “a”, “b” and “c”, but the data's classes are"),
        ("abc", "a list of names in order"),
        ({"ant", "moth", "Zebra"}, "a list of names in order"),
        (LabelEncoder(), "encoder.classes_"),
    ],
)
def test_bad_classes_are_refused_in_words(classes, words):
    with pytest.raises(InputError, match=words):
        Fitted(tree(Y), DATA, classes)


class Boosted:
    """Keeps its columns' names and shapes its predictions as CatBoost does."""

    def __init__(self, points, names):
        self.tree = tree(NAMES, points)
        self.classes_, self.feature_names_ = self.tree.classes_, names

    def predict(self, points):
        return self.tree.predict(points)[:, None]


def on_frame(points, names):
    return tree(NAMES, pd.DataFrame(points, columns=names))


@pytest.mark.parametrize("fit", [Boosted, on_frame])
@pytest.mark.parametrize(
    ("order", "names"),
    [([1, 0], ["age", "leg length"]), ([1, 0], ["age", "leg_length"]), ([0, 1], ["0", "1"])],
)
def test_columns_go_by_name_or_with_none_in_common_by_position(fit, order, names):
    assert Fitted(fit(X[:, order], names), DATA).accuracy == 1


@pytest.mark.parametrize("fit", [Boosted, on_frame])
def test_columns_that_contradict_the_axes_are_refused(fit):
    with pytest.raises(InputError, match="“girth” and “leg length”, but the data's axes are"):
        Fitted(fit(X, ["girth", "leg length"]), DATA)


def test_columns_are_found_inside_a_pipeline():
    inner = LogisticRegression().fit(X[:, ::-1], NAMES)
    inner.feature_names_ = ["age", "leg length"]
    assert Fitted(make_pipeline(inner), DATA).accuracy == inner.score(X[:, ::-1], NAMES) > 0.9
