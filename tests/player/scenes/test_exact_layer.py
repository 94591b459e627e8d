"""What the browser is sent of the exact answer."""

from typing import get_args, get_type_hints

import pytest

from core import Recipe, Settings, fit, train
from core.project.options import View
from player.scenes.exact import ANSWERS

from .test_layers_sent import DATA, sent


def test_links_can_name_every_answer():
    assert get_args(get_type_hints(View)["exact"]) == tuple(ANSWERS)


def test_an_export_has_it_only_if_it_is_on():
    run = train(DATA, Settings(steps=2))
    assert "exact" not in sent(run, every_tab=True, exact="lda")
    assert sent(run, every_tab=True, layers=["exact"], exact="lda")["exact"]["name"] == "LDA"


@pytest.mark.parametrize(
    "columns", [None, "whole", ["bill_depth_mm"], ["island", "sex"], ["island", "body_mass_g"]]
)
@pytest.mark.parametrize("name", ["lda", "qda", "naive_bayes"])
def test_every_kind_of_table_gets_each_density_with_its_accuracy(name, columns):
    data = Recipe("penguins").make(columns)
    run = train(data, Settings("hierarchical", "hinge", steps=2, validation_fraction=0.2))
    numbers = sent(run, layers=["exact"], exact=name)["exact"]
    fitted = fit(data, name, validation_fraction=0.2)
    wanted = f"training {fitted.accuracy[0]:.1%}, held out {fitted.validation_accuracy[0]:.1%}"
    assert numbers["words"].endswith(wanted)
    assert numbers["model"]["weights"].shape == (1, 3, numbers["model"]["features"])
    assert len(numbers["ellipses"]) == (0 if isinstance(columns, list) else 3)


@pytest.mark.parametrize(("name", "faded"), [("lda", False), ("qda", True)])
def test_a_slice_that_misleads_is_faded_and_said_to(name, faded):
    run = train(Recipe("penguins").make("whole"), Settings(validation_fraction=0.2))
    numbers = sent(run, layers=["exact"], exact=name)["exact"]
    assert numbers["faded"] == ("dashes are faded" in numbers["note"]) == faded


def test_too_many_columns_for_qda_are_told_and_nothing_is_drawn():
    run = train(Recipe("digits").make("all"), Settings(steps=1))
    numbers = sent(run, layers=["exact"], exact="qda")["exact"]
    assert "model" not in numbers and numbers["words"] == "QDA is not drawn"
    assert "the limit is 1,000" in numbers["note"]
