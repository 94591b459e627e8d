"""A table's subjects and copies, a pair chosen without held-out rows, and a column that decides."""

import numpy as np
import pandas as pd
import pytest

from core import InputError, Settings, read_table, train
from core.columns.validation import validation_warning
from core.data.splits import held_out_rows

WHO = np.repeat(np.arange(30), 6)


def noise(rows, columns, seed=0, decimals=2):
    values = np.random.RandomState(seed).normal(size=(rows, columns)).round(decimals)
    return pd.DataFrame(values).add_prefix("m")


def table_of(frame, **more):
    return read_table(frame.assign(**more).to_csv(index=False))


def visits(name, values):
    """Six similar rows for each subject, whose class has nothing to do with them."""
    frame = (noise(30, 20).iloc[WHO].reset_index(drop=True) + noise(180, 20, 1) / 10).round(2)
    return table_of(frame, **{name: values}, outcome=np.where(WHO % 2, "a", "b"))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("subject_id", [f"S{each:02}" for each in WHO]),
        ("subject", WHO),
        ("Patient No.", WHO + 1000),
        ("participantID", WHO),
        ("speaker", [f"voice {chr(97 + each // 6)}{chr(97 + each % 6)}" for each in WHO]),
        ("id", WHO),
        ("lesion_id", [f"L{each}" for each in WHO]),
        ("critter", [f"S{each:02}" for each in WHO]),
        ("critter", WHO + 100),
    ],
)
def test_a_column_of_subjects_is_found_and_is_no_feature(name, values):
    selection = visits(name, values).select(features="all", label="outcome")
    assert selection.group == selection.dataset.group_name == name
    assert selection.dataset.groups.tolist() == WHO.tolist()
    assert name not in selection.features


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("subject", np.resize(["maths", "art", "law", "music", "physics", "history"], 180)),
        ("patient", np.resize(["yes", "no"], 180)),
        ("patient_id", np.arange(180)),
        ("child", WHO % 7),
        ("region_id", np.arange(180) % 9),
        ("class_id", WHO % 2),
        ("Sample Number", np.arange(180) % 90),
        ("town", [f"T{each}" for each in np.arange(180) % 30]),
        ("soil", [f"kind {each % 12}" for each in WHO]),
        ("age", 20 + WHO // 2 + 15 * (WHO % 2)),
        ("price", WHO**2),
    ],
)
def test_other_columns_that_repeat_make_no_groups(name, values):
    assert visits(name, values).to_dataset(features="all", label="outcome").together is None


def test_words_that_are_all_there_is_to_learn_from_make_no_groups():
    table = table_of(pd.DataFrame({"id": range(180)}), word=[f"w{at}" for at in WHO], kind=WHO % 2)
    selection = table.select(features="all", label="kind")
    assert (selection.group, selection.features) == ("", ("word",))


def test_the_user_names_the_column_or_none():
    table = visits("town", [f"T{each}" if each else "" for each in WHO])
    named = table.select(features="all", label="outcome", group="town")
    assert named.dataset.groups.tolist() == [*range(6), *(WHO[6:] + 5)]
    assert "Left out “town”: it says which rows belong together." in named.notes
    assert visits("subject", WHO).to_dataset(label="outcome", group=False).groups is None
    for group, words in (
        ("outcome", "The label cannot also"),
        ("city", "no column"),
        (True, "Give"),
    ):
        with pytest.raises(InputError, match=words):
            table.select(label="outcome", group=group)


def test_the_overview_tests_on_subjects_that_it_has_not_seen():
    table = visits("subject_id", WHO)
    assert table.measurements("outcome").accuracy() < 0.7
    assert table.measurements("outcome", group=False).accuracy() > 0.9


