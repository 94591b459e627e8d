"""Each point's pull: what it adds to the gradient, and what that says of each loss."""

import numpy as np
import pytest

from core import Dataset, Recipe, Settings, train
from core.analysis.pull import pulls, slopes, usual_pull
from core.learning.losses import LOSSES
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.lessons.lesson import LESSON_FOLDER, read_lesson

BLOBS = Recipe("blobs", size=60, noise=1.0).make()
# Classes of different sizes, with some labels that no model gets right.
UNEVEN = Dataset(BLOBS.points[7:], np.roll(BLOBS.labels, 3)[7:], BLOBS.class_names)
LINE = Dataset([[-9, 0], [-1.5, 0], [-0.5, 0], [0.5, 0], [3, 0]], [0, 0, 0, 0, 1], ["a", "b"])


def on_the_line(loss):
    """The first class's score is -x: its points are far, clear, in the margin, and wrong."""
    settings = Settings("all_pairs", loss, standardize=False, balance=False)
    return pulls(Problem(LINE, settings), np.array([[0.0, -1, 0]]))[:4]


@pytest.mark.parametrize(
    "choices", [{}, {"reduction": "sum"}, {"class_weights": "balanced"}], ids=str
)
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_pulls_with_their_signs_and_features_add_up_to_the_gradient(strategy, loss, choices):
    settings = Settings(strategy, loss, degree=2, validation_fraction=0.2, **choices)
    run = train(UNEVEN, settings.replace(steps=4))
    problem, weights = run.problem, run.weights[3]
    objective = problem.objective()
    signed = slopes(objective, weights)
    lengths = np.linalg.norm(signed, axis=0)
    directions = signed / np.where(lengths > 0, lengths, 1)

    total = (pulls(problem, weights)[problem.training_rows] * directions) @ objective.features.T
    if settings.reduction == "mean":
        total /= objective.seen[:, None]

    assert np.abs(total).max() > 0
    assert total == pytest.approx((weights - run.weights[4]) / run.rates[3], abs=1e-9)
    assert not pulls(problem, weights)[problem.held_out].any()


def test_only_mistakes_move_the_perceptron():
    assert on_the_line("perceptron").tolist() == [0, 0, 0, 1]


def test_only_points_inside_the_margin_move_the_hinge():
    assert on_the_line("hinge").tolist() == [0, 0, 1, 1]


def test_every_point_moves_softmax_and_less_the_surer_it_is():
    assert on_the_line("softmax") == pytest.approx(1 / (1 + np.exp([9, 1.5, 0.5, -0.5])))


def test_a_far_correct_point_drags_least_squares_hardest():
    assert on_the_line("quadratic").tolist() == [8, 0.5, 0.5, 1.5]


def test_the_usual_pull_is_that_of_a_model_with_no_opinion():
    assert usual_pull(Problem(LINE, Settings("all_pairs", balance=False))) == 0.5


def test_in_the_lesson_only_least_squares_heeds_the_three_far_points():
    project = read_lesson(LESSON_FOLDER / "17-who-pulls.toml").project()
    runs = [train(project.data, settings) for settings in project.panel_settings()]
    far = project.data.points[:, 0] > 7
    *others, quadratic = (pulls(run.problem, run.weights[-1])[far] for run in runs)
    assert far.sum() == 3 and np.max(others) < 1e-3 and quadratic.min() > 1
