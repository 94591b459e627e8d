import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from core import Project, Recipe, Settings, train
from core.analysis import tally as tallies
from core.analysis.pace import glide
from core.analysis.tally import tally
from core.learning.strategies import STRATEGIES

BLOBS = Recipe("blobs", classes=4, size=120, noise=0.8).make()
MOONS = Recipe("moons", classes=2, size=120).make()


def of_the_picture(run, rows, positions):
    """Counted afresh from the weights that are painted at each position."""
    features, labels = run.problem.points(rows)
    given = run.problem.decide(glide(run, np.array(positions)), features)
    return [confusion_matrix(labels, each, labels=range(run.data.n_classes)) for each in given]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_counts_at_each_step_are_scikit_learns(strategy):
    run = train(BLOBS, Settings(strategy, steps=5, validation_fraction=0.4))
    rows = run.problem.validation_rows
    counts = tally(run, rows)
    for step in range(6):
        wanted = confusion_matrix(BLOBS.labels[rows], run.predict(BLOBS.points[rows], step))
        np.testing.assert_array_equal(counts.at(step), wanted)


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (Project().data, Settings(steps=3)),
        (BLOBS, Settings("one_vs_all", steps=3, standardize=False)),
        (BLOBS, Settings(loss="perceptron", steps=3, batch_size=1)),
        (MOONS, Settings(steps=3, threshold=0.3, degree=3)),
        (MOONS, Settings("all_pairs", "hinge", steps=3, threshold=0.2)),
    ],
)
def test_through_a_glide_the_counts_are_those_of_the_picture(data, settings):
    run = train(data, settings)
    rows, positions = run.problem.training_rows, np.random.default_rng(0).uniform(0, 3, 60)
    counts = tally(run, rows)
    wanted = of_the_picture(run, rows, positions)
    misplaced = [
        np.abs(counts.at(at) - m).sum() // 2 for at, m in zip(positions, wanted, strict=True)
    ]
    assert max(misplaced) <= 1 and np.mean(misplaced) < 0.1
    at_steps = [counts.at(step).tolist() for step in range(4)]
    assert any(matrix.tolist() not in at_steps for matrix in wanted)


def test_a_restless_run_is_tallied_within_bounds_and_is_still_exact_at_its_steps(monkeypatch):
    monkeypatch.setattr(tallies, "_MOST_NUMBERS", 20_000)
    monkeypatch.setattr(tallies, "_MOST_MATRICES", 25)
    run = train(BLOBS, Settings(loss="quadratic", learning_rate=3, steps=40))
    rows = run.problem.training_rows
    counts = tally(run, rows)
    assert 41 < len(counts.positions) <= 41 + 25
    assert (counts.positions[-1], np.all(np.diff(counts.positions) >= 0)) == (39.5, True)
    for step, wanted in enumerate(of_the_picture(run, rows, np.arange(41.0))):
        np.testing.assert_array_equal(counts.at(step), wanted)
