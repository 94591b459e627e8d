"""The scene for data with categories, gaps or a single column."""

import numpy as np
import pytest

from core import Dataset, Project, Recipe, Settings, train
from core.analysis import importance
from core.analysis.diagnosis import diagnose
from core.analysis.planes import agreement, plane_for
from core.data.cells import UNKNOWN_CATEGORY
from core.learning.losses import LOSSES
from core.learning.strategies import STRATEGIES
from core.progress import no_progress
from core.project.extent import grid
from player.pictures import thumbnail
from player.scenes import scene as scenes
from player.scenes.new_rows import NewRows
from player.scenes.outcome import Outcome
from player.scenes.packing import packed_size
from player.scenes.scene import Scene

AGE, SEX, PORT, FARE = range(4)


def passengers(classes=2, rows=120):
    """The first has no age, and the next twenty no port."""
    random = np.random.RandomState(0)
    sex, port = random.randint(2, size=rows), random.randint(3, size=rows)
    cells = np.column_stack([random.uniform(1, 80, rows), sex, port, random.uniform(5, 90, rows)])
    luck = sex + port / 2 - cells[:, AGE] / 40 + random.normal(0, 0.3, rows)
    labels = luck.argsort().argsort() * classes // rows
    cells[0, AGE] = cells[1:21, PORT] = np.nan
    categories = [None, ["female", "male"], ["C", "Q", "S"], None]
    names = [f"class {k}" for k in range(classes)]
    return Dataset(cells, labels, names, ["Age", "Sex", "Port", "Fare"], categories=categories)


TABLE = passengers()


def scene_of(*runs, new_rows=None, **view):
    project = Project(runs[0].data, recipe=None).with_options("view", **view)
    kind, titles = "compare" if len(runs) > 1 else "playground", [("", "")] * len(runs)
    outcomes = [Outcome(run) for run in runs]
    scene = Scene.of(project, kind, outcomes, titles=titles, advises=False, new_rows=new_rows)
    return scene.contents(no_progress)


def model_of(scene, panel=0):
    return scene["panels"][panel]["model"]


def painted_scores(model):
    return model["gain"][-1] * model["lattice"] @ model["weights"][-1].T


def test_one_number_and_two_classes_give_the_logistic_curve_between_rows_at_0_and_1():
    run = train(TABLE.with_columns([FARE]), Settings(steps=20))
    scene = scene_of(run)
    curves = model_of(scene)["curves"]
    assert curves["name"] == "Probability of class 1"
    for step in (0, 20):
        expected = run.probabilities(curves["along"][:, None], step)[:, 1]
        np.testing.assert_allclose(curves["values"][step, 0], expected, atol=1e-6)
    np.testing.assert_array_equal(scene["points"].T, [TABLE.points[:, FARE], TABLE.labels])


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(("column", "classes"), [(AGE, 2), (AGE, 7), (PORT, 3)])
def test_every_strategy_and_loss_has_curves_that_fit_their_axis(strategy, column, classes):
    for loss in LOSSES:
        run = train(passengers(classes).with_columns([column]), Settings(strategy, loss, steps=3))
        scene = scene_of(run)
        curves, places = model_of(scene)["curves"], scene["places" if column == PORT else "points"]
        assert curves["values"].shape == (4, len(curves["sides"]), len(curves["along"]))
        among = (curves["along"] >= places[:, 0].min()) & (curves["along"] <= places[:, 0].max())
        for values, (low, high) in zip(curves["values"], curves["ranges"], strict=True):
            assert low - 1e-5 <= values[:, among].min() <= values[:, among].max() <= high + 1e-5


