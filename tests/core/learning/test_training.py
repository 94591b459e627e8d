import dataclasses

import numpy as np
import pytest

from core import Dataset, InputError, Recipe, Settings, train
from core.data.generators import GENERATORS
from core.data.sampling import stratified_sample, validation_mask
from core.learning.bases import BASES
from core.learning.losses import LOSSES
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.learning.trees import leaves, regroup

BLOBS = Recipe("blobs", size=90).make()
PENGUINS = Recipe("penguins").make()
every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)
every_loss = pytest.mark.parametrize("loss", LOSSES)


@every_strategy
@every_loss
def test_the_automatic_rate_learns_the_penguins(strategy, loss):
    run = train(PENGUINS, Settings(strategy=strategy, loss=loss))
    assert run.accuracy[-1] > 0.9
    assert run.warning is None


@every_strategy
@every_loss
@pytest.mark.parametrize(
    "options",
    [
        {"batch_size": 1},
        {"batch_size": 11, "reduction": "sum"},
        {"reduction": "sum", "l2": 5},
        {"degree": 3},
        {"optimizer": "momentum", "batch_size": 8},
        {"optimizer": "adam", "degree": 8},
    ],
    ids=str,
)
def test_the_automatic_rate_learns_in_every_mode(strategy, loss, options):
    data = Recipe("separable", size=89).make()
    run = train(data, Settings(strategy=strategy, loss=loss, steps=150, **options))
    assert run.accuracy[-1] > 0.95


@every_strategy
@pytest.mark.parametrize("loss", ["softmax", "quadratic"])
@pytest.mark.parametrize("options", [{"degree": 10}, {"standardize": False}, {"l2": 1e4}], ids=str)
def test_smooth_losses_never_rise_under_the_automatic_rate(strategy, loss, options):
    run = train(PENGUINS, Settings(strategy=strategy, loss=loss, steps=50, **options))
    assert (np.diff(run.loss) <= 1e-12).all()
    assert run.loss[-1] < run.loss[0]


@every_strategy
def test_the_perceptron_reaches_zero_loss_from_zero_weights(strategy):
    start = np.zeros((2 if strategy == "hierarchical" else 3, 3))
    settings = Settings(strategy=strategy, loss="perceptron", initial_weights=start)
    run = train(Recipe("separable").make(), settings)
    assert (run.loss[-1], run.accuracy[-1]) == (0, 1)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_seed_fixes_the_run_and_a_longer_run_continues_it(optimizer):
    settings = Settings(batch_size=7, validation_fraction=0.2, steps=30, optimizer=optimizer)
    short, long = train(BLOBS, settings), train(BLOBS, settings.replace(steps=60))
    assert (short.weights == long.weights[:31]).all()
    assert (short.weights != train(BLOBS, settings.replace(seed=1)).weights).any()


def test_batches_walk_through_the_training_points_epoch_by_epoch():
    run = train(BLOBS, Settings(batch_size=20, validation_fraction=0.2, steps=8))
    assert [len(batch) for batch in run.batches] == [20, 20, 20, 12] * 2
    training = np.flatnonzero(~run.problem.held_out).tolist()
    assert sorted(np.concatenate(run.batches[:4])) == training
    assert sorted(np.concatenate(run.batches[4:])) == training
    assert set(run.batches[0]) != set(run.batches[4])


def test_the_split_is_stratified_and_new_points_barely_disturb_it():
    labels = np.repeat([0, 1, 2], [50, 10, 1])
    held_out = validation_mask(labels, 0.9, seed=3)
    assert np.bincount(labels[held_out], minlength=3).tolist() == [45, 9, 0]
    before, after = validation_mask(labels, 0.2, 3), validation_mask(np.append(labels, 0), 0.2, 3)
    assert (before != after[:-1]).sum() <= 1


def test_a_sample_is_independent_of_the_split():
    labels = np.repeat([0, 1], 10_000)
    held_out = validation_mask(labels, 0.2, seed=0)[stratified_sample(labels, 2000)]
    assert held_out.mean() == pytest.approx(0.2, abs=0.03)


def test_a_stratified_sample_keeps_proportions_and_rare_classes():
    labels = np.repeat([0, 1, 2], [900, 99, 1])
    assert np.bincount(labels[stratified_sample(labels, 101)]).tolist() == [90, 10, 1]


@every_strategy
@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9), (1e-200, 0)])
def test_units_never_change_the_fit(strategy, basis, scale, shift):
    settings = Settings(strategy=strategy, basis=basis, degree=2, steps=20)
    moved = Dataset(BLOBS.points * scale + shift, BLOBS.labels, BLOBS.class_names)
    expected = train(BLOBS, settings).weights
    np.testing.assert_allclose(train(moved, settings).weights, expected, atol=1e-5)


