"""Advice rests on the minimum: it is true, its button mends the run, and it is otherwise silent."""

from itertools import cycle, islice

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import Dataset, Project, Recipe, Settings, train
from core.analysis import shortfall
from core.analysis.diagnosis import diagnose
from core.data.catalog import DATASETS
from core.learning.problem import Problem
from core.learning.solvers.minimum import SOLVED_LOSSES
from core.learning.strategies import STRATEGIES
from tests.core.learning.test_newton import credit

OPENING = Project().settings.replace(optimizer="automatic")


def advised(data, **options):
    """A run, its advice, and the run after the advice's button, which needs no more advice."""
    run = train(data, OPENING.replace(**options))
    found = diagnose(run)
    mended = train(data, run.settings.replace(**found.changes))
    assert diagnose(mended) is None
    return run, found, mended


def straight_minimum(run):
    """scikit-learn's accuracy and loss on the run's training points."""
    rows = run.problem.training_rows
    points, labels = run.data.points[rows], run.data.labels[rows]
    model = LogisticRegression(C=1e6, solver="newton-cg", max_iter=500)
    model = make_pipeline(StandardScaler(), model).fit(points, labels)
    return model.score(points, labels), log_loss(labels, model.predict_proba(points))


@pytest.mark.parametrize("size", [1000, 6000])
@pytest.mark.parametrize("loss", ["softmax", "hinge"])
def test_separable_data_with_a_skewed_column_is_unfinished_and_needs_no_curves(loss, size):
    random = np.random.default_rng(0)
    points = np.column_stack([random.lognormal(10, 2.5, size), random.normal(40, 9, size)])
    data = Dataset(points, np.digitize(points[:, 0], [8_000, 60_000]), ["low", "middle", "high"])
    run, found, mended = advised(data, loss=loss)
    assert (found.kind, found.button) == ("unfinished", "Use Newton's method")
    assert f"{run.accuracy[-1]:.0%}" in found.message
    assert run.accuracy[-1] < 0.8 and mended.validation_accuracy[-1] > 0.98


@pytest.mark.parametrize("steps", [300, 301])
def test_a_run_that_flips_at_every_step_is_told_so_on_whichever_side_it_ends(steps):
    options = {"degree": 10, "loss": "quadratic", "learning_rate": 2, "steps": steps}
    run, found, mended = advised(Recipe("spirals").make(), **options)
    assert (found.kind, found.button) == ("rate_too_large", "Use the automatic rate")
    assert f"jumps between {run.accuracy[-2:].min():.0%} and 100%" in found.message
    assert mended.accuracy[-2:].min() > 0.99


def test_a_coefficient_far_too_small_is_caught_though_the_accuracy_hides_it():
    run, found, mended = advised(credit(), standardize=False)
    assert mended.accuracy[-1] - run.accuracy[-1] < 0.03
    assert "not standardised" in found.message and "Its loss ends at" in found.message
    slopes = [each.problem.boundary(each.coefficients())[1] for each in (run, mended)]
    assert abs(slopes[0]) < 1e-4 and slopes[1] == pytest.approx(0.005, rel=0.2)


def test_a_short_run_that_blows_up_is_offered_a_new_rate_and_not_more_steps():
    run = train(Recipe().make(), OPENING.replace(learning_rate=1000, steps=10))
    assert diagnose(run).button == "Use the automatic rate"


@pytest.mark.parametrize("first", [None, 5])
def test_a_rate_is_judged_by_the_one_that_the_run_ends_with(first):
    options = {"learning_rate": first, "rate_changes": [(1, 0.001)]}
    assert "rate is too small" in advised(Recipe().make(), **options)[1].message


def test_an_optimiser_that_never_settles_is_replaced():
    options = {"optimizer": "adam", "loss": "quadratic", "degree": 10}
    run, found, mended = advised(Recipe("outliers").make(), **options)
    assert "Adam does not settle" in found.message and mended.loss[-1] < run.loss[-1] / 3


@pytest.mark.parametrize("loss", ["softmax", "quadratic", "hinge"])
def test_one_wild_cell_is_named_and_the_straight_borders_are_not_blamed(loss):
    labels = np.arange(600) % 2
    points = np.random.default_rng(0).normal([155, 75], [4, 9], size=(600, 2))
    points[:, 0] += 20 * labels
    points[0, 0] = 99999
    found = diagnose(
        train(Dataset(points, labels, "ab", ["height", "weight"]), Settings(loss=loss))
    )
    assert found.kind == "far_cells"
    assert "1 point far from the rest: “height” reaches 99,999" in found.message


def test_a_harmless_far_point_does_not_hide_the_need_for_curves():
    rings = Recipe("rings").make()
    points = np.vstack([rings.points, 30 * np.abs(rings.points).max(axis=0)])
    found = diagnose(train(Dataset(points, [*rings.labels, 2], rings.class_names)))
    assert found is None or found.kind == "too_straight"


def test_two_hundred_seeded_runs_at_the_default_settings_get_no_false_advice():
    """Advice is false if scikit-learn's straight minimum contradicts it, or its button is no help.

    A run is only unfinished if that minimum has a far lower loss. Curves are only needed if that
    minimum is poor, and they must then do better on the held-out points.
    """
    kinds = []
    for seed, name in enumerate(islice(cycle(DATASETS), 200)):
        run = train(Recipe(name, seed=seed).make(), OPENING.replace(seed=seed))
        if not (found := diagnose(run)):
            continue
        kinds.append(found.kind)
        accuracy, loss = straight_minimum(run)
        mended = train(run.data, run.settings.replace(**found.changes))
        if found.kind == "too_straight":
            assert accuracy < 0.86, (name, seed)
            assert mended.validation_accuracy[-1] > run.validation_accuracy[-1], (name, seed)
        else:
            assert found.kind == "unfinished" and loss < run.loss[-1] / 2, (name, seed)
            assert mended.loss[-1] < run.loss[-1] / 2, (name, seed)
    assert kinds.count("too_straight") > 40 and kinds.count("unfinished") < 3


@pytest.mark.parametrize(
    ("name", "options"), [("slanted", {}), ("wine", {"optimizer": "newton", "steps": 30})]
)
def test_a_run_that_is_plainly_near_the_minimum_is_cleared_with_no_trial(
    name, options, monkeypatch
):
    monkeypatch.setattr(shortfall, "train_problem", pytest.fail)
    assert diagnose(train(Recipe(name).make(), OPENING.replace(**options))) is None


@pytest.mark.parametrize("loss", SOLVED_LOSSES)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_blind_loss_is_the_minimum_of_a_model_with_only_biases(strategy, loss):
    data = Recipe("imbalanced").make()
    settings = Settings(strategy, loss, balance=False, optimizer="newton", terms_off=["x1", "x2"])
    lowest = train(data, settings).loss[-1]
    nearly = 0.15 if (strategy, loss) == ("joint", "hinge") else 1e-4
    assert shortfall.blind_loss(Problem(data, settings)) == pytest.approx(lowest, rel=nearly)
