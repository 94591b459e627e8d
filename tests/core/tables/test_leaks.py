"""Indicator columns, and columns that give the label away."""

import numpy as np
import pandas as pd
import pytest

from core import Dataset, InputError, read_table

N = 60
RANDOM = np.random.RandomState(0)
MEASURED = pd.DataFrame(RANDOM.normal(size=(N, 3)).round(3), columns=list("uvw"))
TWO, THREE = (np.array(["ash", "elm", "oak"])[np.arange(N) % count] for count in (2, 3))


def table_of(*parts, **columns):
    return read_table(pd.concat([MEASURED, *parts], axis=1).assign(**columns).to_csv(index=False))


def dummies(labels, prefix="tree", **options):
    return pd.get_dummies(pd.Series(labels), prefix=prefix, dtype=int, **options)


def names_of(data):
    return [data.class_names[label] for label in data.labels]


@pytest.mark.parametrize("prefix", ["tree", None])
@pytest.mark.parametrize("labels", [TWO, THREE], ids=["two", "three"])
@pytest.mark.parametrize(
    "words", [(0, 1), (False, True), ("FALSCH", "WAHR"), ("FAUX", "VRAI"), (-1, 1)], ids=str
)
def test_indicators_with_missing_labels_and_a_row_with_two_set(words, labels, prefix):
    flags = dummies(labels, prefix)
    flags.iloc[[4, 9, 30]] = 0
    flags.iloc[12, :2] = 1
    table = table_of(flags.map(words.__getitem__))
    selection = table.select()
    assert names_of(selection.dataset) == np.delete(labels, [4, 9, 12, 30]).tolist()
    assert selection.dropped["line"].tolist() == [6, 11, 14, 32]
    assert table.measurements().column_names == ("u", "v", "w")
    assert "is set in 3 rows" in selection.notes[0] and "are set in 1 row" in selection.notes[1]
    assert selection.leaks == selection.label_candidates == ()


@pytest.mark.parametrize("prefix", ["tree", None])
def test_drop_first_says_that_a_class_may_be_missing(prefix):
    table = table_of(dummies(THREE, prefix, drop_first=True))
    selection = table.select()
    assert "A class may be missing" in selection.notes[0] and selection.ambiguous_na
    assert names_of(selection.dataset) == ["(none set)", "elm", "oak"] * 20
    assert names_of(table.to_dataset(na_is_class=False)) == ["elm", "oak"] * 20


def test_one_indicator_as_the_label_is_not_predicted_from_the_others():
    table = table_of(dummies(THREE))
    assert table.measurements("tree_ash").column_names == ("u", "v", "w")
    assert "indicators" in table.select("u", "tree_elm", "tree_ash").leaks[0]


def test_each_set_of_indicators_keeps_to_its_own_name():
    sites = dummies(np.repeat(["hill", "moor", "vale"], 20), "site", drop_first=True)
    rare = np.where(np.arange(N) < 3, "yew", TWO)
    table = table_of(sites, dummies(rare))
    assert table.columns[-2:] == ("site", "tree")
    assert names_of(table.to_dataset(label="tree")) == rare.tolist()


@pytest.mark.parametrize("kind", [bool, int])
def test_a_flag_with_the_name_of_a_label_stays_the_label_beside_one_that_it_never_meets(kind):
    flags = dummies(THREE).astype(kind)
    table = table_of(male=flags["tree_ash"], survived=flags["tree_elm"])
    assert table.suggest().label == "survived"


def test_independent_flags_are_not_indicators():
    flags = (np.random.RandomState(1).random_sample((N, 3)) < 0.3).astype(int)
    table = table_of(pd.DataFrame(flags, columns=["has_moss", "has_ivy", "has_rot"]))
    assert (table.suggest().label, table.notes) == ("has_rot", ())


CODES = np.arange(N) % 3
LEAKS = {
    "code": (CODES, "another form"),
    "code with a slip": (np.where(np.arange(N) == 7, 0, CODES), "another form"),
    "code with gaps": (np.where(np.arange(N) < 9, np.nan, CODES), "another form"),
    "finer code": (np.arange(N) % 6, "another form"),
    "one class's flag": ((CODES == 1) * 2 - 1, "another form"),
    "count from 101": (np.arange(N) + 101, "row number"),
    "shuffled and thinned": (RANDOM.permutation(N + 9)[:N], "row number"),
}