DEGENERATE = {
    "an empty class": Dataset([[0, 0], [1, 1], [5, 5], [6, 5]], [0, 0, 2, 2], "abc"),
    "one point a class": Dataset([[0, 0], [4, 0], [0, 4]], [0, 1, 2], "abc"),
    "one point in all": Dataset([[3, 3]], [1], "abc"),
    "duplicates": Dataset([[0, 0]] * 5 + [[1, 1]] * 5, [0] * 5 + [1] * 5, "ab"),
    "a constant column": Dataset([[0, 0.1], [1, 0.1], [9, 0.1]], [0, 0, 1], "ab"),
}


@every_strategy
@every_loss
@pytest.mark.parametrize("case", DEGENERATE)
def test_degenerate_data_is_learned(strategy, loss, case):
    data = DEGENERATE[case]
    run = train(data, Settings(strategy=strategy, loss=loss, validation_fraction=0.2, steps=60))
    assert not run.diverged
    assert (run.predict(data.points) == data.labels).all()


@every_strategy
@every_loss
@pytest.mark.parametrize("filled", [[1], [0, 2, 4]])
def test_a_class_with_no_points_owns_no_region_at_any_step(strategy, loss, filled):
    labels = np.array(filled)[BLOBS.labels % len(filled)]
    settings = Settings(strategy=strategy, loss=loss, steps=5, tree=((0, 1), (2, (3, 4))))
    run = train(Dataset(BLOBS.points, labels, "abcde"), settings)
    places = np.random.default_rng(0).uniform(-500, 500, (2000, 2))
    assert run.weights.shape[1] == run.problem.code.shape[1] >= 4
    assert {k for step in range(6) for k in run.predict(places, step)} == set(filled)


@pytest.mark.parametrize("strategy", ["one_vs_all", "all_pairs"])
def test_an_empty_class_has_no_say_among_the_others(strategy):
    settings = Settings(strategy=strategy, learning_rate=0.5, steps=20)
    more = Dataset(BLOBS.points, BLOBS.labels + 1, "zabc")
    runs = [
        train(data, settings.replace(initial_weights=np.zeros(Problem(data, settings).shape)))
        for data in (BLOBS, more)
    ]
    places = np.random.default_rng(0).uniform(-50, 50, (5000, 2))
    assert (runs[0].predict(places) + 1 == runs[1].predict(places)).all()


def test_rounding_in_a_constant_column_is_not_magnified():
    data = Dataset([[0, 0.3], [1, 0.1 * 3], [2, 0.3]], [0, 0, 1], "ab")
    assert np.abs(train(data).problem.features(data.points)[2]).max() < 1e-12


@every_strategy
@pytest.mark.parametrize("batch_size", [None, 5])
def test_a_diverging_run_ends_at_its_last_finite_step_and_says_what_to_try(strategy, batch_size):
    settings = Settings(strategy=strategy, loss="quadratic", learning_rate=1e3)
    run = train(BLOBS, settings.replace(batch_size=batch_size, validation_fraction=0.2))
    assert run.diverged
    assert 10 < run.steps < 300
    assert len(run.loss) == len(run.validation_accuracy) == len(run.batches) + 1 == run.steps + 1
    assert np.isfinite(run.loss).all()
    assert run.loss[-1] > 1e290
    assert f"step {run.steps}" in run.warning
    assert "smaller rate" in run.warning


def test_a_run_that_is_still_exploding_at_its_end_is_flagged():
    run = train(BLOBS, Settings(loss="quadratic", learning_rate=2.2))
    assert not run.diverged
    assert "diverging" in run.warning


def test_changing_the_rate_keeps_the_past():
    before = train(BLOBS, Settings(steps=20, learning_rate=0.5))
    after = train(BLOBS, before.settings.replace(rate_changes=[(10, 0.05)]))
    assert (after.weights[:11] == before.weights[:11]).all()
    np.testing.assert_allclose(
        10 * (after.weights[11] - after.weights[10]), before.weights[11] - before.weights[10]
    )


def test_adams_first_step_moves_every_weight_by_the_rate():
    run = train(BLOBS, Settings(optimizer="adam", learning_rate=0.05, steps=1))
    np.testing.assert_allclose(np.abs(run.weights[1] - run.weights[0]), 0.05, rtol=1e-3)


