"""Fisher's axes of pure noise, validated on points that they have and have not seen."""

import numpy as np
import pandas as pd
import pytest

from core import Project, Settings, dump_project, load_project, read_table, train
from core.columns.validation import validation_warning
from core.data import editing
from core.project.links import from_link, to_link

NOISE = pd.DataFrame(np.random.RandomState(0).normal(size=(120, 80))).add_prefix("m")
TABLE = read_table(NOISE.assign(label=np.arange(120) % 3).to_csv(index=False))
FITTED = TABLE.to_dataset(fisher=True, validation_fraction=0.2, seed=3)

JOURNEYS = {
    "file": lambda project: load_project(dump_project(project)),
    "link": lambda project: from_link(to_link(project)),
}


@pytest.mark.parametrize("journey", JOURNEYS)
def test_a_reopened_project_is_trusted_only_with_the_split_that_it_was_fitted_for(journey):
    data = JOURNEYS[journey](Project(FITTED, recipe=None)).data
    honest, flattered = (
        train(data, Settings(validation_fraction=0.2, seed=seed)).validation_accuracy[-1]
        for seed in (3, 4)
    )
    assert honest < 0.5 and flattered > 0.75
    assert validation_warning(data, 0.2, 3) == ""
    assert "cannot be trusted" in validation_warning(data, 0.2, 4)


def test_other_ways_to_hold_out_points_that_the_axes_have_seen():
    assert validation_warning(FITTED, 0.5, 3)
    assert validation_warning(editing.erase(FITTED, FITTED.points[:1], (1e-6, 1e-6)), 0.2, 3)
    assert validation_warning(TABLE.to_dataset(fisher=True), 0.2, 3)


def test_no_warning_without_validation_or_for_axes_that_ignore_the_labels():
    assert validation_warning(editing.rename_class(FITTED, 0, "oak"), 0.2, 3) == ""
    assert validation_warning(FITTED, 0, 4) == ""
    assert validation_warning(editing.clear(FITTED), 0.2, 4) == ""
    assert validation_warning(TABLE.to_dataset(components=True), 0.2, 4) == ""
