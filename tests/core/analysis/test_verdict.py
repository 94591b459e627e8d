from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from core import Dataset, Evaluation, Recipe, Settings, cross_validate, evaluate, train
from core.analysis.advice import advise
from core.analysis.commentary import commentary
from core.analysis.fold_words import in_words
from core.analysis.verdict import Standing, at_threshold, shortfall, standing, verdict

HELD_OUT = Settings(validation_fraction=0.2)


def result(*confusion, held_out=True):
    counts = np.array(confusion)
    baseline = counts[0].sum() / counts.sum()
    return Evaluation(tuple("abc"[: len(counts)]), counts, baseline, 0, None, held_out)


def rare(shift=1.0):
    random = np.random.default_rng(0)
    labels = (np.arange(400) >= 20).astype(int)
    points = random.normal(size=(400, 2)) + shift * labels[:, None]
    return Dataset(points, labels, ["broke", "fine"])


@pytest.mark.parametrize(
    ("evaluation", "words"),
    [
        (
            result([76, 0], [4, 0]),
            "It is no better than always answering “a”, which also scores 95%. "
            "It finds none of the 4 held-out “b”.",
        ),
        (
            result([1930, 3], [51, 16]),
            "It finds only 16 of the 67 held-out “b”. It gets 97.3% right. "
            "Always answering “a” scores 96.7%.",
        ),
        (
            result([60, 16], [1, 3]),
            "It finds 3 of the 4 held-out “b”, with 16 false alarms, and scores 78.8%. "
            "Always answering “a” scores 95%, but finds none.",
        ),
        (
            result([760, 212], [20, 30]),
            "It finds 30 of the 50 held-out “b”, with 212 false alarms, and scores 77.3%. "
            "Always answering “a” scores 95.1%, but finds none.",
        ),
        (
            result([50, 26], [2, 2]),
            "It is not clearly better than always answering “a”, which scores 95% to its 65%. "
            "It finds 2 of the 4 held-out “b”, with 26 false alarms, as guessing might.",
        ),
        (
            result([11, 9], [9, 11]),
            "It is not clearly better than always answering “a”, which scores 50% to its 55% "
            "on the 40 held-out points. Luck could explain the gap.",
        ),
        (
            result([10, 10], [10, 10], held_out=False),
            "It is no better than always answering “a”, which also scores 50% "
            "on the training points.",
        ),
        (
            result([20, 0, 0], [12, 8, 0], [15, 0, 5], held_out=False),
            "It finds only 5 of the 20 training “c”, and under half of “b”. It gets 55% right. "
            "Always answering “a” scores 33.3%.",
        ),
        (
            result([30, 0], [0, 0]),
            "Every held-out point is “a”, so no other class is tested. "
            "It gets 100% of the 30 held-out points right.",
        ),
        (result([19, 1], [2, 18]), ""),
        (result([38, 0], [0, 2]), ""),
    ],
)
def test_what_makes_an_accuracy_misleading_is_said_first(evaluation, words):
    assert shortfall(evaluation, "It") == words
    assert verdict(evaluation, "It") == words or not words


def test_only_a_perfect_result_reads_100_percent():
    assert "gets 99.9% of the 10,000" in verdict(result([5000, 1], [0, 4999]))
    assert "gets 100% of the 10,000" in verdict(result([5000, 0], [0, 5000]))


def test_a_threshold_changes_the_wording_and_never_the_verdict():
    seen = set()
    for found, alarms in product(range(21), range(0, 181, 9)):
        each = result([180 - alarms, alarms], [20 - found, found])
        seen.add(standing(each))
        for words in ("no better", "not clearly better"):
            assert (words in verdict(each)) == (words in at_threshold(each, 0.3, sought=1))
    assert seen == set(Standing)


@pytest.mark.parametrize(("rare", "alarm_rate"), [(4, 0.3), (10, 0.1), (50, 0.5), (50, 0.2)])
def test_guessing_is_seldom_taken_for_finding_the_rare_class(rare, alarm_rate):
    guesses = np.random.default_rng(0).binomial([500, rare], alarm_rate, size=(400, 2))
    standings = [standing(result([500 - a, a], [rare - b, b])) for a, b in guesses]
    assert standings.count(Standing.FINDS_THE_RARE) < 0.08 * len(standings)


def test_a_few_groups_are_not_enough_to_have_found_it():
    rows = result([760, 212], [20, 30])
    assert standing(rows) is Standing.FINDS_THE_RARE
    assert standing(replace(rows, groups=40)) is Standing.UNCLEAR


def test_a_cross_validation_of_seven_rows_says_how_little_it_shows():
    def words(count):
        labels = np.arange(count) % 2
        data = Dataset(np.column_stack([9 * labels, np.arange(count)]), labels, ["a", "b"])
        return in_words(cross_validate(data, Settings(steps=30)), data.axis_names)

    assert words(7).endswith("So few points show little: the true accuracy may be as low as 65%.")
    assert "So few" not in words(60)


def test_advice_on_an_unfinished_run_names_a_missed_class_and_stays_short():
    data = rare()
    skewed = Dataset(data.points * [1000, 1], data.labels, data.class_names)
    advice = advise(train(skewed, HELD_OUT.replace(standardize=False)))
    assert advice.kind == "unfinished" and len(advice.message) < 160
    assert advice.message.endswith("So far it finds none of the 4 held-out “broke”.")


def test_a_missed_rare_class_closes_the_run_and_has_a_remedy_that_works():
    run = train(rare(0.9), HELD_OUT)
    advice, closing = advise(run), commentary(run).at(300)
    assert closing.startswith("After 300 steps the model is no better than always answering “fine”")
    assert "95%" in closing and "none of the 4 held-out “broke”" in closing
    assert advice.message.startswith(closing) and advice.button == "Count classes equally"
    mended = train(run.data, HELD_OUT.replace(**advice.changes))
    assert evaluate(mended).recall[0] > 0 and advise(mended) is None


def test_a_descent_that_went_wrong_is_told_before_the_result():
    advice = advise(train(rare(), HELD_OUT.replace(loss="quadratic", learning_rate=50)))
    assert advice.kind == "rate_too_large" and "always answering" not in advice.message


def test_a_chosen_threshold_brings_no_advice_though_its_accuracy_is_poor():
    run = train(Recipe("separable", classes=2).make(), HELD_OUT.replace(loss="hinge", threshold=50))
    assert evaluate(run).accuracy == 0.5 and advise(run) is None
    assert commentary(run).at(300).startswith("At a threshold of 50 it finds none of the 30")


def test_classes_of_one_size_are_not_offered_weights_and_no_held_out_points_is_plain():
    line = train(Recipe("line").make(), Settings(loss="quadratic"))
    assert "of the 100 training “B”" in commentary(line).at(300)
    assert getattr(advise(line), "kind", "") != "rare_class"
    assert commentary(train(Recipe().make())).at(300).endswith("none is held out to test it.")
