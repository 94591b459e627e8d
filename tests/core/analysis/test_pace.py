from dataclasses import replace

import numpy as np
import pytest

from core import Dataset, Recipe, Settings, train
from core.analysis.pace import automatic_pace, glide
from core.data.catalog import DATASETS
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.project.extent import fitted_extent, grid

FRAMES = 30  # A second.


def busiest_half_second(run, pace, box):
    """Its share of the movement, measured frame by frame on a grid that the pace never saw."""
    times = np.arange(0, pace.seconds[-1] + 1 / FRAMES, 1 / FRAMES)
    weights = glide(run, np.interp(times, pace.seconds, pace.positions))
    # A glide's weights are scaled for the confidence already.
    painter = Problem(run.data, replace(run.settings, confidence="score"))
    frames = painter.predict(weights, grid(box, 41, 33))
    moved = (frames[1:] != frames[:-1]).mean(axis=1)
    return np.convolve(moved, np.ones(FRAMES // 2)).max() / moved.sum()


@pytest.mark.parametrize("name", DATASETS)
def test_no_half_second_holds_a_quarter_of_the_movement_alone_or_compared(name):
    data = Recipe(name).make()
    box = fitted_extent(data.points)
    runs = [train(data, Settings(strategy=strategy)) for strategy in STRATEGIES]
    together = automatic_pace(runs, box)
    for run in runs:
        for pace in (automatic_pace([run], box), together):
            assert busiest_half_second(run, pace, box) <= 0.25
            assert pace.seconds[-1] <= 20


def test_a_glide_joins_the_true_pictures_whatever_the_sizes_of_their_weights():
    data = Recipe().make()
    run = train(data, Settings(steps=1))
    start, middle, end, beyond = glide(run, np.array([0, 0.5, 1, 7.5]))
    for step, weights in ((0, start), (1, end), (1, beyond)):
        assert weights == pytest.approx(run.weights[step] / np.linalg.norm(run.weights[step]))
    assert middle == pytest.approx((start + end) / 2)


@pytest.mark.parametrize(
    "settings",
    [
        Settings(steps=0),
        Settings(steps=5000, batch_size=1),
        Settings(loss="quadratic", learning_rate=1000),
        Settings(initial_weights=np.zeros((3, 3)), strategy="one_vs_all", confidence="distance"),
        Settings(initial_weights=np.eye(3), learning_rate=1e-12),
    ],
    ids=["no steps", "long and noisy", "diverging", "from zero", "still"],
)
def test_any_run_plays_from_its_first_step_to_its_last(settings):
    data = Recipe(size=30).make()
    run = train(data, settings)
    pace = automatic_pace([run], fitted_extent(data.points))
    assert pace.positions[[0, -1]].tolist() == [0, run.steps]
    assert (np.diff(pace.positions) > 0).all() and (np.diff(pace.seconds) > 0).all()
    assert pace.seconds[-1] <= 20


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_with_one_class_drawn_nothing_moves_and_no_time_is_spent_on_it(strategy):
    data = Dataset([[0, 0], [1, 1]], [1, 1], "ABC")
    pace = automatic_pace([train(data, Settings(strategy=strategy, steps=5))], (-1, 2, -1, 2))
    assert pace.seconds == pytest.approx(np.arange(6) / 5)
