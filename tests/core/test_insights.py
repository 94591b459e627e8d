import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, recall_score

from core import Dataset, InputError, Recipe, Settings, editing, insights, train
from core.viewport import fitted_frame, grid, paint

DATA = Recipe("blobs", classes=4, size=80).make()


def test_confusion_agrees_with_scikit_learn():
    run = train(DATA, Settings(steps=5, validation_fraction=0.4))
    rows = run.problem.validation_rows
    counts, accuracy = insights.confusion(run, rows)
    for step in (0, 5):
        truth, predicted = DATA.labels[rows], run.predict(DATA.points[rows], step)
        assert (counts[step] == confusion_matrix(truth, predicted)).all()
        assert accuracy[step] == pytest.approx(recall_score(truth, predicted, average=None))


def test_a_circular_vote_goes_to_the_highest_summed_score():
    start = [[1, 0, 0], [-2, 0, 0], [4, 0, 0]]  # A beats B, C beats A, B beats C.
    run = train(Recipe().make(), Settings(strategy="all_pairs", steps=0, initial_weights=start))
    probe = insights.probe(run, (0, 0))
    assert probe.columns["Votes"].tolist() == [[1, 1, 1]]
    assert probe.columns["Summed score"].tolist() == [[-1, 3, -2]]
    assert probe.winner.tolist() == [1]


def test_a_shorter_run_rests_at_its_last_step_when_compared():
    short, long = np.array([[0, 0], [0, 1]]), np.array([[0, 0], [1, 1], [1, 0]])
    assert insights.disagreement(short, long).tolist() == [0, 1, 2]


def test_convergence_is_not_claimed_for_a_loss_that_is_still_falling():
    assert train(DATA, Settings(learning_rate=1e-3)).steps_to_converge is None
    run = train(DATA, Settings(loss="quadratic"))
    left = (run.loss - run.loss[-1]) / (run.loss[0] - run.loss[-1])
    assert left[run.steps_to_converge] <= 0.01 < left[run.steps_to_converge - 1]


@pytest.mark.parametrize("degree", [1, 3])
def test_the_painting_arrays_multiply_back_to_the_scores(degree):
    run = train(DATA, Settings(degree=degree, steps=3, standardize=False))
    arrays = paint(run, (-3, 5, 1, 2))
    scores = run.weights[3] @ run.problem.features(grid((-3, 5, 1, 2), arrays.size, arrays.size))
    np.testing.assert_allclose(
        arrays.gain[3] * arrays.weights[3] @ arrays.lattice.T, scores, atol=1e-9
    )


@pytest.mark.parametrize("points", [[[0, 0]], [[1e-9, 5], [2e-9, 5]], [[1e9, -1e9], [1e9 + 1, 0]]])
def test_the_frame_surrounds_any_points(points):
    left, right, bottom, top = fitted_frame(np.array(points, dtype=float))
    assert all(left < x < right and bottom < y < top for x, y in points)


def test_edits():
    data = Dataset([[0, 0], [0, 0], [3, 0.5], [9, 0]], [0, 1, 1, 0], ["B", "x"], ("u", "v"))
    assert editing.move_point(data, (0, 0), (1, 1)).points[:2].tolist() == [[0, 0], [1, 1]]
    assert editing.move_point(data, (7, 7), (1, 1)) == data
    assert editing.erase(data, [(2, 0)], (2.5, 0.1)).points.tolist() == [[3, 0.5], [9, 0]]
    assert editing.add_class(editing.add_class(data)).class_names == ("B", "x", "A", "C")
    typed = editing.from_rows(data, [[1, 2], [3, 4]], ["new", "x"])
    assert typed == Dataset([[1, 2], [3, 4]], [2, 1], ["B", "x", "new"], ("u", "v"))
    with pytest.raises(InputError, match="limit is 32"):
        editing.add_class(Recipe(classes=32).make())
