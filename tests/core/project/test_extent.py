import numpy as np
import pytest

from core.project.extent import fitted_extent


@pytest.mark.parametrize("points", [[[0, 0]], [[1e-9, 5], [2e-9, 5]], [[1e9, -1e9], [1e9 + 1, 0]]])
def test_the_extent_surrounds_any_points(points):
    left, right, bottom, top = fitted_extent(np.array(points, dtype=float))
    assert all(left < x < right and bottom < y < top for x, y in points)
