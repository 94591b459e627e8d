"""C beside λ."""

import pytest

from core import Dataset, Recipe, Settings
from core.data.editing import blank
from core.validation import controls
from player.workspace.describe.fields import Field
from player.workspace.describe.svm import with_c

THREE = Recipe("blobs", size=100).make()
UNEVEN = Dataset([[i, i % 3] for i in range(20)], [0] * 4 + [1] * 6 + [2] * 10, "abc")


def readings(data, **choices):
    field = Field("l2", controls(Settings)["l2"], 0.1)
    slider, *_ = with_c(field, data, Settings(l2=0.1, **choices))
    return dict(slider.as_json()["options"])


@pytest.mark.parametrize(
    ("data", "choices", "words"),
    [
        (THREE, {"reduction": "sum"}, "0.1, C = 10"),
        (THREE, {}, "0.1, C = 0.1"),
        (THREE, {"strategy": "one_vs_all"}, "0.1, C = 0.1"),
        (Recipe("blobs", 100, 2).make(), {"validation_fraction": 0.2}, "0.1, C = 0.25"),
        (UNEVEN, {"strategy": "all_pairs"}, "0.1, C ≈ 0.62–1"),
    ],
)
def test_each_stop_of_lambda_gives_its_c(data, choices, words):
    stops = readings(data, loss="hinge", **choices)
    assert (stops[0.1], stops[0]) == (words, "0, C = ∞")


def test_there_is_no_c_under_another_loss_or_without_points():
    assert readings(THREE)[0.1] == readings(blank(), loss="hinge")[0.1] == "0.1"
