import numpy as np
import pytest

from core import Recipe, Settings, train
from core.analysis.planes import plane_for
from player.scenes.lattice import paint

BOX = (-3, 5, 1, 2)


@pytest.mark.parametrize(
    ("data", "degree", "features"),
    [
        (Recipe("blobs", classes=4, size=80).make(), 1, 3),
        (Recipe("blobs", classes=4, size=80).make(), 3, 10),
        (Recipe("wine").make(columns="all"), 1, 3),
        (Recipe("wine").make(columns="all"), 2, 6),
    ],
)
def test_the_painting_arrays_multiply_back_to_the_scores_in_the_plane(data, degree, features):
    run = train(data, Settings(degree=degree, steps=3, standardize=data.is_wide))
    plane = plane_for(data, "scores", run)
    arrays = paint(run, plane, BOX)
    scores = run.scores(plane.lift(arrays.nodes.places))
    assert arrays.lattice.shape[1] == features
    np.testing.assert_allclose(
        arrays.gain[3] * arrays.lattice @ arrays.weights[3].T, scores, atol=1e-8
    )
