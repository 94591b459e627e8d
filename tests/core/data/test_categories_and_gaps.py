"""Datasets of categories, gaps or one column: making them, changing them and saving them."""

import csv
import io
import json
import runpy

import numpy as np
import pandas as pd
import pytest

from core import Dataset, InputError, Project, Recipe, Settings, dump_project, load_project, train
from core.data import editing
from core.project import exports
from core.project.links import from_link, to_link
from core.tables import dataset_to_csv

NAN = float("nan")
SOILS = ["=1+1", '"; import os', "clay"]
CELLS = [[1.5, 0], [NAN, 1], [3, NAN], [4, 2], [8, 2]]
DATA = Dataset(CELLS, [0, 0, 1, 1, 1], ["a", "b"], ["ph", "soil"], None, [None, SOILS], "crop")


def test_each_kind_of_column_in_a_frame():
    frame = pd.DataFrame(
        {
            "number": pd.array([1, None, 3], dtype="Int64"),
            "digits": ["1.5", " ", "2"],
            "text": ["b ", "a", None],
            "flag": [True, False, True],
            "maybe": [True, None, False],
            "declared": pd.Categorical([3, 1, 3], categories=[3, 2, 1]),
            "kind": list("xyy"),
        }
    )
    data = Dataset.from_frame(frame, features=list(frame)[:-1], label="kind")
    assert [data.cells(column) for column in range(6)] == [
        [1, None, 3],
        [1.5, None, 2],
        ["b", "a", None],
        ["True", "False", "True"],
        ["True", None, "False"],
        ["3", "1", "3"],
    ]
    assert data.categories[-1] == ("3", "2", "1")
    assert data.label_name == "kind"
    assert Dataset.from_frame(data.to_frame(), features=data.axis_names, label="label") == data
    run = train(data, Settings(steps=3))
    np.testing.assert_array_equal(run.scores(frame), run.scores(data.points))


def test_two_columns_drop_their_gaps_unless_told_to_fill_them():
    frame = DATA.to_frame()
    with pytest.warns(UserWarning, match="Dropped 2 rows with a gap in “ph” or “soil”"):
        assert len(Dataset.from_frame(frame, "ph", "soil", "label")) == 3
    assert Dataset.from_frame(frame, "ph", "soil", "label", gaps="fill") == DATA
    with pytest.raises(InputError, match="'fill' or 'drop'"):
        Dataset.from_frame(frame, "ph", "soil", "label", gaps="keep")


def test_a_stray_word_does_not_make_categories_of_a_column_of_numbers():
    frame = pd.DataFrame({"dose": [*np.arange(39) / 7, "n.d."], "kind": list("xy") * 20})
    with pytest.warns(UserWarning, match="but for 1 cell: “n.d.”"):
        data = Dataset.from_frame(frame, features=["dose"], label="kind", gaps="fill")
    assert data.cells(0)[-2:] == [38 / 7, None]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([None, 2.5] * 15, "gaps that give the label away"),
        (["no", "yes"] * 15, "the label in another form"),
        ([f"name {i}" for i in range(30)], "looks like an id"),
    ],
)
def test_gaps_and_categories_can_be_leaks(cells, words):
    frame = pd.DataFrame({"column": cells, "kind": list("xy") * 15})
    with pytest.warns(UserWarning, match=words):
        Dataset.from_frame(frame, features=["column"], label="kind", gaps="fill")


@pytest.mark.parametrize(
    ("cell", "categories", "words"),
    [
        (2, [["u", "v"]], "whole numbers from 0 to 1"),
        (0.5, [["u", "v"]], "whole numbers from 0 to 1"),
        (0, [["u", "u"]], "a name of its own"),
        (0, [[" "]], "not blank"),
        (0, ["uv"], "as a list"),
        (0, [7], "as a list"),
        (0, [None, None], "an entry for each column"),
        (0, [list(map(str, range(10_001)))], "limit for a column of categories is 10,000"),
    ],
)
def test_bad_categories_are_refused_in_words(cell, categories, words):
    with pytest.raises(InputError, match=words):
        Dataset([[cell]], [0], ["a"], categories=categories)


