"""A rate that blows up either loss is named, and nothing else is blamed on the rate."""

import pytest

from core import Recipe, Settings, train
from core.analysis.diagnosis import diagnose
from core.learning.strategies import STRATEGIES

SPIRALS = Recipe("spirals").make()
CURVED = Settings(degree=10, optimizer="automatic", validation_fraction=0.2, steps=20)


def test_a_frozen_run_is_given_away_by_its_validation_loss():
    run = train(SPIRALS, CURVED.replace(learning_rate=1e6))
    assert run.loss[1:].max() == 0 and round(run.validation_loss[-1]) == 1852
    assert run.warning == (
        "The learning rate is too large, so the steps overshoot: the validation loss leapt from "
        "1.11 to 1,850 by step 1. Try a smaller rate or the automatic one."
    )


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("loss", ["softmax", "hinge", "perceptron"])
@pytest.mark.parametrize("reduction", ["mean", "sum"])
def test_a_wild_rate_gets_a_warning_and_advice_that_mends_it(strategy, loss, reduction):
    settings = CURVED.replace(strategy=strategy, loss=loss, reduction=reduction, learning_rate=1e6)
    run = train(SPIRALS, settings)
    found = diagnose(run)
    assert found.kind == "rate_too_large" and found.message in run.warning
    assert ("overshoot" in run.warning) == (loss != "perceptron")
    assert train(SPIRALS, settings.replace(**found.changes)).warning is None


@pytest.mark.parametrize("times", [None, 1, 5])
def test_overfitting_is_not_blamed_on_the_rate(times):
    data = Recipe("rings", size=100, noise=1, seed=18).make()
    settings = CURVED.replace(validation_fraction=0.5)
    rate = times and times * train(data, settings).rates[0]
    run = train(data, settings.replace(learning_rate=rate))
    assert run.validation_loss.max() > 20 * run.validation_loss[0]
    assert run.warning is None


def test_the_textbook_perceptron_may_have_a_large_loss_unless_its_penalty_explodes():
    data = Recipe("penguins").make()
    settings = Settings(loss="perceptron", learning_rate=1, standardize=False, steps=20, l2=0.01)
    run = train(data, settings)
    assert run.loss.max() > 100 and run.warning is None
    exploding = train(data, settings.replace(l2=3)).warning
    assert "diverging" in exploding and "switch standardising on" in exploding


def test_a_sum_is_held_to_the_same_standard_as_a_mean():
    data, start = Recipe("blobs").make(), [[0, 0, 0]] * 3
    settings = Settings(loss="perceptron", steps=5, reduction="sum", initial_weights=start)
    run = train(data, settings.replace(learning_rate=20, optimizer="whitened"))
    assert 100 < run.loss.max() < 100 * len(data) and run.warning is None


def test_a_leap_is_forgiven_once_a_smaller_rate_has_mended_it():
    data = Recipe("blobs").make()
    settings = Settings(loss="quadratic", learning_rate=30, rate_changes=[(2, 0.5)])
    mended, cut_short = train(data, settings), train(data, settings.replace(steps=3))
    assert mended.loss.max() > 1000 and mended.warning is None
    assert "leapt" in cut_short.warning


def test_a_rate_that_is_yet_to_come_changes_no_verdict():
    settings = CURVED.replace(loss="perceptron", learning_rate=1e6)
    later = settings.replace(rate_changes=[(settings.steps, 1)])
    assert train(SPIRALS, later).warning == train(SPIRALS, settings).warning is not None


def test_a_run_that_leaps_and_then_settles_still_converges():
    run = train(SPIRALS, CURVED.replace(loss="perceptron", learning_rate=1e6, steps=100))
    assert run.warning and run.loss[-1] == 0 and run.steps_to_converge


def test_a_wild_rate_that_takes_over_from_the_automatic_one_is_named():
    settings = Settings(loss="quadratic", steps=8)
    assert train(SPIRALS, settings).warning is None
    assert "rate is too large" in train(SPIRALS, settings.replace(rate_changes=[(3, 30)])).warning


def test_only_a_loss_that_ends_at_its_highest_is_called_diverging():
    settings = Settings(loss="quadratic", learning_rate=30, steps=4)
    rising, falling = (train(SPIRALS, settings.replace(rate_changes=c)) for c in ([], [(3, 0.1)]))
    assert falling.loss[0] < falling.loss[-1] < falling.loss[-2]
    assert rising.warning.startswith("Training is diverging")
    assert falling.warning.startswith("The learning rate is too large")


@pytest.mark.parametrize(("highest", "warned"), [(50, False), (200, True)])
def test_the_perceptrons_loss_may_grow_to_a_hundred(highest, warned):
    """From zero weights, its loss is in proportion to the rate."""
    settings = Settings(loss="perceptron", initial_weights=[[0, 0, 0]] * 3, steps=5)
    unit = train(SPIRALS, settings.replace(learning_rate=1)).loss.max()
    run = train(SPIRALS, settings.replace(learning_rate=highest / unit))
    assert (run.loss.max(), bool(run.warning)) == (pytest.approx(highest), warned)
