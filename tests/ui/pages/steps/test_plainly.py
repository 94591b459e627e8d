"""What Step by step opens with: the run's own numbers, to about three digits."""

import re

import numpy as np
import pytest

from core import Recipe, Settings, train
from core.analysis import narration
from core.analysis.arithmetic import StepArithmetic
from core.learning.losses import LOSSES
from core.learning.strategies import STRATEGIES
from ui.pages.steps import plainly
from ui.pages.steps.typeset import Sheet

from .test_arithmetic import matrices

DATA = Recipe("imbalanced", size=60, classes=4, noise=1).make()


def explained(settings, t=1, data=DATA):
    run = train(data, settings)
    step = StepArithmetic(run, t)
    return Sheet(run.problem, *map(range, run.problem.shape)), step, step.point(step.example_row())


@pytest.mark.parametrize("t", [1, 20])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_table_and_its_example_can_be_checked_by_hand(strategy, loss, t):
    sheet, step, point = explained(Settings(strategy, loss, steps=t, l2=0.01), t)
    html = plainly.weights(sheet, step, point)
    before, gradient, change, after = matrices(html, "moves")[0].T
    j = plainly.classifier_to_follow(step, point)
    assert point.targets[j]
    true = step.run.weights[t, j] - step.run.weights[t - 1, j]
    near = max(0.1 * np.abs(true).max(), 1e-6)
    np.testing.assert_allclose(after, step.run.weights[t, j], atol=near)
    for found in (change, after - before, -step.rate * gradient):
        np.testing.assert_allclose(found, true, atol=near)


def test_the_first_step_has_no_more_than_three_digits_and_no_powers_of_ten():
    sheet, step, point = explained(Settings(validation_fraction=0.2), data=Recipe().make())
    page = plainly.scores(sheet, point) + plainly.weights(sheet, step, point)
    words = re.sub("<.*?>", " ", page) + narration.describe_batch(step)
    digits = [len(n.replace(".", "").lstrip("0")) for n in re.findall(r"\d+\.\d+", words)]
    assert max(digits) == 3 and "×10" not in words
    assert re.findall("↑|↓", words) == ["↑" if k == point.label else "↓" for k in range(3)]


def test_another_optimiser_is_not_passed_off_as_the_plain_rule():
    html = plainly.weights(*explained(Settings(optimizer="adam", l1=0.01, steps=1)))
    assert "“Adam” and an L1 penalty are in use" in html and "example" not in html


def test_a_huge_step_hides_neither_the_old_weights_nor_where_its_numbers_come_from():
    data = Recipe().make()
    sheet, step, point = explained(Settings(learning_rate=100, steps=1), data=data)
    html = plainly.weights(sheet, step, point)
    before = matrices(html, "moves")[0][:, 0]
    assert before @ point.features == pytest.approx(point.scores[point.label], abs=3e-4)
    place = data.points[point.row]
    rescaled = (place - data.points.mean(axis=0)) / data.points.std(axis=0)
    said = re.search(r"point at \((.*?)\) has .*? = \((.*?)\)", html.replace("−", "-")).groups()
    assert np.array([pair.split(", ") for pair in said], float) == pytest.approx(
        np.array([place, rescaled]), rel=0.005
    )
    story = narration.before_and_after(step, point)
    assert story.startswith("Before the step, this point of A was mistaken for C")
    assert story.endswith("as pictured, it is classified correctly.")
