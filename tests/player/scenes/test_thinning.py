"""However large the run, its scene is bounded, and every step in it is a true one."""

import zlib

import numpy as np
import pytest

from core import Project, Recipe, Settings, train
from core.progress import no_progress
from core.project.options import View
from player.scenes import scene as scenes
from player.scenes.explorations import EXPLORATIONS
from player.scenes.insets import by_tab
from player.scenes.outcome import Outcome
from player.scenes.packing import packed_size
from player.scenes.scene import Scene

DATA = Recipe("blobs", 200, 8).make()
BUDGET = 1_000_000
ROOM_FOR_THE_REST = 60_000


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    for name in ("MOST_BYTES", "MOST_EXPORTED_BYTES", "MOST_STEPPING_BYTES"):
        monkeypatch.setattr(scenes, name, BUDGET)


@pytest.fixture(scope="module")
def run():
    return train(DATA, Settings(strategy="all_pairs", steps=2000, batch_size=20))


def scene_of(kind, runs, step=None, every_tab=False, **view):
    project = Project(DATA, recipe=None, step=step, view=View(probe=(0, 0), **view))
    outcomes = [Outcome(run) for run in runs]
    return Scene.of(project, kind, outcomes, titles=[("", "")] * len(runs), every_tab=every_tab)


@pytest.mark.parametrize(
    "choice",
    [{"tab": tab} for tab in by_tab(None)]
    + [{"explore": name} for name in ("beat", "convexity")]
    + [{"every_tab": True}],
    ids=str,
)
def test_a_scene_fills_its_budget_and_no_more(run, choice):
    size = len(zlib.decompress(scene_of("playground", [run], **choice).packed(no_progress)))
    assert 0.6 * BUDGET < size < BUDGET + ROOM_FOR_THE_REST


def test_each_step_sent_has_its_own_numbers_and_the_one_on_show_is_sent(run):
    sent = scene_of("playground", [run], step=1777, tab="weights").contents(no_progress)
    steps, model = sent["steps"], sent["panels"][0]["model"]
    assert {0, 1, 2, 1777, 2000} < set(steps.tolist())
    assert sent["last"] == len(steps) - 1 < 1000
    assert np.array_equal(sent["insets"]["weights"]["numbers"]["values"], run.weights[steps])
    assert np.array_equal(sent["charts"]["loss"]["series"][0]["values"], run.loss[steps])
    at = steps.tolist().index(1777)
    assert np.array_equal(model["predictions"][at], run.predict(DATA.points, 1777))
    starts, points = model["batches"].values()
    assert np.array_equal(points[starts[at] : starts[at + 1]], run.batches[1776])


def test_compared_runs_each_end_on_their_own_last_step_and_a_seek_needs_no_new_scene(run):
    runs = [run, train(DATA, Settings(steps=777))]
    scene = scene_of("compare", runs)
    sent = scene.contents(no_progress)
    assert [sent["steps"][panel["model"]["steps"]] for panel in sent["panels"]] == [2000, 777]
    at_a_kept_step = scene_of("compare", runs, step=int(scene.steps[-5]))
    assert at_a_kept_step.essentials() == scene.essentials()


def test_step_by_step_has_the_steps_around_the_one_explained(run):
    assert set(range(1490, 1510)) < set(scene_of("step", [run], step=1500).steps.tolist())
    assert set(range(1990, 2001)) < set(scene_of("step", [run]).steps.tolist())


@pytest.mark.parametrize("name", EXPLORATIONS)
def test_an_exploration_takes_no_more_bytes_a_step_than_it_declares(name):
    def size(steps):
        run = train(DATA, Settings(steps=steps, validation_fraction=0.2, **three_terms))
        numbers = scene_of("playground", [run], explore=name).contents(no_progress)["exploration"]
        assert numbers["numbers"]
        return packed_size(numbers), run.problem.shape

    three_terms = {"degree": 2, "terms_off": ("x1^2", "x2^2")} if name == "lift" else {}
    (short, shape), (long, _) = size(500), size(1500)
    # Sentences and the digits of a range may differ a little between the two.
    assert long - short <= 1000 * EXPLORATIONS[name].bytes_a_step(*shape) + 500
