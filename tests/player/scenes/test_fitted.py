"""The lattice of a scikit-learn classifier against its own `predict`."""

import json
import zlib

import numpy as np
import pytest
from scipy.interpolate import RegularGridInterpolator
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.multiclass import OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, PowerTransformer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from core import Dataset, InputError, Project, Recipe, train
from core.analysis.fitted import Fitted
from core.progress import no_progress
from player.scenes.fitted import fitted_scene
from player.scenes.outcome import Outcome
from player.scenes.scene import playground_scene

THREE = Recipe("blobs", size=60, noise=0.9).make()
FOUR = Recipe("blobs", size=60, classes=4, noise=0.9).make()
TWO = Recipe("moons", size=60, classes=2).make()
X, Y = THREE.points, THREE.labels


def painted(classifier, data):
    """The scene, some places, and the class that the browser gives each, or -1 if none."""
    raw = zlib.decompress(fitted_scene(Fitted(classifier, data)))
    start = 8 + int.from_bytes(raw[:8], "little")
    scene = json.loads(raw[8:start])
    model = scene["panels"][0]["model"]
    size, (left, right, bottom, top) = model["size"], model["box"]
    lattice, *axes = (
        np.frombuffer(raw, part["dtype"], part["length"], start + part["at"])
        for part in (model["lattice"], *model["nodes"][::-1])
    )
    places = np.random.default_rng(0).uniform((left, bottom), (right, top), (20_000, 2))
    scores = RegularGridInterpolator(axes, lattice.reshape(size, size, -1).astype(float))
    found = scores(places[:, ::-1])
    return scene, places, np.where(np.isnan(found).any(axis=1), -1, found.argmax(axis=1))


@pytest.mark.parametrize(
    ("classifier", "data", "shaded"),
    [
        (make_pipeline(StandardScaler(), LogisticRegression()), THREE, True),
        (RidgeClassifier(), TWO, True),
        (GaussianNB(), FOUR, True),
        (DecisionTreeClassifier(random_state=0), THREE, True),
        (OutputCodeClassifier(RidgeClassifier(), code_size=3, random_state=0), FOUR, False),
        (SVC(decision_function_shape="ovo"), THREE, False),
        (SVC(kernel="linear", decision_function_shape="ovo"), FOUR, False),
        (SVC(kernel="linear"), FOUR, True),
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.9), TWO, False),
        (DummyClassifier(), THREE, True),
    ],
)
def test_the_regions_are_those_of_predict(classifier, data, shaded):
    classifier = clone(classifier).fit(data.points, data.labels)
    scene, places, classes = painted(classifier, data)
    assert (classes != classifier.predict(places)).mean() < 0.001
    assert ("confidence" in scene["layers"]) == shaded


@pytest.mark.parametrize("first", [FunctionTransformer(np.log), PowerTransformer("box-cox")])
def test_the_stage_is_blank_where_a_logarithm_has_no_answer(first):
    data = Dataset(X - X.min(axis=0) + 0.01, Y, THREE.class_names)
    classifier = make_pipeline(clone(first), LogisticRegression()).fit(data.points, Y)
    scene, places, classes = painted(classifier, data)
    cell = np.ptp(places, axis=0) / 250
    outside, inside = (places <= 0).any(axis=1), (places > cell).all(axis=1)
    assert outside.mean() > 0.05 and (classes[outside] == -1).all()
    assert (classes[inside] != classifier.predict(places[inside])).mean() < 0.002
    assert "blank" in scene["panels"][0]["notice"] and "confidence" in scene["layers"]


@pytest.mark.parametrize("raises", [True, False])
def test_islands_of_answers_are_found(raises):
    data = Dataset([[-5, -4], [1, 0.5], [5, 4]], [0, 1, 1], "ab")

    def distances(places):
        return np.linalg.norm(places[:, None] - data.points, axis=2).min(axis=1)

    class Nearby:
        """Like a RadiusNeighborsClassifier, without an outlier_label or with one."""

        classes_ = (0, 1)

        def predict(self, places):
            if raises and (distances(places) > 1).any():
                raise ValueError("No neighbors found")
            return np.where(distances(places) > 1, -1, places[:, 0] > -2)

    _, places, classes = painted(Nearby(), data)
    assert (classes[distances(places) > 1.01] == -1).all()
    near = distances(places) < 0.7
    assert (classes[near] == (places[near, 0] > -2)).all()


def test_a_frames_columns_and_labels_are_matched_by_name():
    data = Dataset(X, Y, ["zebra", "ant", "moth"], ["weight", "height"])
    frame, columns = data.to_frame(), ["height", "weight"]
    classifier = LogisticRegression().fit(frame[columns], frame["label"])
    _, places, classes = painted(classifier, data)
    asked = Dataset(places, classes, data.class_names, data.axis_names).to_frame()
    assert (asked["label"] != classifier.predict(asked[columns])).mean() < 0.001


@pytest.mark.parametrize("names", [("1", "2", "3"), ("2", "0", "1"), ("a", "b", "c")])
@pytest.mark.parametrize("by_name", [False, True])
def test_labels_are_read_as_names_or_as_indices_whichever_they_are(names, by_name):
    data = Dataset(X, Y, names).subset(Y > 0)
    labels = np.array(names)[data.labels] if by_name else data.labels
    fitted = Fitted(DecisionTreeClassifier().fit(data.points, labels), data)
    assert (fitted.accuracy, fitted.data) == (1, data)


def test_a_class_that_only_the_classifier_knows_joins_the_legend():
    labels = np.array(["ant", "bee", "cat"])[Y]
    data = Dataset.from_arrays(X[Y > 0], labels[Y > 0])
    fitted = Fitted(DecisionTreeClassifier().fit(X, labels), data)
    assert fitted.data.class_names == ("bee", "cat", "ant")
    assert set(fitted.predict(X[Y == 0])) == {2}


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: make_pipeline(StandardScaler(), SVC()), "This SVC has no classes_"),
        (lambda: LinearRegression().fit(X, Y), "is not a classifier"),
        (lambda: SVC().fit(np.hstack([X, X]), Y), "fitted to 4 features"),
        (lambda: DecisionTreeClassifier().fit(X, np.column_stack([Y, Y])), "several labels"),
        (lambda: SVC().fit(X, Y + 7), "classes are “7”, “8” and “9”, but the data's"),
        (
            lambda: make_pipeline(PowerTransformer("box-cox"), SVC()).fit(X + 99, Y),
            "its predict raised ValueError",
        ),
    ],
)
def test_what_cannot_be_shown_is_refused_in_words(make, words):
    with pytest.raises(InputError, match=words):
        fitted_scene(Fitted(make(), THREE))


def test_it_has_every_part_that_a_runs_model_has():
    scene = playground_scene(Project(THREE), Outcome(train(THREE))).contents(no_progress)
    own = painted(RidgeClassifier().fit(X, Y), THREE)[0]
    assert own["panels"][0]["model"].keys() == scene["panels"][0]["model"].keys()
