"""Labels, gaps, suggestions and principal components."""

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import StandardScaler

from core.errors import InputError
from core.learning.problem import Problem
from core.learning.settings import Settings
from core.tables import read_table, write_csv


def labelled(*labels):
    return read_table("x,y,c\n" + "".join(f"{at}.5,2,{name}\n" for at, name in enumerate(labels)))


def table_of(**columns):
    return read_table(write_csv(list(columns), zip(*columns.values(), strict=True)))


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["1", "-1"], ("-1", "1")),
        (["+1", "-1"], ("-1", "+1")),
        (["100", "99"], ("99", "100")),
        (["1.000000", "0.000000e+00", "1"], ("0", "1")),
        (["007", "010"], ("007", "010")),
        (["0.5", "1.5", "0.5", "1.5"], ("0.5", "1.5")),
        (["b", "C", "a", "10"], ("10", "a", "b", "C")),
        (["+", "-"], ("+", "-")),
        (["high.", "high.", "high", "low", "etc."], ("etc.", "high", "low")),
        (["é", "e\u0301", "é", "f"], ("é", "f")),
    ],
)
def test_class_names(labels, names):
    assert labelled(*labels).to_dataset().class_names == names


def test_labels_that_differ_in_case_or_blanks():
    table = labelled("cat", "Cat", "Cat", " Cat ", "dog")
    merged, apart = table.select(), table.select(merge_labels=False)
    assert merged.dataset.class_names == ("Cat", "dog")
    assert merged.dataset.labels.tolist() == [0, 0, 0, 0, 1]
    assert "one class" in merged.notes[0]
    assert apart.dataset.class_names == (" Cat ", "Cat", "cat", "dog")
    assert merged.mergeable and apart.mergeable
    assert not labelled("cat", "dog").select().mergeable


@pytest.mark.parametrize(
    ("labels", "is_class"),
    [
        (["EU", "EU", "AS", "NA"], True),
        (["Mild", "Mild", "Severe", "None"], True),
        (["cat", "dog", "NA"] * 3, True),
        (["cat", "dog"] * 5 + ["NA"], False),
        (["cat", "dog", "?"] * 3, False),
    ],
)
def test_a_label_that_may_be_a_gap(labels, is_class):
    table = labelled(*labels)
    selection = table.select()
    assert (selection.ambiguous_na, selection.na_is_class) == (True, is_class)
    assert f"was read as a {'class' if is_class else 'gap'}" in selection.notes[0]
    assert (labels[-1] in selection.dataset.class_names) == is_class
    assert (labels[-1] in table.to_dataset(na_is_class=not is_class).class_names) != is_class


def test_na_is_a_gap_in_a_file_that_uses_it_for_gaps():
    assert read_table("x,y,c\n1,2,EU\n3,4,NA\nNA,6,EU").to_dataset().class_names == ("EU",)


def test_none_is_a_class_beside_na():
    assert labelled("None", "Mild", "NA").to_dataset().class_names == ("Mild", "None")


def test_only_gaps_in_chosen_columns_drop_rows():
    table = read_table("x,y,z,c\n1,2,,a\n\nNA,4,1,b\n5,6,1,b\n?,,1,a\n7,8,1,\n")
    selection = table.select("x", "y", "c")
    assert selection.dataset.points.tolist() == [[1, 2], [5, 6]]
    assert selection.dropped.to_numpy().tolist() == [
        [4, "no value in “x”"],
        [6, "no value in “x” and “y”"],
        [7, "no value in “c”"],
    ]
    assert selection.notes == ("Dropped 3 rows with a gap in “x”, “y” or “c”: lines 4, 6 and 7.",)
    assert not selection.ambiguous_na


def test_a_lone_label_is_pointed_out():
    assert (
        "“dgo” has only one row, line 22" in labelled(*["cat", "dog"] * 10, "dgo").select().notes[0]
    )


def test_columns_by_name_position_or_suggestion():
    table = read_table("a,b,c\n1,2,u\n3,4,v")
    assert table.to_dataset(1, 0, 2).points.tolist() == [[2, 1], [4, 3]]
    assert table.to_dataset(x="b").axis_names == table.to_dataset(y="column 1").axis_names
    assert table.to_dataset(x="b").axis_names == ("b", "a")


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("inf", "“inf” is infinite"),
        ("1e999", "too large"),
        ("5..1", "“5..1” on line 4, among its numbers"),
        ("5,1", "Set the decimal mark to a comma"),
        ("5%", "have no unit"),
    ],
)
def test_a_bad_number_is_named_and_costs_only_its_own_cell(cell, cause):
    table = read_table(f"id;x;y;c\n1;1.5;2;a\n2;2.5;3;b\n3;{cell};4;a")
    assert table.numeric_columns == ("id", "x", "y")
    with pytest.warns(UserWarning, match=cause):
        assert table.to_dataset().points.tolist() == [[1.5, 2], [2.5, 3]]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"x": "empty"}, "is empty"),
        ({"x": "nope"}, "no column “nope”"),
        ({"x": 9}, "from 0 to 4"),
        ({"x": "x", "y": "x"}, "chosen twice"),
        ({"label": "z"}, "continuous"),
        ({"label": "empty"}, "No row has a value"),
    ],
)
def test_bad_choices(choice, cause):
    table = read_table("x,y,z,empty,c\n1,2,.1,,a\n3,5,.2,,b\n4,4,.3,,a")
    with pytest.raises(InputError, match=cause):
        table.select(**choice)


def test_the_limit_on_classes():
    assert labelled(*range(32)).to_dataset().n_classes == 32
    with pytest.raises(InputError, match="33 different values"):
        labelled(*range(33)).select()


