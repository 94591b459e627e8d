"""Which data gets one scale, and a lattice that serves a stage of any shape."""

import numpy as np
import pytest

from core import Dataset, Project, Recipe, Settings, train
from core.data.generators import GENERATORS
from core.progress import no_progress
from core.project.extent import zoomed
from core.project.links import from_link
from core.project.scale import widened
from player.scenes.outcome import Outcome
from player.scenes.scene import playground_scene

BLOBS = Recipe("blobs", 60).make()


def sent(project, run=None):
    return playground_scene(project, Outcome(run), advises=False).contents(no_progress)


@pytest.mark.parametrize("classes", [2, 3, 10])
@pytest.mark.parametrize("name", GENERATORS)
def test_generated_data_has_one_scale(name, classes):
    assert sent(Project(Recipe(name, classes=classes).make(), recipe=None))["shapes"]


@pytest.mark.parametrize(
    ("data", "has_it"),
    [
        (Dataset(BLOBS.points, BLOBS.labels, "abc", ["X1", "X2"]), True),
        (Dataset(BLOBS.points, BLOBS.labels, "abc", ["age", "dose"]), False),
        (Dataset(BLOBS.points * [1, 1000], BLOBS.labels, "abc"), False),
        (Recipe("wine").make("all"), False),
    ],
)
def test_a_table_has_it_only_if_its_columns_seem_to_have_no_units(data, has_it):
    assert bool(sent(Project(data, recipe=None))["shapes"]) == has_it


def test_a_curved_models_lattice_is_true_as_far_as_any_stage_shows_of_a_link():
    project = from_link("?data=spirals&frame=[-9,3,-2,2]&view.zoom=[0.5,1,0,1]")
    run = train(project.data, Settings(degree=10, steps=20, optimizer="whitened"))
    scene = sent(project, run)
    model = scene["panels"][0]["model"]
    across, down = model["nodes"]
    assert scene["extent"] == (-9, 3, -2, 2)
    for shape in scene["shapes"]:
        left, right, bottom, top = widened(zoomed(project.extent, project.view.zoom), shape)
        assert min(left - across[0], across[-1] - right, down[0] - top, bottom - down[-1]) > -1e-9
    places = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    painted = (model["lattice"] @ model["weights"][-1].T).argmax(axis=1)
    assert (painted != run.predict(places)).mean() < 0.001