@pytest.mark.parametrize("kind", LEAKS)
def test_a_leak_is_never_suggested_and_choosing_it_brings_a_notice(kind):
    values, reason = LEAKS[kind]
    table = table_of(z=values, label=THREE)
    assert reason in table.passed_over()["z"]
    assert table.measurements().column_names == ("u", "v", "w")
    for options in ({}, {"x": "u"}, {"components": True}, {"fisher": True}):
        selection = table.select(**options)
        assert "z" not in selection.features and not selection.leaks
    chosen = table.select(x="z")
    (notice,) = chosen.leaks
    assert "“z”" in notice and reason in notice and notice in chosen.notes
    with pytest.warns(UserWarning, match=reason):
        table.to_dataset(x="z")


@pytest.mark.parametrize("kind", ["code with a slip", "count from 101"])
def test_a_leak_in_a_frame_gives_a_warning(kind):
    values, reason = LEAKS[kind]
    with pytest.warns(UserWarning, match=f"“z” .*{reason}"):
        Dataset.from_frame(MEASURED.assign(z=values, label=THREE), "u", "z", "label")


@pytest.mark.parametrize(
    "values",
    [
        CODES * 10 + MEASURED["u"],
        np.where(np.arange(N) < 9, 0, CODES),
        (np.arange(N) == 5).astype(int),
        RANDOM.permutation(10 * N)[:N],
    ],
    ids=["well separated", "often wrong", "rare flag", "all different"],
)
def test_a_measurement_is_no_leak_however_good_it_is(values):
    table = table_of(z=values, label=THREE)
    assert table.passed_over() == {} and table.select(x="z").leaks == ()


@pytest.mark.parametrize("name", ["row.names", "Row names", "Unnamed: 0.1"])
def test_row_numbers_are_known_by_their_heading(name):
    table = read_table(f"{name},u,v,tree\n2,1.5,4,ash\n5,3,2,ash\n11,2,3,oak\n14,1,1,oak")
    assert table.suggest() == ("u", "v", "tree")


def test_a_leak_is_a_feature_only_where_the_table_has_no_other_and_then_with_a_notice():
    frame = pd.DataFrame({"id": range(N), "u": MEASURED["u"], "code": CODES, "label": THREE})
    assert read_table(frame.to_csv(index=False)).select().features == ("u",)
    selection = read_table(frame[["code", "label"]].to_csv(index=False)).select()
    assert selection.features == ("code",) and len(selection.leaks) == 1
    with pytest.raises(InputError, match="No column is left to predict “tree” from"):
        read_table(dummies(TWO).to_csv(index=False)).select(label="tree")


def test_gaps_that_restate_the_label_are_a_leak_but_gaps_in_most_of_a_class_are_not():
    table = table_of(
        pay=MEASURED["u"].where(TWO == "ash"),
        iron=MEASURED["v"].where((TWO == "ash") | (np.arange(N) < 12)),
        label=TWO,
    )
    assert table.passed_over() == {"pay": "The column “pay” has gaps that give the label away."}
    chosen = table.select(features=["u", "v", "pay"])
    assert len(chosen.dataset) == N and "“pay” has gaps that give" in chosen.leaks[0]


def test_categories_are_a_leak_only_if_they_say_no_more_than_the_label():
    grew = np.where(THREE == "ash", "wilted", "grew")
    table = table_of(dummies(THREE, "site"), soil=THREE, alive=grew == "grew", label=grew)
    assert table.passed_over() == {"alive": "The column “alive” is the label in another form."}


SORTED = MEASURED.assign(tree=np.sort(THREE))


@pytest.mark.parametrize(
    "text",
    [
        pd.concat([SORTED, SORTED[5:6]]).to_csv(),
        SORTED.sample(N, replace=True, random_state=0).to_csv(),
        pd.concat([SORTED, SORTED]).to_csv(),
        pd.concat([SORTED, SORTED[5:6]]).to_csv(index_label="n"),
        SORTED.set_axis(7 * np.arange(N)).to_csv(index_label="patientid"),
        SORTED.set_axis(7 * np.arange(N)).to_csv(index_label="Sample code number"),
    ],
    ids=["a repeat", "resampled", "joined", "headed", "patientid", "code number"],
)
def test_row_numbers_are_known_though_some_repeat_or_are_missing(text):
    table = read_table(text)
    assert table.feature_columns() == ["u", "v", "w"]
    assert "an id or a row number" in table.select(x=0).leaks[0]
