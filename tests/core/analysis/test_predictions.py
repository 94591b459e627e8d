import numpy as np
import pytest

from core import Recipe, Settings, train
from core.analysis import predictions
from core.analysis.probe import probe

DATA = Recipe("blobs", classes=4, size=80).make()


def test_a_circular_vote_goes_to_the_highest_summed_score():
    start = [[1, 0, 0], [-2, 0, 0], [4, 0, 0]]  # A beats B, C beats A, B beats C.
    run = train(Recipe().make(), Settings(strategy="all_pairs", steps=0, initial_weights=start))
    probed = probe(run, (0, 0))
    assert probed.columns["Votes"].tolist() == [[1, 1, 1]]
    assert probed.columns["Summed score"].tolist() == [[-1, 3, -2]]
    assert probed.winner.tolist() == [1]


def test_a_shorter_run_rests_at_its_last_step_when_compared():
    short, long = np.array([[0, 0], [0, 1]]), np.array([[0, 0], [1, 1], [1, 0]])
    assert predictions.disagreement(short, long).tolist() == [0, 1, 2]


def test_convergence_is_not_claimed_for_a_loss_that_is_still_falling():
    assert train(DATA, Settings(learning_rate=1e-3)).steps_to_converge is None
    run = train(DATA, Settings(loss="quadratic"))
    left = (run.loss - run.loss[-1]) / (run.loss[0] - run.loss[-1])
    assert left[run.steps_to_converge] <= 0.01 < left[run.steps_to_converge - 1]


@pytest.mark.parametrize(
    ("options", "units"),
    [
        ({}, "in standard deviations"),
        ({"standardize": False}, "measured in the axes' units"),
        ({"degree": 2}, "among the features"),
    ],
)
def test_the_probe_gives_the_units_of_its_distance(options, units):
    run = train(DATA, Settings(strategy="one_vs_all", steps=1, **options))
    assert units in probe(run, (0, 0)).rule
