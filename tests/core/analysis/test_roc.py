import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from core import Dataset, Recipe, Settings, train
from core.analysis import roc

DATA = Recipe("imbalanced", classes=2, size=600, noise=1.0, seed=24).make()


def test_each_steps_curve_lies_on_scikit_learns():
    run = train(DATA, Settings(steps=4, validation_fraction=0.5))
    curves, rows = roc.curves(run), run.problem.validation_rows
    for step in range(5):
        labels, scores = DATA.labels[rows], run.boundary_scores(DATA.points[rows], step)
        assert curves.auc[step] == pytest.approx(roc_auc_score(labels, scores))
        whole = np.round(roc_curve(labels, scores, drop_intermediate=False)[:2], 9)
        drawn = np.round([curves.false_alarms[step], curves.found[step]], 9)
        assert set(map(tuple, drawn.T)) <= set(map(tuple, whole.T))
        assert drawn[:, [0, -1]].tolist() == [[0, 1], [0, 1]]
        assert np.trapezoid(drawn[1], drawn[0]) == pytest.approx(curves.auc[step], abs=0.01)


@pytest.mark.parametrize("loss", ["softmax", "hinge", "perceptron", "quadratic"])
def test_each_stop_has_the_counts_of_a_run_with_that_threshold(loss):
    settings = Settings(loss=loss, steps=20)
    sweep = roc.sweep(train(DATA, settings))
    counts = sweep.confusion(DATA.labels, np.arange(len(DATA)))
    assert 40 <= len(counts) <= 125 and (0.5 if loss == "softmax" else 0) in sweep.thresholds
    for stop in range(0, len(counts), 13):
        run = train(DATA, settings.replace(threshold=sweep.thresholds[stop]))
        wanted = confusion_matrix(DATA.labels, run.predict(DATA.points))
        np.testing.assert_array_equal(counts[stop], wanted)


def test_scores_that_are_all_zero_still_have_stops_and_a_diagonal():
    data = Dataset([[0, 0], [1, 1]], [0, 1], ["a", "b"])
    run = train(data, Settings(loss="hinge", steps=0, initial_weights=np.zeros((2, 3))))
    assert roc.sweep(run).thresholds[[0, -1]].tolist() == [-1, 1]
    assert roc.curves(run).auc.tolist() == [0.5]
