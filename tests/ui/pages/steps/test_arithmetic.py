"""The numbers typeset on the Step by step page are the run's own."""

import re

import numpy as np
import pytest

from core import Dataset, Recipe, Settings, train
from core.analysis import narration
from core.analysis.arithmetic import StepArithmetic, calculate
from core.learning.losses import LOSSES
from core.learning.strategies import STRATEGIES
from core.project.options import Calculator
from ui.pages.steps import arithmetic
from ui.pages.steps.typeset import Sheet, vector

DATA = Recipe("imbalanced", size=60, classes=4, noise=1).make()
RAISED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def matrices(html, name):
    plain = re.sub("(?<=\\d)×10", "e", re.sub("(?<!×)10(?=⁻)", "1×10", html)).translate(RAISED)
    tables = re.findall(rf'data-name="{name}".*?<tbody>(.*?)</tbody>', plain)
    return np.array(
        [[re.findall("<td>(.*?)</td>", row) for row in t.split("</tr>")[:-1]] for t in tables],
        dtype=float,
    )


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"batch_size": 1, "l2": 0.1},
        {"batch_size": 3, "reduction": "sum", "optimizer": "momentum", "degree": 2},
        {"batch_size": 9, "optimizer": "adam", "l1": 0.02, "l2": 0.1, "rate_changes": [(2, 0.3)]},
        {"batch_size": 9, "optimizer": "automatic", "degree": 2, "l1": 0.02, "l2": 0.1},
    ],
    ids=str,
)
def test_the_displayed_update_is_the_difference_between_consecutive_weights(
    strategy, loss, options
):
    settings = Settings(strategy=strategy, loss=loss, steps=4, validation_fraction=0.2, **options)
    run = train(DATA, settings)
    sheet = Sheet(run.problem, *map(range, run.problem.shape))
    for t in (1, 4):
        step = StepArithmetic(run, t)
        np.testing.assert_allclose(step.after, run.weights[t], atol=1e-12)
        html = arithmetic.update(sheet, step)
        shown = matrices(html, "change")[0] + (matrices(html, "l1")[0] if settings.l1 else 0)
        np.testing.assert_allclose(shown, run.weights[t] - run.weights[t - 1], rtol=1e-4, atol=2e-5)
        np.testing.assert_allclose(matrices(html, "after")[0], run.weights[t], rtol=1e-4)

        every_share = sum(step.point(row).contribution for row in step.batch)
        np.testing.assert_allclose(every_share, step.data_gradient, atol=1e-12)
        html = arithmetic.batch_sum(sheet, step, step.point(step.example_row()))
        np.testing.assert_allclose(
            matrices(html, "share").sum(axis=0), matrices(html, "sum")[0], rtol=1e-3, atol=1e-3
        )


@pytest.mark.parametrize(
    ("loss", "label", "sentence"),
    [
        (
            "perceptron",
            3,
            "mistaken for class 3, so it pushes the score up for class 4 and down for",
        ),
        ("perceptron", 2, "classified correctly and has no gradient, so it changes nothing."),
        ("quadratic", 2, "correctly. Right or wrong, its scores miss their targets, so it pushes"),
        ("quadratic", 1, "class 3. Right or wrong, its scores miss their targets, so it pushes"),
        ("hinge", 3, "mistaken for class 3, so it pushes"),
        ("softmax", 3, "down for class 3. It moves class 1 and class 2 only slightly."),
        ("quadratic", 1, "far past the targets."),
    ],
)
def test_the_sentence_says_what_happened(loss, label, sentence):
    step = calculate(Calculator().weights, (3, 2), label, loss, 1, 1)
    assert sentence in narration.describe_point(step, step.point(0))


@pytest.mark.parametrize("label", [0, 1])
def test_a_tie_is_called_a_tie_and_whole_numbers_show_the_change(label):
    step = calculate(((0, 0, 0), (0, 0, 0)), (3, 2), label, "perceptron", 1, 1)
    assert "only tied for the highest score, so it" in narration.describe_point(step, step.point(0))
    html = arithmetic.result(Sheet(step.run.problem, range(2), range(3)), step)
    assert matrices(html, "difference")[0][label].tolist() == [1, 3, 2]


def test_a_held_out_point_adds_nothing():
    step = StepArithmetic(train(DATA, Settings(validation_fraction=0.5, steps=1)), 1)
    point = step.point(step.run.problem.validation_rows[0])
    assert point.gradient.any()
    assert not point.contribution.any()
    assert narration.describe_point(step, point).endswith("but it is held out.")


def test_the_displayed_moments_turn_the_direction_back_into_the_gradient():
    settings = Settings(strategy="all_pairs", optimizer="automatic", degree=2, l2=0.1, steps=1)
    run = train(DATA, settings)
    html = arithmetic.direction(Sheet(run.problem, [2, 4], range(6)), StepArithmetic(run, 1))
    d, moments, gradient = (matrices(html, name)[0] for name in ("direction", "moments", "total"))
    assert "M for A vs D" in html
    np.testing.assert_allclose(d[0] @ moments, gradient[0], atol=1e-3)


def test_a_number_that_is_nothing_beside_its_neighbours_reads_zero():
    step = calculate(Calculator().weights, (3, 2), 3, "softmax", 0.1, 1)
    point, sheet = step.point(0), Sheet(step.run.problem, range(4), range(3))
    html = arithmetic.scores(sheet, point) + arithmetic.point_gradient(sheet, point)
    assert "e−" not in html + arithmetic.update(sheet, step)
    assert matrices(html, "gradient")[0].tolist() == [[0, 0, 0], [0, 0, 0], [1, 3, 2], [-1, -3, -2]]
    assert arithmetic.loss_tex(sheet, point, digits=12).endswith("= 40.0000000057")
    assert vector(np.array([3e-9, -1e-9])) == "(3×10⁻⁹, −1×10⁻⁹)"
    assert vector(np.array([1e12, 0.5])) == "(1×10¹², 0.5)"


def test_softmax_is_called_logistic_where_it_is_binary():
    step = StepArithmetic(train(DATA, Settings(strategy="one_vs_all", steps=1)), 1)
    sheet = Sheet(step.run.problem, range(4), range(3))
    assert "logistic loss" in arithmetic.scores(sheet, step.point(0))
    assert train(DATA, Settings(steps=0)).problem.loss_label == "Softmax"


def test_a_class_with_no_points_is_said_not_to_win_with_the_highest_score():
    data = Dataset([[0, 0], [1, 1]], [0, 1], ("A", "B", "C"))
    weights = ((1, 0, 0), (0, 0, 0), (2, 0, 0))
    run = train(data, Settings(steps=1, validation_fraction=0, initial_weights=weights))
    step = StepArithmetic(run, 1)
    words = "mistaken for A (C scores higher, but has no points and cannot win), so it pushes"
    assert words in narration.describe_point(step, step.point(1))
