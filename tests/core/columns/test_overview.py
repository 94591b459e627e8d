"""Projections, accuracies and pairs, against scikit-learn."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from core.columns.accuracy import INVERSE_PENALTY
from core.columns.overview import Measurements, overview
from core.columns.pairs import best_pair
from core.columns.projections import fisher_axes
from core.columns.scaling import standardised
from core.data.folds import stratified_folds
from core.errors import InputError


def measured(values, labels):
    names = tuple(f"m{at}" for at in range(values.shape[1]))
    return Measurements(
        values, labels, tuple("abcdefgh"[: labels.max() + 1]), names, (None,) * len(names)
    )


def reference(values, labels, *projection):
    steps = [*projection, StandardScaler()] if projection else []
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000)
    pipeline = make_pipeline(SimpleImputer(), StandardScaler(), *steps, model)
    folds = PredefinedSplit(stratified_folds(labels, 5, seed=0))
    return (cross_val_predict(pipeline, values, labels, cv=folds) == labels).mean()


@pytest.mark.parametrize("gaps", [0, 0.05])
def test_accuracies_agree_with_scikit_learn(gaps):
    values, labels = load_wine(return_X_y=True)
    values[np.random.RandomState(0).random_sample(values.shape) < gaps] = np.nan
    found = overview(measured(values, labels))
    assert found.all_columns == reference(values, labels) > 0.95
    assert found.components == reference(values, labels, PCA(2))
    assert found.fisher == reference(values, labels, LinearDiscriminantAnalysis())
    accuracies = [accuracy for _, accuracy in found.pairs]
    assert len(accuracies) == 6 and accuracies == sorted(accuracies, reverse=True)
    for data, accuracy in found.pairs:
        assert accuracy == reference(values[:, [int(name[1:]) for name in data.axis_names]], labels)


def test_each_fold_has_its_share_of_each_class():
    labels = np.repeat([0, 1, 2], [50, 10, 5])
    folds = stratified_folds(labels, 5, seed=0)
    assert all(np.bincount(labels[folds == fold]).tolist() == [10, 2, 1] for fold in range(5))


def test_noise_scores_no_better_than_chance_though_fishers_axes_separate_it():
    values, labels = np.random.RandomState(0).normal(size=(60, 80)), np.arange(60) % 2
    z = standardised(values)
    first = z @ fisher_axes(z, labels).loadings[:, 0]
    assert abs(np.corrcoef(first, labels)[0, 1]) > 0.99
    assert overview(measured(values, labels)).fisher < 0.7


def test_two_classes_have_one_discriminant_and_an_uncorrelated_second_axis():
    values, labels = load_breast_cancer(return_X_y=True)
    z = standardised(values)
    found = fisher_axes(z, labels)
    first, second = (z @ found.loadings).T
    expected = LinearDiscriminantAnalysis().fit_transform(values, labels)[:, 0]
    assert abs(np.corrcoef(first, expected)[0, 1]) == pytest.approx(1)
    assert np.corrcoef(first, second)[0, 1] == pytest.approx(0, abs=1e-9)
    assert second.std() > 1 and found.axis_names[1] == "PC1 of the rest"


def rare_flag():
    """The flag marks two tiny classes, and the second column tells two large ones apart."""
    labels = np.repeat(range(5), [40, 40, 40, 2, 2])
    centres = np.array([[0, 0], [4, 0], [0, 4], [4, 4], [0, 0]])
    points = centres[labels] + np.random.RandomState(0).normal(size=(len(labels), 2))
    return np.column_stack([points, labels > 2]), labels


@pytest.mark.parametrize(
    "data", [load_iris(return_X_y=True), load_wine(return_X_y=True), rare_flag()]
)
def test_the_suggested_pair_is_within_three_points_of_the_best(data):
    z, labels = scale(data[0]), data[1]
    accuracy = {
        pair: LogisticRegression(C=100).fit(z[:, pair], labels).score(z[:, pair], labels)
        for pair in combinations(range(z.shape[1]), 2)
    }
    assert accuracy[best_pair(*data)] >= max(accuracy.values()) - 0.03


def test_tables_that_cannot_be_judged_or_projected():
    values, labels = np.random.RandomState(0).normal(size=(12, 3)), np.arange(12) % 2
    assert not overview(measured(values[:6], labels[:6])).pairs
    assert not overview(measured(values, labels * 0)).pairs
    flat = overview(measured(values * [1, 0, 0] + 0.1, labels))
    assert (flat.components, flat.fisher, len(flat.pairs)) == (None, None, 3)
    with pytest.raises(InputError, match="means differ"):
        fisher_axes(standardised(values), labels * 0)


def test_the_best_pairs_are_the_best_of_all():
    values, labels = load_wine(return_X_y=True)
    found = overview(measured(values, labels))
    every = [reference(values[:, pair], labels) for pair in combinations(range(13), 2)]
    assert [accuracy for _, accuracy in found.pairs] == sorted(every, reverse=True)[:6]
    assert found.about_pairs == "All 78 pairs of columns were scored."


def test_two_columns_that_are_useless_alone_are_found_among_many():
    random, labels = np.random.RandomState(0), np.arange(60) % 2
    values = random.normal(size=(60, 80)) + 0.5 * labels[:, None]
    shared = np.repeat(random.normal(size=30), 2) * 50
    values[:, 70], values[:, 75] = shared + 4 * labels, shared + random.normal(size=60) / 4
    assert best_pair(values, labels) == (70, 75)
    found = overview(measured(values, labels))
    assert found.pairs[0][0].axis_names == ("m70", "m75")
    assert found.about_pairs.startswith("Of 3,160 pairs of columns, the 120 most promising")


def test_a_rare_class_is_judged_by_balanced_accuracy_which_tells_pairs_apart():
    labels = (np.arange(600) % 20 == 0).astype(int)
    values = np.random.RandomState(0).normal(size=(600, 5)) + np.outer(labels, [0, 0, 1, 0, 1])
    found = overview(measured(values, labels))
    assert (found.balanced, found.baseline, found.commonest_share) == (True, 0.5, 0.95)
    assert found.pairs[0][0].axis_names == ("m2", "m4")
    model = LogisticRegression(C=INVERSE_PENALTY, class_weight="balanced")
    folds = PredefinedSplit(stratified_folds(labels, 5, seed=0))
    said = cross_val_predict(make_pipeline(StandardScaler(), model), values, labels, cv=folds)
    assert found.all_columns == pytest.approx(balanced_accuracy_score(labels, said), abs=0.002)


def test_even_classes_have_the_commonest_ones_share_as_their_baseline():
    found = overview(measured(*load_iris(return_X_y=True)))
    assert (found.balanced, found.baseline, found.about_balance) == (False, 1 / 3, "")
