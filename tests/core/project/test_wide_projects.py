"""More than two columns in links and project files."""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from core import Dataset, InputError, Project, Recipe, dump_project, load_project, train
from core.project import file, links
from core.project.links import from_link, from_parameters, pack_points, to_link, unpack_points

FIXTURES = Path(__file__).parents[2] / "fixtures"
WINE = Project(Recipe("wine").make("all"), recipe=Recipe("wine"))
AWKWARD = [[0.1 + 0.2, -1e100, 5e-324, 10], [100.0, 1e16, -2.05, 1e22]]
OWN = Dataset(AWKWARD, [1, 0], ["a", "b"], ["x, y", "", '"', "字"], [4, 2])


def sample(name, columns):
    return Project(Recipe(name).make(columns), recipe=Recipe(name))


@pytest.mark.parametrize(
    "project",
    [
        WINE.with_options("view", plane=(12, 3)),
        sample("digits", "all").with_options("view", plane="components"),
        sample("wine", ["hue", "ash", "alcohol"]),
        sample("wine", ["hue", "ash"]),
        Project(OWN, recipe=None),
        Project(OWN.subset([0]), recipe=None),
        Project(OWN.subset(np.zeros(2, bool)), recipe=None),
    ],
)
def test_any_columns_round_trip_in_the_newest_version(project):
    assert from_link(to_link(project)) == project
    raw = dump_project(project)
    assert load_project(raw) == project
    assert json.loads(raw)["version"] == 3


def test_a_link_names_a_samples_columns_and_its_plane():
    assert from_link("/?data=wine&columns=all") == WINE
    chosen = sample("wine", ["hue", "ash", "alcohol"]).with_options("view", plane=(2, 0))
    assert from_link('/?data=wine&columns=["hue","ash","alcohol"]&view.plane=[2,0]') == chosen


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("columns", each) for each in ("some", "3", "[]", '["hue","x"]', "[[1],{}]")),
        *(("view.plane", each) for each in ("flat", "[1]", "[-1,0]", "[1,", "[" * 3000)),
    ],
    ids=lambda value: value[:20],
)
def test_bad_columns_or_a_bad_plane_give_a_notice_and_the_default(key, value):
    project, (notice,) = from_parameters({"data": "wine", key: value})
    assert project == sample("wine", None)
    assert f"“{key}”" in notice


def test_the_version_2_file_opens_whole_and_gives_the_same_run():
    raw = (FIXTURES / "project-v2.json").read_bytes()
    project = load_project(raw)
    again = json.loads(dump_project(project))
    for section, values in json.loads(raw).items():
        kept = {k: again[section][k] for k in values} if type(values) is dict else again[section]
        assert kept == values or section == "version"
    expected = json.loads((FIXTURES / "project-v2-weights.json").read_text())
    run = train(project.data, project.settings)
    np.testing.assert_allclose(run.weights[-1], expected, rtol=1e-9, atol=1e-12)


def with_data(**changes):
    content = json.loads(dump_project(Project(OWN, recipe=None)))
    return json.dumps(content | {"data": content["data"] | changes})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        *(
            ({"columns": ["1 2", bad, "1 2", "1 2"]}, "damaged. Column 2 .* a text of 2 numbers")
            for bad in ("1", "", "1 2 3", "1 2 3 4", "1,2", "1 x", None, 7)
        ),
        ({"columns": ["1 inf"] * 4}, "infinite"),
        ({"columns": [[1, 2]] * 4}, "no plain list named “columns”"),
        ({"columns": ["1 2"] * 3}, "Give 3 axis names"),
        ({"columns": ["1 2"]}, "damaged"),
        ({"columns": []}, "damaged"),
        ({"columns": [""] * 1001}, "^There are 1,001 columns"),
        ({"columns": [""] * 1000, "labels": [0] * 8001}, "^8,001 rows of 1,000 columns"),
    ],
)
def test_bad_columns_in_a_file_are_named(changes, cause):
    with pytest.raises(InputError, match=cause):
        load_project(with_data(**changes))


def test_a_project_too_large_to_open_again_is_not_saved(monkeypatch):
    monkeypatch.setattr(file, "MAX_FILE_BYTES", len(dump_project(WINE)) - 1)
    with pytest.raises(InputError, match="Use fewer columns, or a sample"):
        dump_project(WINE)


def test_points_that_inflate_past_the_limit_are_too_large_and_not_damaged(monkeypatch):
    text = pack_points(WINE.data)
    size = len(zlib.decompress(base64.urlsafe_b64decode(text + "==")))
    monkeypatch.setattr(links, "MAX_FILE_BYTES", size + 1)
    assert unpack_points(text) == WINE.data
    monkeypatch.setattr(links, "MAX_FILE_BYTES", size - 1)
    assert "cannot be used" in from_parameters({"points": text})[1][0]
