import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as reference
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression

from core import Dataset, Evaluation, InputError, Recipe, Settings, evaluate, train
from core.analysis import metrics
from core.learning.strategies import STRATEGIES
from core.learning.thresholds import with_threshold


def uneven(size=400):
    random = np.random.default_rng(3)
    labels = (random.random(size) < 0.2).astype(int)
    points = random.normal(size=(size, 2)) + np.outer(labels, [1.5, 0.5])
    return Dataset(points * [10, 0.1], labels, ["no", "yes"])


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("data", [uneven(), Recipe("blobs", noise=1.0).make()], ids=["2", "3"])
@pytest.mark.parametrize("fraction", [0, 0.3])
def test_an_evaluation_is_scikit_learns(data, strategy, fraction):
    run = train(data, Settings(strategy=strategy, steps=20, validation_fraction=fraction))
    held = run.problem.held_out
    points, labels = (each[held if fraction else ~held] for each in (data.points, data.labels))
    for step in (0, 2, -1):
        result, said = evaluate(run, step), run.predict(points, step)
        assert result.held_out == bool(fraction)
        assert result.accuracy == reference.accuracy_score(labels, said)
        np.testing.assert_array_equal(result.confusion, reference.confusion_matrix(labels, said))
        precision, recall, _, _ = reference.precision_recall_fscore_support(
            labels, said, zero_division=np.nan
        )
        np.testing.assert_allclose(result.recall, recall)
        np.testing.assert_allclose(result.precision, precision)
        dummy = DummyClassifier().fit(data.points[~held], data.labels[~held])
        assert result.baseline == pytest.approx(dummy.score(points, labels))
        wilson = binomtest(result.right, len(labels)).proportion_ci(method="wilson")
        assert result.interval == pytest.approx(tuple(wilson))
        if data.n_classes == 2:
            scores = run.boundary_scores(points, step)
            assert result.auc == pytest.approx(reference.roc_auc_score(labels, scores))
        else:
            assert result.auc is None


def test_tied_scores_count_a_half():
    random = np.random.default_rng(0)
    labels = random.integers(2, size=200)
    scores = (labels + random.integers(4, size=200)).astype(float)
    curve = metrics.roc_curve(labels == 1, scores)
    wanted = reference.roc_curve(labels, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(np.unique(curve, axis=1), wanted)
    assert metrics.area_under(*curve) == pytest.approx(reference.roc_auc_score(labels, scores))


def test_what_cannot_be_measured_is_left_open():
    zeros = np.zeros(4, dtype=int)
    result = Evaluation.of(zeros, zeros, ["a", "b"], [0, 0, 0, 1], scores=np.arange(4.0))
    assert (result.auc, result.baseline, result.commonest) == (None, 0.75, 0)
    assert np.isnan([result.recall[1], result.precision[1]]).all()
    assert result.interval[1] == 1


def test_a_threshold_is_on_scikit_learns_probability():
    data = uneven()
    run = train(data, Settings(threshold=0.2, optimizer="whitened", steps=1000))
    model = LogisticRegression(C=1e12, tol=1e-10).fit(data.points, data.labels)
    wanted = model.predict_proba(data.points)[:, 1] > 0.2
    np.testing.assert_array_equal(run.predict(data.points), wanted)
    assert run.accuracy[-1] == np.mean(wanted == data.labels)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("confidence", ["score", "distance"])
@pytest.mark.parametrize(("loss", "threshold"), [("softmax", 0.3), ("hinge", -0.4)])
def test_a_moved_threshold_gives_the_run_that_training_would(strategy, confidence, loss, threshold):
    data = uneven()
    settings = Settings(strategy, loss, 15, confidence=confidence, validation_fraction=0.2)
    plain, trained = train(data, settings), train(data, settings.replace(threshold=threshold))
    moved = with_threshold(plain, threshold)
    assert moved.settings == trained.settings and plain.settings == settings
    for name in ("weights", "accuracy", "validation_accuracy"):
        np.testing.assert_array_equal(getattr(moved, name), getattr(trained, name))
    for step in (0, 1, -1):
        measure = plain.boundary_scores(data.points, step)
        if loss == "softmax":
            measure = plain.probabilities(data.points, step)[:, 1]
        np.testing.assert_array_equal(moved.predict(data.points, step), measure > threshold)
    assert (moved.predict(data.points) != plain.predict(data.points)).any()
    assert with_threshold(moved, None) is plain


def test_a_threshold_that_cannot_apply_is_refused():
    with pytest.raises(InputError, match="two classes, and this data has 3"):
        train(Recipe().make(), Settings(threshold=0.2))
    with pytest.raises(InputError, match="between 0 and 1"):
        train(uneven(), Settings(threshold=1))