def test_the_fingerprint_has_the_categories_but_not_the_labels_name():
    def variant(cells=CELLS, soils=SOILS, name="crop"):
        return Dataset(cells, DATA.labels, "ab", DATA.axis_names, None, [None, soils], name)

    assert variant(soils=SOILS[::-1]) != DATA != variant(soils=None)
    assert variant(np.where(np.isnan(CELLS), -np.nan, CELLS)) == DATA == variant(name="plant")
    assert variant(name="plant").cache_key != DATA.cache_key


def test_changes_keep_the_categories_and_the_labels_name():
    for changed in (
        DATA.subset([0, 3]),
        DATA.with_columns([1]),
        editing.rename_class(DATA, 0, "c"),
        editing.merge_class(editing.add_class(DATA), 0, 2),
        editing.clear(DATA),
    ):
        assert (changed.categories[-1], changed.label_name) == (tuple(SOILS), "crop")


@pytest.mark.parametrize("columns", [[0, 1], [0, 0], [0], [1], [1, 0, 1]])
def test_files_links_and_the_script_give_the_same_data_and_run(columns, tmp_path):
    project = Project(DATA.with_columns(columns), Settings(steps=5), recipe=None)
    for again in (load_project(dump_project(project)), from_link(to_link(project))):
        assert again == project
        assert again.data.label_name == "crop"
    run, script = train(project.data, project.settings), tmp_path / "run.py"
    script.write_text(exports.python_script(run, None, 5), encoding="ascii")
    result = runpy.run_path(str(script))
    assert result["data"].cache_key == run.data.cache_key
    np.testing.assert_array_equal(result["run"].weights, run.weights)


@pytest.mark.parametrize(
    "damage", [{"categories": 7}, {"categories": [None, ["u"]]}, {"label_name": ["crop"]}]
)
def test_a_file_with_damaged_categories_is_refused(damage):
    content = json.loads(dump_project(Project(DATA, recipe=None)))
    with pytest.raises(InputError, match="damaged"):
        load_project(json.dumps(content | {"data": content["data"] | damage}))


def rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_csv_has_the_users_own_words_and_empty_gaps():
    assert rows(dataset_to_csv(DATA))[1:4] == [
        ["1.5", "'=1+1", "a"],
        ["", '"; import os', "a"],
        ["3.0", "", "b"],
    ]


def test_the_weights_file_is_enough_to_score_a_row_by_hand():
    run = train(DATA, Settings(steps=5))
    header, first, _ = rows(exports.weights_csv(run, 5))
    cell = dict(zip(header, first, strict=True))
    assert (cell["ph if missing"], cell["soil if missing"]) == ("3.5", "clay")
    terms = dict.fromkeys(run.term_names[1:], 0)
    terms |= {"ph": 3.5, "soil is clay": 1}
    score = float(cell["bias"]) + sum(
        float(cell[name]) * (value - float(cell[f"{name} mean"])) / float(cell[f"{name} spread"])
        for name, value in terms.items()
    )
    assert score == pytest.approx(run.scores([[None, None]])[0, 0])


def test_the_whole_penguins_keep_every_row_and_all_still_means_the_measurements():
    whole = from_link("/?data=penguins&columns=whole")
    assert to_link(whole) == "playground?data=penguins&columns=whole"
    assert whole.data.points.shape == (344, 6)
    assert whole.data.categories[4:] == (("Biscoe", "Dream", "Torgersen"), ("female", "male"))
    assert whole.data.cells(5).count(None) == 11
    assert Recipe("penguins").make().fingerprint == "27aefce6c1c530c3c1f0cf1f3cab1c77"
    released = from_link("/?data=penguins&columns=all").data
    assert released.fingerprint == "5d83b320b1a43edadba22c92d84a703f"
