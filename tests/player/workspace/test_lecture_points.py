"""What a shipped stop's note says is plain in its picture."""

import json
from pathlib import Path

import numpy as np

from core import train
from core.analysis.pull import pulls
from core.project.links import from_parameters, split_link
from player.workspace.compare import titles

LECTURE = Path(__file__).parents[3] / "lectures" / "1-two-classes.json"


def stop(title):
    stops = json.loads(LECTURE.read_text(encoding="utf-8"))["stops"]
    link = next(each["link"] for each in stops if each["title"] == title)
    return from_parameters(split_link(link)[1])[0]


def test_far_correct_points_pull_squared_error_hardest_and_cost_it_mistakes():
    project = stop("Who pulls on the line?")
    *others, squared = (train(project.data, each) for each in project.panel_settings())
    is_far = project.data.points[:, 0] > 5
    pull = pulls(squared.problem, squared.weights[-1])
    assert is_far.sum() == 3 and pull[is_far].min() > 1.5 * pull[~is_far].max()
    assert np.all(squared.predict(project.data.points[is_far]) == 1)
    assert squared.accuracy[-1] < min(run.accuracy[-1] for run in others) - 0.04


def test_the_stop_on_c_shows_c():
    shown = [title for title, _ in titles(stop("A smaller C buys a wider margin"))]
    assert shown == ["1. C = 200 (λ = 0.01)", "2. C = 2 (λ = 1)", "3. C = 0.2 (λ = 10)"]
