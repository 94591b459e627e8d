import numpy as np
import pytest

from core import Recipe, Settings, train
from core.project.extent import grid
from player.scenes.lattice import paint

DATA = Recipe("blobs", classes=4, size=80).make()


@pytest.mark.parametrize("degree", [1, 3])
def test_the_painting_arrays_multiply_back_to_the_scores(degree):
    run = train(DATA, Settings(degree=degree, steps=3, standardize=False))
    arrays = paint(run, (-3, 5, 1, 2))
    scores = run.weights[3] @ run.problem.features(grid((-3, 5, 1, 2), arrays.size, arrays.size))
    np.testing.assert_allclose(
        arrays.gain[3] * arrays.weights[3] @ arrays.lattice.T, scores, atol=1e-9
    )