def test_adams_updates_equal_a_hand_calculation():
    # One point at the origin with target 1: only the bias b moves, and its gradient is b - 1.
    #   G = 2     m = 0.2     v = 0.004       d = 2 / 2                       b = 2.5
    #   G = 1.5   m = 0.33    v = 0.006246    d = 1.7368421 / 1.7676432       b = 2.0087125
    #   G = 1.0087125   m = 0.3978712   v = 0.0072573   d = 1.4681596 / 1.5561174   b = 1.5369745
    start = [[3, 0, 0], [0, 0, 0]]
    settings = Settings(loss="quadratic", optimizer="adam", learning_rate=0.5, steps=3)
    run = train(Dataset([[0, 0]], [0], "ab"), settings.replace(initial_weights=start))
    np.testing.assert_allclose(run.weights[:, 0, 0], [3, 2.5, 2.0087125, 1.5369745], atol=2e-6)
    np.testing.assert_allclose(run.memory[2, :, 0, 0], [0.33, 0.006246])


def test_terms_switch_off_and_any_function_is_a_basis():
    xor = Recipe("xor", classes=2).make()
    only = train(xor, Settings(degree=2, terms_off=["x1", "x2", "x1 x2"]))
    assert only.problem.features.names == ("1", "x1^2", "x2^2")
    custom = train(xor, Settings(basis=lambda x: x**2))
    np.testing.assert_allclose(custom.weights, only.weights)
    with pytest.raises(InputError, match="one row of features for each point"):
        train(xor, Settings(basis=lambda x: x.T))


@pytest.mark.parametrize("basis", ["radial", "fourier"])
def test_curved_bases_separate_the_rings(basis):
    assert (
        train(Recipe("rings").make(), Settings(basis=basis, optimizer="adam")).accuracy[-1] > 0.98
    )


def test_the_default_tree_parts_distant_classes_first():
    data = Dataset([[0, 0], [10, 0], [1, 0], [11, 0]], range(4), "abcde")
    assert train(data, Settings(strategy="hierarchical")).problem.tree == (((0, 2), (1, 3)), 4)


def test_regrouping_changes_one_node_and_keeps_every_class():
    tree = ((0, (1, 2)), (3, (4, 5)))
    assert regroup(tree, 3, [3, 5]) == ((0, (1, 2)), ((3, 5), 4))
    assert regroup(tree, 1, [0, 1, 2]) == tree
    assert sorted(leaves(regroup(tree, 0, [5, 0]))) == list(range(6))


@pytest.mark.parametrize("name", GENERATORS)
def test_generators_obey_their_controls(name):
    recipe = Recipe(name, size=101, classes=5)
    data = recipe.make()
    assert (len(data), data.n_classes) == (101, 5)
    assert data.counts.min() > 0
    assert data == recipe.make()
    assert data != dataclasses.replace(recipe, seed=1).make()
    assert data != dataclasses.replace(recipe, noise=0.1).make()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("strategy", "best"),
        ("loss", None),
        ("steps", -1),
        ("steps", 2.5),
        ("degree", 11),
        ("learning_rate", 0),
        ("learning_rate", float("nan")),
        ("l2", -1),
        ("batch_size", 0),
        ("validation_fraction", 0.95),
        ("initial_weights", [[1, 2], [3]]),
        ("tree", [0, 1, 2]),
        ("basis", "wavelets"),
    ],
)
def test_bad_settings_name_the_field(field, value):
    with pytest.raises(InputError, match=field):
        Settings(**{field: value})


def test_settings_are_immutable_and_accept_numpy_values():
    settings = Settings(steps=np.int64(5), initial_weights=[np.zeros(3), np.ones(3)])
    assert {settings} == {Settings(steps=5, initial_weights=np.array([[0, 0, 0], [1, 1, 1]]))}
    with pytest.raises(dataclasses.FrozenInstanceError):
        settings.steps = 6


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Dataset([[0, np.inf]], [0], "ab"), "infinite"),
        (lambda: Dataset([[[0]]], [0], "ab"), "shape"),
        (lambda: Dataset([[0, 1]], [2], "ab"), "from 0 to 1"),
        (lambda: Dataset([[0, 1]], [0], "aa"), "Two classes are named"),
        (lambda: Dataset([], [], map(str, range(33))), "limit is 32"),
        (lambda: train(Dataset([], [], "ab")), "no points"),
        (lambda: train(Dataset([[0, 0]], [0], "a")), "two classes"),
        (lambda: train(BLOBS, Settings(initial_weights=[[1, 2]])), r"needs \(3, 3\)"),
        (lambda: train(BLOBS, Settings(strategy="hierarchical", tree=(0, 1))), "exactly once"),
        (lambda: train(Recipe(size=30_000).make(), Settings(steps=100_000)), "too much work"),
        (lambda: train(BLOBS, Settings(steps=3)).predict([[0, 0]], step=4), "no step 4"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
