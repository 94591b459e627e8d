from itertools import product

import numpy as np
import pytest

from core import Dataset, Project, Recipe, Settings, train
from core.analysis.commentary import commentary
from core.analysis.diagnosis import diagnose
from core.data.catalog import DATASETS
from core.learning.losses import LOSSES
from core.learning.strategies import STRATEGIES

OPENING = Project().settings.replace(optimizer="automatic")


def remedied(name, kind, button, **options):
    """The run and its remedy's run, once the finding is as expected and the remedy clears it."""
    data = Recipe(name).make()
    run = train(data, OPENING.replace(**options))
    found = diagnose(run)
    assert (found.kind, found.button) == (kind, button)
    better = train(data, run.settings.replace(**found.changes))
    assert (left := diagnose(better)) is None or (left.kind, name) == ("too_straight", "spirals")
    return run, better


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("loss", LOSSES)
def test_the_opening_example_raises_no_alarm(strategy, loss):
    assert diagnose(train(Project().data, OPENING.replace(strategy=strategy, loss=loss))) is None


@pytest.mark.parametrize("name", DATASETS)
def test_the_automatic_rate_is_never_called_too_large(name):
    data = Recipe(name).make()
    for strategy, loss, degree in product(STRATEGIES, LOSSES, (1, 4)):
        found = diagnose(train(data, OPENING.replace(strategy=strategy, loss=loss, degree=degree)))
        assert not found or (found.kind != "rate_too_large" and found.changes), (strategy, loss)


@pytest.mark.parametrize(
    ("name", "options", "button"),
    [
        ("slanted", {"learning_rate": 1e3}, "Use the automatic rate"),
        ("slanted", {"learning_rate": 1e6}, "Use the automatic rate"),
        ("slanted", {"learning_rate": 1e3, "loss": "quadratic"}, "Use the automatic rate"),
        ("slanted", {"rate_changes": [(100, 1e4)]}, "Use the automatic rate"),
        ("wine", {"learning_rate": 30, "l2": 0.1, "loss": "perceptron"}, "Use the automatic rate"),
        (
            "rings",
            {"learning_rate": 50, "degree": 6, "optimizer": "plain"},
            "Use whitened descent at the automatic rate",
        ),
    ],
    ids=str,
)
def test_a_rate_that_is_too_large_is_named_and_remedied(name, options, button):
    run, better = remedied(name, "rate_too_large", button, **options)
    assert better.loss.max() < run.loss.max() / 3
    assert better.accuracy[-1] > 0.8


@pytest.mark.parametrize(
    ("name", "options", "button"),
    [
        ("slanted", {"optimizer": "plain", "degree": 10}, "Use whitened descent"),
        ("rings", {"optimizer": "plain", "degree": 8}, "Use whitened descent"),
        ("penguins", {"standardize": False}, "Use Newton's method"),
        ("penguins", {"standardize": False, "loss": "hinge"}, "Use Newton's method"),
        ("spirals", {"batch_size": 1}, "Learn from all points"),
        ("iris", {"strategy": "hierarchical", "loss": "perceptron"}, "Use whitened descent"),
        ("penguins", {"learning_rate": 1.8e-6, "loss": "hinge"}, "Use the automatic rate"),
        ("slanted", {"steps": 2}, "Train for 300 steps"),
    ],
    ids=str,
)
def test_an_unfinished_run_is_named_and_remedied(name, options, button):
    run, better = remedied(name, "unfinished", button, **options)
    assert better.accuracy[-1] > run.accuracy[-1] + 0.03


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rings", {"terms_off": ["x1"]}),  # The sentence names the missing term.
        ("slanted", {"l2": 10, "degree": 5}),
        ("slanted", {"loss": "perceptron", "learning_rate": 10}),
        ("slanted", {"learning_rate": 1000, "rate_changes": [(1, 1)], "steps": 0}),
    ],
    ids=str,
)
def test_a_poor_fit_that_descent_is_not_to_blame_for_raises_no_alarm(name, options):
    assert diagnose(train(Recipe(name).make(), OPENING.replace(**options))) is None


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rings", {}),
        ("rings", {"optimizer": "plain", "degree": 2, "terms_off": ["x1^2", "x1 x2", "x2^2"]}),
        ("xor", {"strategy": "all_pairs", "initial_weights": np.zeros((3, 3))}),
    ],
)
def test_data_that_needs_curves_is_offered_a_degree_that_fits_it(name, options):
    run, better = remedied(name, "too_straight", "Use degree 2", **options)
    assert run.accuracy[-1] < 0.6 and better.validation_accuracy[-1] > 0.9


