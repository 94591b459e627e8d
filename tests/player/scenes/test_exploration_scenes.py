import pytest

from core import Dataset, Recipe, Settings, train
from core.learning.strategies import STRATEGIES
from core.progress import no_progress
from core.project.exploration import Exploration
from core.project.extent import fitted_extent
from player.scenes.explorations import exploration, needed
from player.scenes.packing import pack

DATASETS = [Recipe(size=30).make(), Dataset([[3, 3]], [1], "abc")]
MODELS = [
    {},
    {"degree": 2, "terms_off": ["x1", "x2"]},
    {"loss": "quadratic", "learning_rate": 1e100},
]


@pytest.mark.parametrize("name", ["beat", "surfaces", "lift", "convexity"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_model_gets_numbers_or_an_offer_from_the_needed_choices_alone(name, strategy):
    view = Exploration(name, hand=[[1, 2, 3]] * 3, scale=2, camera=(5, 5), segment=(0, 0, 1, 1))
    least = Exploration(**needed(view))
    for data in DATASETS:
        for options in MODELS:
            run = train(data, Settings(strategy=strategy, steps=3, **options))
            rest = (fitted_extent(data.points), run.problem.training_rows, no_progress)
            sent = exploration(run, view, *rest)
            assert sent["numbers"] or sent["offer"]["action"]["values"]
            assert pack(sent) == pack(exploration(run, least, *rest))
