"""The plane in which wide data is seen, and the agreement of its picture with the model."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from core import Dataset, Project, Recipe, Settings, replay, train
from core.analysis.commentary import commentary
from core.analysis.pace import automatic_pace
from core.analysis.planes import FAITHFUL, agreement, plane_for
from core.analysis.probe import probe
from core.learning.strategies import STRATEGIES
from core.project.extent import fitted_extent
from core.project.links import from_parameters, to_parameters

IRIS, WINE, DIGITS = (Recipe(name).make("all") for name in ("iris", "wine", "digits"))
CANCER = Dataset.from_arrays(*load_breast_cancer(return_X_y=True))
CHOICES = "scores", "components", (2, 0)
PLACES = np.array([[0.0, 0], [1, 2], [-3, 0.5]])


@pytest.mark.parametrize("data", [IRIS, WINE, CANCER], ids=["iris", "wine", "two classes"])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_plane_of_scores_keeps_every_probability_of_up_to_three_classes(data, standardize):
    run = train(data, Settings(steps=50, validation_fraction=0.3, standardize=standardize))
    plane = plane_for(data, "scores", run)
    seen = plane.lift(plane.project(data.points))
    np.testing.assert_allclose(run.probabilities(seen), run.probabilities(data.points), atol=1e-9)
    assert agreement(run, plane)[-1] == 1
    trained = plane.project(data.points[run.problem.training_rows])
    assert abs(np.corrcoef(trained.T)[0, 1]) < 1e-6


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("degree", [1, 2])
def test_agreement_is_the_share_of_points_predicted_like_their_place(strategy, degree):
    run = train(WINE, Settings(strategy, steps=8, degree=degree, validation_fraction=0.2))
    for choice in CHOICES:
        plane = plane_for(WINE, choice, run)
        np.testing.assert_allclose(plane.project(plane.lift(PLACES)), PLACES, atol=1e-9)
        seen = plane.lift(plane.project(WINE.points))
        shares = [np.mean(run.predict(seen, t) == run.predict(WINE.points, t)) for t in range(9)]
        np.testing.assert_array_equal(agreement(run, plane), shares)


def test_ten_digits_fit_in_no_plane_and_least_of_all_in_two_pixels():
    run = train(DIGITS, Settings(steps=40))
    scores, _, pixels = (agreement(run, plane_for(DIGITS, each, run))[-1] for each in CHOICES)
    assert 2 * pixels < scores < FAITHFUL


def test_curved_scores_find_the_rings_among_columns_of_noise():
    rings, noise = Recipe("rings").make(), np.random.RandomState(0).normal(size=(300, 3))
    data = Dataset.from_arrays(np.column_stack([noise, rings.points]), rings.labels)
    run = train(data, Settings(degree=2, optimizer="automatic", steps=60))
    assert agreement(run, plane_for(data, "scores", run))[-1] > 0.95


@pytest.mark.parametrize("data", [WINE, DIGITS], ids=["wine", "digits"])
def test_components_are_scikit_learns_and_stand_in_without_a_run(data):
    pca, plane = PCA(2, svd_solver="full"), plane_for(data, "scores", None)
    theirs = pca.fit_transform(scale(data.points))
    np.testing.assert_allclose(np.abs(plane.project(data.points)), np.abs(theirs), atol=1e-4)
    assert plane.names[1] == f"PC2 ({pca.explained_variance_ratio_[1]:.0%} of variance)"


def test_two_columns_keep_their_units_and_the_others_rest_at_their_training_means():
    run = train(IRIS, Settings(steps=1, validation_fraction=0.5))
    plane, mean = plane_for(IRIS, (2, 0), run), IRIS.points[run.problem.training_rows].mean(axis=0)
    assert plane.names == ("petal length (cm)", "sepal length (cm)")
    np.testing.assert_array_equal(plane.project(IRIS.points), IRIS.points[:, [2, 0]])
    np.testing.assert_allclose(plane.lift([[7, 9]]), [[9, mean[1], 7, mean[3]]])
    for unusable in ((0, 4), (1, 1)):
        assert plane_for(IRIS, unusable, run).names[0] == "Score direction 1"


@pytest.mark.parametrize("choice", CHOICES)
def test_the_plane_of_two_column_data_is_the_identity(choice):
    run = train(data := Recipe().make(), Settings(steps=2))
    plane = plane_for(data, choice, run)
    assert plane.names == data.axis_names
    np.testing.assert_array_equal([plane.project(PLACES), plane.lift(PLACES)], [PLACES, PLACES])
    assert agreement(run, plane).tolist() == [1, 1, 1]


AWKWARD = {
    "zero weights": lambda: replay(IRIS, [np.zeros((3, 5))]),
    "equal rows": lambda: replay(IRIS, [np.full((3, 5), 0.1)]),
    "diverged": lambda: train(WINE, Settings(loss="quadratic", learning_rate=1e6)),
    "diverged curves": lambda: train(IRIS, Settings(loss="quadratic", learning_rate=9, degree=2)),
    "constant": lambda: train(IRIS.with_points(0 * IRIS.points + 0.1, IRIS.labels)),
    "one column four times": lambda: train(IRIS.with_columns([2, 2, 2, 2])),
    "one point": lambda: train(IRIS.subset([0]), Settings("all_pairs")),
    "fewer points than columns": lambda: train(WINE.subset([0, 70, 170]), Settings(degree=2)),
    "tiny and huge": lambda: train(
        IRIS.with_points(IRIS.points * [1e-90, 1, 1e90, 1], IRIS.labels)
    ),
    "no terms": lambda: train(IRIS, Settings(terms_off=("x1", "x2", "x3", "x4"))),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_an_awkward_run_still_has_a_plane_and_a_pace(case):
    run = AWKWARD[case]()
    for choice in CHOICES:
        plane = plane_for(run.data, choice, run)
        np.testing.assert_allclose(plane.loadings @ plane.directions.T, np.eye(2), atol=1e-6)
        box = fitted_extent(plane.project(run.data.points))
        assert np.isfinite(automatic_pace([run], box, plane).seconds).all()
        assert len(agreement(run, plane)) == run.steps + 1


def test_a_thinned_run_has_the_same_plane_and_agreement():
    run = train(WINE, Settings(steps=20))
    thin = replace(run, weights=run.weights[::10])
    whole, some = (agreement(each, plane_for(WINE, "scores", each)) for each in (run, thin))
    np.testing.assert_array_equal(some, whole[::10])


def test_the_probe_and_the_commentary_come_from_the_full_model():
    run = train(WINE, Settings(steps=5, terms_off=("x9",)))
    np.testing.assert_allclose(probe(run, WINE.points[7]).scores[-1], run.scores(WINE.points)[7])
    assert "straight borders and 1 term switched off" in commentary(run).at(5)


@pytest.mark.parametrize("choice", CHOICES)
def test_the_choice_of_plane_travels_in_a_link(choice):
    project = Project(WINE, recipe=Recipe("wine")).with_options("view", plane=choice)
    assert from_parameters(to_parameters(project)) == (project, [])


def test_components_of_equal_variance_are_both_found():
    corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    data = Dataset.from_arrays(corners[:, [0, 0, 1, 1]], [0, 0, 1, 1])
    names = plane_for(data, "components").names
    assert names == ("PC1 (50% of variance)", "PC2 (50% of variance)")