@pytest.mark.parametrize("loss", ["softmax", "hinge"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_two_classes_have_one_curve_which_rises_towards_the_row_of_the_second(strategy, loss):
    run = train(TABLE.with_columns([AGE]), Settings(strategy, loss, steps=30))
    curves = model_of(scene_of(run))["curves"]
    assert curves["sides"] == [(1, 1) if loss == "softmax" else (1, 0)]
    above = curves["values"][-1, 0] > curves["ranges"][-1].mean()
    np.testing.assert_array_equal(above, run.predict(curves["along"][:, None]))


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("columns", [(PORT,), (PORT, SEX), (AGE, PORT), (PORT, FARE)])
def test_each_band_is_painted_with_the_scores_of_its_category(columns, degree):
    data = passengers(3).with_columns(columns)
    run = train(data, Settings(steps=5, degree=degree))
    model = model_of(scene_of(run))
    box, counts = list(model["box"]), [count or model["size"] for count in model["bands"]]
    for axis in np.flatnonzero(model["bands"]):
        box[2 * axis : 2 * axis + 2] = 0, counts[axis] - 1
    cells = grid(box, *counts)
    for axis in np.flatnonzero(model["bands"]):
        meanings = [0, 1, 2, np.nan] if columns[axis] == PORT else [0, 1]
        cells[:, axis] = np.array([*meanings, UNKNOWN_CATEGORY])[cells[:, axis].round().astype(int)]
    scores = run.weights[-1] @ run.problem.features(run.problem.encoding(cells[:, : len(columns)]))
    np.testing.assert_allclose(painted_scores(model), scores.T, atol=1e-4)


def test_points_are_spread_within_their_band_the_same_way_each_time():
    run = train(TABLE, Settings(steps=2))
    scene, again = (scene_of(run, plane=(PORT, SEX)) for _ in range(2))
    assert scene["bands"][0] == ("C", "Q", "S", "(missing)", "(unseen)")
    assert scene["extent"] == (-0.5, 3.5, -0.5, 1.5)
    bands = np.nan_to_num(TABLE.points[:, [PORT, SEX]], nan=3)
    np.testing.assert_array_equal(np.rint(scene["points"]), bands)
    np.testing.assert_array_equal(scene["points"], again["points"])
    assert len(np.unique(scene["points"], axis=0)) == len(TABLE)


def test_a_few_gaps_lie_in_the_band_of_the_category_that_fills_them():
    run = train(TABLE.subset(np.arange(18, len(TABLE))), Settings(steps=2))
    scene = scene_of(run, plane=(PORT, SEX))
    assert scene["bands"][0] == ("C", "Q", "S", "(unseen)")
    assert np.rint(scene["points"][:3, 0]).tolist() == [run.problem.encoding.fills[PORT]] * 3


def test_numbers_are_spread_only_where_a_point_lies_on_one_of_another_class():
    def moved(data):
        scene = scene_of(train(data, Settings(steps=0)))
        return (scene["points"] != data.points).any(axis=1)

    iris = Recipe("iris").make()
    same_place = (iris.points[:, None] == iris.points).all(axis=2)
    hidden = (same_place & (iris.labels[:, None] != iris.labels)).any(axis=1)
    assert hidden.any()
    np.testing.assert_array_equal(moved(iris), hidden)
    drawn = Recipe("moons").make()
    twice = np.vstack([drawn.points, drawn.points[:1]]), [*drawn.labels, 1 - drawn.labels[0]]
    assert not moved(drawn.with_points(*twice)).any()


@pytest.mark.parametrize("choice", ["scores", "components", (PORT, AGE), (AGE, FARE)])
@pytest.mark.parametrize("degree", [1, 2])
def test_agreement_is_true_of_the_encoded_plane(choice, degree):
    run = train(passengers(3), Settings(steps=5, degree=degree))
    plane, problem = plane_for(run.data, choice, run), run.problem
    under = problem.features(plane.lift(plane.project(run.data.points)))
    agrees = problem.classify(run.weights[-1], under) == run.predict(run.data.points)
    assert agreement(run, plane)[-1] == agrees.mean()
    assert agrees.all() or (choice, degree) != ("scores", 1)


def test_compared_runs_may_know_different_categories():
    data = TABLE.with_columns([PORT, SEX]).subset(np.arange(21, len(TABLE)))
    whole, part = Settings(steps=5), Settings(steps=5, validation_fraction=0.5)
    held_out = train(data, part).problem.held_out
    cells = data.points.copy()
    cells[(cells[:, 0] == 0) & ~held_out, 0] = 1
    runs = [train(data.with_points(cells, data.labels), each) for each in (whole, part)]
    assert len(runs[1].problem.encoding.terms) == len(runs[0].problem.encoding.terms) - 1
    scene = scene_of(*runs, probe=(2, 1))
    assert scene["probes"][1]["where"] == "Where Port is S and Sex is male,"
    for run, probe in zip(runs, scene["probes"], strict=True):
        np.testing.assert_allclose(probe["scores"][-1], run.scores(np.array([[2.0, 1]]))[0])


def test_the_probe_has_a_bar_for_each_column_and_says_which_was_filled():
    run = train(TABLE, Settings(steps=5))
    scene = scene_of(run, tab="probe", point=0, plane=(SEX, FARE))
    row, (_, sex, port, fare) = scene["insets"]["probe"]["numbers"]["probe"]["row"], TABLE.points[0]
    sex, fare = f"Sex is {TABLE.cells(SEX)[0]}", f"Fare = {fare:.6g}"
    age = f"Age = {np.nanmedian(TABLE.points[:, AGE]):.6g} (filled)"
    assert row["terms"] == [age, sex, f"Port is {'CQS'[int(port)]}", fare]
    assert scene["cells"][0] == f"{sex}, {fare}. Filled: Age"
    scores = run.boundary_scores(TABLE.points)
    assert row["pushes"][-1].sum() == pytest.approx(scores[0] - scores.mean(), abs=1e-5)


def test_weights_are_named_by_category_and_grouped_by_column():
    run = train(TABLE.with_columns([AGE, SEX]), Settings(steps=1, degree=2))
    weights = scene_of(run, tab="weights")["insets"]["weights"]["numbers"]
    assert list(zip(weights["terms"], weights["groups"], strict=True)) == [
        ("Age", 0),
        ("Sex is female", 1),
        ("Sex is male", 1),
        ("Age²", 2),
        ("Age × Sex is female", 3),
        ("Age × Sex is male", 3),
    ]
    assert importance.push_names(run, np.array([30, 0.0]))[2:] == ["Age²", "Age × Sex is female"]


def test_new_rows_with_a_gap_or_a_new_category_have_a_place_in_view():
    run = train(TABLE.with_columns([PORT, AGE]), Settings(steps=3))
    cells = np.array([[UNKNOWN_CATEGORY, 30], [1, np.nan]])
    rows = NewRows(cells, np.zeros(2, dtype=bool), np.array([2, 3]), 2)
    sent = scene_of(run, new_rows=rows)["newRows"]
    assert (sent["key"], np.rint(sent["points"][:, 0]).tolist()) == ("new rows", [4, 1])
    assert sent["cells"][0] == "Port is a new value (not in training), Age = 30"
    probed = scene_of(run, new_rows=rows, tab="probe", probe=tuple(sent["points"][1].tolist()))
    assert probed["insets"]["probe"]["numbers"]["probe"]["row"]["terms"][1].endswith("(filled)")


@pytest.mark.parametrize(
    ("columns", "words"),
    [((FARE,), "only one column"), ((SEX, FARE), "“Sex” holds categories"), ((AGE, FARE), "gaps")],
)
def test_an_exploration_says_what_it_needs_and_has_no_button_that_cannot_help(columns, words):
    run = train(TABLE.with_columns(columns), Settings(steps=1))
    offer = scene_of(run, explore="surfaces")["exploration"]["offer"]
    assert words in offer["reason"]
    assert not offer["button"]


def test_advice_finds_the_curve_that_one_column_needs():
    hours = np.linspace(0, 10, 300)
    data = Dataset(hours[:, None], abs(hours - 5) < 2.5, "ab", ["hours"])
    assert diagnose(train(data)).button == "Use degree 2"


def test_a_long_run_on_a_strip_stays_within_the_budget(monkeypatch):
    monkeypatch.setattr(scenes, "MOST_BYTES", 300_000)
    run = train(passengers(7).with_columns([AGE]), Settings(steps=200))
    assert 150_000 < packed_size(scene_of(run)) < 330_000


def test_data_with_too_many_categories_to_train_on_still_has_a_picture():
    cells = np.random.RandomState(0).randint(50, size=(400, 25))
    values = [[f"v{i}" for i in range(50)]] * 25
    data = Dataset(cells, np.arange(400) % 2, "ab", categories=values)
    refused = Scene.of(Project(data, recipe=None), "playground", [Outcome(None, "Too many")])
    assert np.isfinite(refused.contents(no_progress)["points"]).all()
    for each in (data, TABLE, TABLE.with_columns([SEX]), TABLE.with_columns([AGE, PORT])):
        assert thumbnail(each).count("<polyline") == 2