@pytest.mark.parametrize(
    "columns", [{"x": "m0", "y": "m1"}, {"features": ["m0"]}, {"components": True}]
)
def test_copies_of_whole_rows_stay_together_in_any_columns_and_under_new_ids(columns):
    frame = noise(30, 20, decimals=0).iloc[WHO]
    data = table_of(frame, row_id=range(180), kind=WHO % 2).to_dataset(label="kind", **columns)
    held_out = held_out_rows(data, 0.2, 0)
    assert held_out.sum() == 36
    assert set(WHO[held_out]).isdisjoint(WHO[~held_out])


def test_fishers_axes_are_fitted_without_the_held_out_subjects():
    table = visits("subject", WHO)
    data = table.to_dataset(label="outcome", fisher=True, validation_fraction=0.2, seed=4)
    assert validation_warning(data, 0.2, 4) == ""
    assert validation_warning(data, 0.2, 4, "rows")


@pytest.mark.parametrize("gaps", [0, 0.03])
def test_the_best_of_500_columns_of_noise_scores_as_chance_does(gaps):
    scores = []
    for seed in range(8):
        frame = noise(60, 500, seed)
        frame = frame.mask(np.random.RandomState(seed).random_sample(frame.shape) < gaps)
        selection = table_of(frame, kind=["p", "q"] * 30).select(label="kind")
        run = train(selection.dataset, Settings(validation_fraction=0.2, steps=100))
        assert selection.leaks == ()
        scores.append(run.validation_accuracy[-1])
    assert 0.36 < np.mean(scores) < 0.62  # Chosen on all rows, it is about 0.75.


@pytest.mark.parametrize(("fraction", "seed"), [(0.2, 0), (0.5, 7)])
def test_the_held_out_rows_have_no_say_in_the_pair(fraction, seed):
    frame, kind = noise(60, 12), np.array([0, 1] * 30)
    options = {"label": "kind", "validation_fraction": fraction, "seed": seed}
    first = table_of(frame, kind=kind).to_dataset(**options)
    held_out = held_out_rows(first, fraction, seed)
    for name in set(frame) - set(first.axis_names):
        frame.loc[held_out, name] += 6 * kind[held_out] - 3
    assert table_of(frame, kind=kind).to_dataset(**options).axis_names == first.axis_names


AMOUNT = np.random.RandomState(3).gamma(2, 3, 200).round(2)


@pytest.mark.parametrize(
    ("amount", "kind"),
    [
        (AMOUNT, AMOUNT > 8),
        (-AMOUNT, np.array(["mid", "low", "high"])[np.digitize(AMOUNT, [3, 8])]),
        (AMOUNT, (AMOUNT > 6) ^ (np.arange(200) == 17)),
        (np.resize([*"uvwxyz"], 200), np.resize([0, 1, 1, 0, 1, 0], 200)),
    ],
    ids=["a threshold", "two thresholds", "one slip", "categories"],
)
def test_a_column_that_decides_the_label_is_named_and_kept(amount, kind):
    table = table_of(noise(200, 3), amount=amount, kind=kind)
    whole, without = table.select(features="all", label="kind"), table.select("m0", "m1", "kind")
    assert "amount" in whole.features
    for selection in (whole, without):
        assert selection.decided.startswith("“amount” alone decides “kind”.")
        assert selection.decided in selection.notes


def test_a_column_that_only_helps_or_is_lucky_decides_nothing():
    helps = table_of(noise(200, 3), amount=AMOUNT, kind=AMOUNT + noise(200, 1, 5)["m0"] > 6)
    rare = table_of(noise(40, 300), kind=np.arange(40) == 0)
    for table in (helps, rare):
        assert table.select(features="all", label="kind").decided == ""


@pytest.mark.parametrize("name", ["household", "family", "child"])
def test_a_few_numbered_kinds_of_household_are_a_feature(name):
    rows = [f"{row / 7},type {row % 7},{'ab'[row % 2]}" for row in range(140)]
    table = read_table("\n".join([f"size,{name},kind", *rows]).encode())
    data = table.to_dataset(features="all", label="kind")
    assert data.groups is None and data.axis_names == ("size", name)