KINDS = np.arange(90) % 3
NOISE = np.random.RandomState(0).normal(size=(4, 90))


def test_the_suggested_pair_separates_all_classes_and_skips_ids():
    table = table_of(
        SampleId=KINDS * 1000 + np.arange(90),
        n=range(1, 91),
        kind=["abc"[kind] for kind in KINDS],
        code=KINDS,
        far=NOISE[0] + 50 * (KINDS == 0),
        farther=NOISE[1] + 60 * (KINDS == 0),
        noise=NOISE[2],
        near=NOISE[3] + 4 * (KINDS == 1),
    )
    assert table.suggest() in [("far", "near", "kind"), ("farther", "near", "kind")]


@pytest.mark.parametrize("place", range(3))
def test_the_label_is_found_wherever_it_stands(place):
    columns = [("b", NOISE[0]), ("a", NOISE[1])]
    columns.insert(place, ("v", KINDS))
    assert table_of(**dict(columns)).suggest() == ("b", "a", "v")


def test_a_telling_name_wins_and_a_given_label_changes_the_axes():
    table = table_of(
        species=["abc"[kind] for kind in KINDS],
        u=NOISE[0] + 5 * (KINDS == 0),
        v=NOISE[1] + 5 * (KINDS == 1),
        w=NOISE[2] + 9 * (np.arange(90) % 2),
        sex=["f", "m"] * 45,
        year=[2007] * 45 + [2008] * 45,
    )
    assert table.suggest() == ("u", "v", "species")
    assert "w" in table.suggest("sex")


def test_components_agree_with_scikit_learn():
    values = NOISE.T @ np.random.RandomState(1).normal(size=(4, 4)) * [1, 10, 100, 1000]
    measures = dict(zip("abcd", values.T, strict=True))
    table = table_of(id=range(90), **measures, same=[7] * 90, label=KINDS)
    data = table.to_dataset(components=True)
    pca = PCA(2)
    expected = pca.fit_transform(StandardScaler().fit_transform(values))
    np.testing.assert_allclose(data.points, expected, atol=1e-9)
    assert data.axis_names[1] == f"PC2 ({pca.explained_variance_ratio_[1]:.0%} of variance)"
    loadings = table.select(components=True).loadings
    assert list(loadings.index) == list("abcd")
    np.testing.assert_allclose(loadings, pca.components_.T, atol=1e-9)


def test_a_date_is_not_the_label():
    dates = [f"2024-03-{at % 28 + 1:02}" for at in range(90)]
    fruit = [("fig", "date", "plum")[kind] for kind in KINDS]
    assert table_of(sold=dates, fruit=fruit, u=NOISE[0], v=NOISE[1]).suggest().label == "fruit"


def test_a_measurement_is_the_label_only_when_asked_for():
    table = table_of(u=NOISE[0], v=NOISE[1], age=(18 + np.arange(90) % 25).tolist())
    with pytest.raises(InputError, match="“age”, holds 25 different numbers"):
        table.suggest()
    assert table.to_dataset(label="age").n_classes == 25
    codes = table_of(u=NOISE[0], v=NOISE[1], w=(1 + np.arange(90) % 25).tolist())
    assert codes.suggest().label == "w"


def test_columns_named_x_and_y_go_on_those_axes():
    table = table_of(Y=NOISE[0], z=NOISE[1] + 9 * KINDS, X=NOISE[2], label=KINDS)
    assert table.suggest() == ("X", "Y", "label")


def test_each_column_passed_over_says_why():
    numbers = {"id": range(90), "same": [7] * 90, "code": KINDS * 2, "u": NOISE[0], "v": NOISE[1]}
    reasons = table_of(**numbers, note=["late"] * 90, label=KINDS).passed_over()
    expected = {"id": "an id", "same": "same value", "code": "another form", "note": "same value"}
    assert list(reasons) == list(expected)
    assert all(words in reasons[name] for name, words in expected.items())


def wines(order=slice(None)):
    values, labels = load_wine(return_X_y=True)
    return table_of(**{f"m{at}": own for at, own in enumerate(values[order].T)}, label=labels)


def test_fishers_axes_never_see_the_points_that_training_holds_out():
    split = {"validation_fraction": 0.3, "seed": 7}
    fitted = wines().select(fisher=True, **split)
    held_out = Problem(fitted.dataset, Settings(**split)).held_out
    assert 50 < held_out.sum() < 57

    # Shuffling the held-out measurements gives those points other points' labels.
    order = np.arange(len(held_out))
    order[held_out] = np.random.RandomState(0).permutation(order[held_out])
    shuffled = wines(order).select(fisher=True, **split)
    np.testing.assert_array_equal(shuffled.loadings, fitted.loadings)
    assert not np.allclose(wines(order).select(fisher=True).loadings, fitted.loadings, atol=0.1)

    values, labels = load_wine(return_X_y=True)
    lda = LinearDiscriminantAnalysis(solver="eigen").fit(values[~held_out], labels[~held_out])
    expected = lda.transform(values) - lda.transform(values[~held_out]).mean(axis=0)
    np.testing.assert_allclose(np.abs(fitted.dataset.points), np.abs(expected), atol=1e-3)


def test_the_cache_key_follows_the_content_and_the_reading():
    text = "u;v;c\n1,234;2;a\n3;4;b"
    tables = [read_table(text), read_table(text, decimal="."), read_table(text.replace("b", "d"))]
    assert len({table.cache_key for table in [*tables, tables[0].sampled(1)]}) == 4
    assert read_table(text).cache_key == tables[0].cache_key
