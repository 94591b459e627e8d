"""What makes sense only in a plane refuses more columns, and says so."""

import pytest
from sklearn.neighbors import NearestCentroid

from core import Dataset, InputError, Recipe, Settings, train
from core.analysis import by_hand, convexity, lift, surfaces
from core.analysis.fitted import Fitted
from core.data import editing
from core.overfitting.sweeps import sweep_degree, sweep_penalty
from core.two_classes.pair import Pair

DATA = Recipe("iris").make("all").with_columns([0, 1, 2])
RUN = train(DATA, Settings(steps=1))
CALLS = {
    "draw": lambda: editing.add_points(DATA, [[0, 0]], 0),
    "erase": lambda: editing.erase(DATA, [[0, 0]], (1, 1)),
    "move": lambda: editing.move_point(DATA, (0, 0), (1, 1)),
    "degrees": lambda: sweep_degree(DATA, Settings()),
    "penalties": lambda: sweep_penalty(DATA, Settings(), 1),
    "two classes": lambda: Pair.of(DATA),
    "by hand": lambda: by_hand.unsuited(RUN.problem),
    "lift offer": lambda: lift.unsuited(RUN.problem),
    "lift": lambda: lift.Lift(RUN),
    "segment": lambda: convexity.example_segment(RUN),
    "routes": lambda: convexity.routes(RUN, (0, 0, 1, 1)),
    "surfaces": lambda: surfaces.height_range(RUN, DATA.points[:4, :2]),
    "fitted": lambda: Fitted(NearestCentroid().fit(DATA.points, DATA.labels), DATA),
}


@pytest.mark.parametrize("name", CALLS)
def test_three_columns_are_refused(name):
    with pytest.raises(InputError, match=r"needs two columns, and this data has 3\. Choose two"):
        CALLS[name]()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (DATA.with_columns([0]), "needs two columns, and this data has one"),
        (Recipe("penguins").make(["body_mass_g", "sex"]), "“sex” holds categories"),
        (Dataset([[0, 0], [1, float("nan")]], [0, 1], "ab"), "Drop the rows that have a gap"),
    ],
)
def test_so_are_one_column_categories_and_gaps(data, words):
    for call in (
        lambda: editing.add_points(data, [[0, 0]], 0),
        lambda: sweep_degree(data, Settings()),
        lambda: Pair.of(data),
    ):
        with pytest.raises(InputError, match=words):
            call()