@pytest.mark.parametrize("name", ["spirals", "moons"])
def test_the_advised_degree_clearly_betters_the_straight_fit(name):
    run = train(Recipe(name).make(), OPENING)
    found = diagnose(run)
    better = train(run.data, run.settings.replace(**found.changes))
    assert found.button == f"Use degree {better.settings.degree}"
    assert better.validation_accuracy[-1] > run.validation_accuracy[-1] + 0.1


def test_a_class_that_the_quadratic_loss_masks_is_not_blamed_on_straight_borders():
    run = train(Recipe("line", noise=0.2).make(), OPENING.replace(loss="quadratic"))
    assert run.accuracy[-1] < 0.85
    found = diagnose(run)
    assert (found.kind, found.changes["loss"]) == ("unsuited_loss", "softmax")


@pytest.mark.parametrize("size", [15, 30, 300])
def test_noise_is_offered_no_curves(size):
    for seed in range(10):
        points = np.random.default_rng(seed).normal(size=(size, 2))
        assert diagnose(train(Dataset(points, np.arange(size) % 3, "abc"))) is None


@pytest.mark.parametrize("loss", ["perceptron", "softmax"])
def test_starting_weights_that_hold_a_run_back_are_named_and_removed(loss):
    start = [[0, -900, 0], [0, 900, 0], [0, 0, 900]]
    options = {"loss": loss, "initial_weights": start}
    run, better = remedied("wine", "starting_weights", "Start from small weights", **options)
    assert run.accuracy[-1] < 0.6 and better.accuracy[-1] > 0.85
    assert better.settings == run.settings.replace(initial_weights=None)


def test_harmless_starting_weights_are_not_blamed_for_a_slow_optimizer():
    options = {"standardize": False, "initial_weights": np.zeros((3, 3))}
    remedied("penguins", "unfinished", "Use Newton's method", **options)


def test_a_large_run_is_judged_by_a_sample():
    data = Recipe("rings", size=3000).make()
    settings = Settings(degree=8, reduction="sum", l2=1)
    assert diagnose(train(data, settings)).changes["optimizer"] == "automatic"
    assert diagnose(train(data, settings.replace(optimizer="automatic"))) is None


def test_the_commentary_follows_the_step_in_plain_words():
    run = train(Project().data, OPENING)
    said = commentary(run)
    assert said.at(0).endswith("straight borders; it starts from a random guess.")
    assert "nudges" in said.at(1)
    assert "fine-tuning" in said.at(299)
    assert f"{run.accuracy[-1]:.0%} of its training points" in said.at(300)
    assert f"{run.validation_accuracy[-1]:.0%} of the hollow ones" in said.at(300)
    wild = commentary(train(Project().data, Settings(loss="quadratic", learning_rate=3)))
    assert "not improving" in wild.at(50)
    models = [OPENING.replace(strategy=s, degree=d, steps=0) for s in STRATEGIES for d in (1, 2)]
    assert len({commentary(train(run.data, settings)).at(0) for settings in models}) == len(models)


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        (Recipe().make(), Settings(degree=2, terms_off=["x1^2", "x1^5"]), "1 term switched off"),
        (Recipe().make().subset(Recipe().make().labels == 0), Settings(), "add points of another"),
    ],
)
def test_the_sentence_says_what_holds_a_model_back(data, settings, words):
    assert words in commentary(train(data, settings)).at(300)


def test_the_commentary_counts_a_few_held_out_points_and_gives_no_percentage_of_them():
    data = Recipe("moons", size=50, classes=2).make()
    run = train(data, OPENING)
    rows = run.problem.validation_rows
    right = (run.predict(data.points[rows]) == data.labels[rows]).sum()
    assert f"and {right} of 10 held out, too few to judge it by" in commentary(run).at(300)
