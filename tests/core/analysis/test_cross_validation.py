"""Cross-validation, against scikit-learn on the same folds."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from core import (
    Dataset,
    Evaluation,
    InputError,
    Recipe,
    Settings,
    cross_validate,
    read_table,
    train,
)
from core.analysis.fold_words import in_words

SOLVED = Settings(optimizer="newton", steps=25, reduction="sum", l2=1.0)
QUICK = Settings(steps=20)


def logistic(**options):
    return LogisticRegression(tol=1e-10, max_iter=5000, **options)


def test_it_agrees_with_a_pipeline_that_is_fitted_in_each_fold():
    data = Recipe("wine").make(["alcohol", "ash", "magnesium"])
    result = cross_validate(data, SOLVED.replace(validation_fraction=0.2, l2=20.0))
    model, folds = make_pipeline(StandardScaler(), logistic(C=0.05)), PredefinedSplit(result.fold)
    predicted = cross_val_predict(model, data.points, data.labels, cv=folds)
    assert isinstance(result, Evaluation) and result.total == len(data) and result.auc is None
    assert result.predicted.tolist() == predicted.tolist()
    assert result.confusion.tolist() == metrics.confusion_matrix(data.labels, predicted).tolist()
    scores = cross_val_score(model, data.points, data.labels, cv=folds)
    assert result.fold_accuracies == pytest.approx(scores)
    assert result.baseline == 71 / 178


@pytest.mark.parametrize(("class_weights", "threshold"), [(None, 0.2), ("balanced", None)])
def test_categories_gaps_thresholds_and_class_weights_count(class_weights, threshold):
    random = np.random.RandomState(0)
    size, soil = random.normal(size=300), random.choice(["clay", "loam", "sand"], 300)
    ill = size + (soil == "clay") + random.logistic(size=300) > 2
    size[:4] = np.nan
    frame = pd.DataFrame({"size": size, "soil": soil, "ill": ill})
    data = Dataset.from_frame(frame, features=["size", "soil"], label="ill", gaps="fill")
    settings = SOLVED.replace(l2=0.0, class_weights=class_weights, threshold=threshold)
    result = cross_validate(data, settings)

    columns = (SimpleImputer(strategy="median"), ["size"]), (OneHotEncoder(drop="first"), ["soil"])
    model = make_pipeline(
        make_column_transformer(*columns), logistic(C=1e12, class_weight=class_weights)
    )
    folds = PredefinedSplit(result.fold)
    shares = cross_val_predict(model, frame, ill, cv=folds, method="predict_proba")[:, 1]
    assert result.predicted.tolist() == (shares > (threshold or 0.5)).tolist()
    assert result.auc == pytest.approx(metrics.roc_auc_score(ill, shares), abs=1e-4)


def test_a_gap_or_a_category_that_only_the_tested_fold_has_is_classified():
    data = Recipe("separable", size=40, classes=2).make()
    points = data.points.copy()
    points[0, 0] = np.nan
    assert cross_validate(data.with_points(points, data.labels), QUICK).total == 40
    kinds = np.append(2, np.arange(39) % 2)
    table = Dataset(
        np.column_stack([data.points, kinds]), data.labels, "ab", categories=[None, None, [*"pqr"]]
    )
    from_zero = QUICK.replace(initial_weights=np.zeros((2, 6)))
    assert cross_validate(table, from_zero).accuracy > 0.9


def subjects(count=40, each=5):
    """A subject's rows are nearly the same, and its class has nothing to do with them."""
    random = np.random.RandomState(1)
    subject = np.repeat(range(count), each)
    points = random.normal(size=(count, 60))[subject] + random.normal(0, 0.05, (count * each, 60))
    return Dataset(points, subject % 2, "ab", groups=subject)


def test_a_subjects_rows_stay_in_one_fold():
    data = subjects()
    result = cross_validate(data, QUICK)
    assert (result.fold.reshape(40, 5).std(axis=1) == 0).all()
    assert result.accuracy < 0.7 < 0.95 < cross_validate(data.with_groups(None), QUICK).accuracy


def line(labels, **more):
    return Dataset(np.arange(len(labels))[:, None] / 3, labels, "ab", **more)


@pytest.mark.parametrize(
    ("data", "folds", "words"),
    [
        (line([0, 0, 1, 1]), 5, "at least 5 rows, and this data has 4"),
        (line([0] * 9 + [1]), 5, "“b” is in only one row"),
        (subjects(4), 5, "at least 5 groups of rows that belong together, and this data has 4"),
        (line([0] * 8 + [1, 1], groups=[*range(9), 8]), 5, "“b” is in only one group"),
        (line([0, 1] * 5), 1, "from 2 up"),
        (line([0, 1] * 5), 2.5, "whole number"),
        ([[1, 2]], 5, "must be a Dataset"),
    ],
)
def test_what_cannot_be_tested_is_refused(data, folds, words):
    with pytest.raises(InputError, match=words):
        cross_validate(data, QUICK, folds)


def test_a_class_with_fewer_rows_than_folds_is_still_tested_whole():
    result = cross_validate(line([0] * 10 + [1, 1]), QUICK)
    assert result.confusion.sum(axis=1).tolist() == [10, 2]


def test_progress_rises_through_all_of_the_folds():
    heard = []
    cross_validate(Recipe(size=30).make(), QUICK, progress=heard.append)
    assert heard == sorted(heard) and heard[0] == 0 and 0.9 < heard[-1] <= 1


def test_the_words_give_the_spread_and_put_a_missed_class_or_a_failed_run_on_show():
    data = Recipe("iris").make()
    result = cross_validate(data, Settings())
    words = in_words(result, data.axis_names)
    low, high = result.fold_accuracies.min(), result.fold_accuracies.max()
    assert f"{result.accuracy:.1%} of all 150" in words and f"{low:.0%} to {high:.0%}" in words

    noise = np.random.RandomState(0).normal(size=(200, 2))
    rare = Dataset(noise, np.arange(200) < 10, ["fine", "broke"])
    words = in_words(cross_validate(rare, Settings()), rare.axis_names)
    assert "no better than always answering “fine”" in words and "none of the 10" in words

    wild = cross_validate(data, Settings(loss="quadratic", learning_rate=50))
    assert in_words(wild, data.axis_names).endswith("Training went wrong in 5 folds.")


def noise_table(columns):
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(100, columns)).round(3)).add_prefix("gene ")
    return read_table(frame.assign(label=["ill", "well"] * 50).to_csv(index=False))


def test_a_suggested_pair_of_noise_columns_is_picked_again_in_each_fold():
    table = noise_table(500)
    data = table.to_dataset()
    named = table.to_dataset(*data.axis_names)
    honest, flattered = cross_validate(data, QUICK), cross_validate(named, QUICK)
    assert honest.accuracy < 0.6 < flattered.accuracy
    assert len(set(honest.columns)) > 1 and flattered.columns == ()
    assert "Each fold picked its own best columns" in in_words(honest, data.axis_names)
    assert pickle.loads(pickle.dumps(data)) == data


def test_fishers_axes_are_fitted_again_or_else_refused():
    data = noise_table(60).to_dataset(fisher=True)
    assert cross_validate(data, QUICK).accuracy < 0.62 < 0.8 < train(data, QUICK).accuracy[-1]
    with pytest.raises(InputError, match="Fisher's axes were fitted with the labels"):
        cross_validate(data.subset(np.arange(90)), QUICK)
