"""A layer's numbers travel only while it is on, and are those of the step that they stand for."""

import zlib
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from core import Dataset, Project, Recipe, Settings, train
from core.analysis.pull import pulls, usual_pull
from core.progress import no_progress
from core.project.options import LayerName, View
from player.scenes import scene as scenes
from player.scenes.halos import LARGEST_SIZE, WAITING, halo_sizes
from player.scenes.layers import LAYERS
from player.scenes.outcome import Outcome
from player.scenes.scene import Scene

DATA = Recipe("blobs", 60, noise=1.0).make()
SEVEN = Dataset([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]], [0] * 4 + [1] * 3, "RB")


def scene_of(runs, kind="playground", every_tab=False, **view):
    project = Project(runs[0].data, recipe=None, view=View(**view))
    outcomes, titles = [Outcome(run) for run in runs], [("", "")] * len(runs)
    return Scene.of(project, kind, outcomes, titles=titles, every_tab=every_tab)


def sent(run, panel=0, **choices):
    scene = scene_of([run], **choices)
    scene = scene if scene.every_tab else scene.essentials()
    return scene.contents(no_progress)["panels"][panel]["model"]["layers"]


def test_links_can_name_every_layer():
    assert set(get_args(LayerName)) == set(LAYERS)


def test_numbers_are_sent_only_for_layers_that_are_on_but_an_export_has_them_ready():
    softmax, hinge = (train(DATA, Settings(loss=loss, steps=3)) for loss in ("softmax", "hinge"))
    assert sent(softmax).keys() == set()
    assert sent(softmax, layers=["pull", "trails"]).keys() == {"pull"}
    assert sent(hinge).keys() == {"margins"}
    assert sent(hinge, layers_off=["margins"]).keys() == set()
    assert sent(hinge, layers_off=["margins"], every_tab=True).keys() == {"pull", "margins"}


def test_a_layer_that_the_browser_draws_alone_needs_no_new_scene():
    runs = [train(DATA, Settings(steps=3))]
    assert scene_of(runs, layers=["trails"]).essentials() == scene_of(runs).essentials()


@pytest.mark.parametrize(("kind", "step"), [("playground", 5), ("step", 4)])
def test_halos_are_those_of_the_update_on_show_and_faint_outside_its_batch(kind, step):
    run = train(DATA, Settings(steps=9, batch_size=8, validation_fraction=0.2))
    halos = sent(run, kind=kind, layers=["pull"])["pull"]["sizes"][5]
    expected = halo_sizes(pulls(run.problem, run.weights[step]), usual_pull(run.problem))
    assert np.array_equal(halos & LARGEST_SIZE, expected)
    assert np.array_equal(expected == 0, run.problem.held_out)
    assert set(np.flatnonzero(halos < WAITING)) == set(run.batches[step])


def test_a_classifier_shown_alone_is_pulled_only_by_the_points_that_it_sees():
    run = train(DATA, Settings("all_pairs", steps=2))
    alone = sent(run, layers=["pull", "boundaries"], classifier=1)["pull"]["alone"]
    assert np.array_equal(alone["sizes"][2] > 0, DATA.labels != 1)


def test_halos_do_not_depend_on_the_scale_of_a_users_loss():
    def squares(factor):
        def loss(scores, targets):
            return factor * ((scores - targets) ** 2).sum(axis=1) / 2, factor * (scores - targets)

        return train(DATA, Settings(loss=loss, steps=3, learning_rate=0.25 / factor))

    plain, scaled = (sent(squares(f), layers=["pull"])["pull"]["sizes"] for f in (1, 1024))
    assert np.array_equal(plain, scaled) and len(np.unique(plain)) > 10


@pytest.mark.parametrize("columns", [None, "all", "whole", ["bill_depth_mm"], ["island", "sex"]])
@pytest.mark.parametrize("strategy", ["joint", "hierarchical"])
def test_every_kind_of_table_gets_halos_and_margins(columns, strategy):
    run = train(Recipe("penguins").make(columns), Settings(strategy, "hinge", steps=5))
    layers = sent(run, layers=["pull"])
    rings = np.unpackbits(layers["margins"]["rings"], axis=1, bitorder="little")[5, : len(run.data)]
    assert 0 < (layers["pull"]["sizes"][5] > 0).sum() <= rings.sum()
    assert layers["margins"]["words"][5].endswith(f"{rings.sum()} support vectors")


def test_one_vs_all_rings_each_class_for_its_own_classifier_or_all_for_one_shown_alone():
    run = train(DATA, Settings("one_vs_all", "hinge", optimizer="newton", l2=0.5, steps=40))
    found = sent(run, layers=["boundaries"], classifier=0)["margins"]
    own, alone = (
        np.unpackbits(each["rings"][-1], bitorder="little")[: len(DATA)]
        for each in (found, found["alone"])
    )
    scores = run.weights[-1] @ run.problem.points(np.arange(len(DATA)))[0]
    assert np.array_equal(own, scores[DATA.labels, np.arange(len(DATA))] < 1.0001)
    assert np.array_equal(alone, np.where(DATA.labels == 0, 1, -1) * scores[0] < 1.0001)
    assert found["ownSides"] and found["words"][-1].endswith(f", {own.sum()} ringed")


@pytest.mark.parametrize("l2", [0, 0.003])
def test_only_the_minimums_margin_reads_as_final(l2):
    descent = train(SEVEN, Settings(loss="hinge", l2=l2))
    layers = sent(descent, layers=["exact"])
    assert all(words.startswith("So far: ") for words in layers["margins"]["words"])
    assert ("margin 0.35355 each side · 4 support" in layers["exact"]["words"]) == (l2 > 0)
    words = sent(train(SEVEN, descent.settings.replace(optimizer="newton")))["margins"]["words"]
    assert words[2].startswith("So far: ")
    assert words[-1] == "Margin 0.35355 each side · 4 support vectors"


def test_an_unsettled_margin_gets_advice_only_while_it_is_on_show_and_outside_lessons():
    run = train(SEVEN, Settings(loss="hinge", l2=0.003))
    shown, hidden = scene_of([run]).essentials(), scene_of([run], layers_off=["margins"])
    assert shown.contents(no_progress)["advice"]["button"] == "Use Newton's method"
    for scene in hidden.essentials(), replace(shown, in_lesson=True), replace(shown, advises=False):
        assert scene.contents(no_progress)["advice"] is None


def test_the_layers_keep_a_scene_within_its_budget(monkeypatch):
    monkeypatch.setattr(scenes, "MOST_BYTES", 500_000)
    run = train(Recipe("blobs", 200, 5).make(), Settings("all_pairs", "hinge", steps=2000))
    scene = scene_of([run], layers=["pull", "boundaries"], classifier=0)
    assert 300_000 < len(zlib.decompress(scene.packed(no_progress))) < 540_000
