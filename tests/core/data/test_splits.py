"""Rows that belong together stay on one side of every split, and other data is split by row."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedGroupKFold

from core import Dataset, InputError, Project, Recipe, Settings, dump_project, load_project, train
from core.data import editing
from core.data.catalog import DATASETS
from core.data.folds import NEVER_TESTED, stratified_folds
from core.data.sampling import validation_mask
from core.data.splits import folds_of, held_out_rows, seen_rows
from core.project.links import from_link, to_link


def repeated(rows=40, columns=30, times=4, decimals=2):
    """Noise with each row several times, shuffled; and which row each is a copy of."""
    random = np.random.RandomState(0)
    original = random.permutation(np.repeat(np.arange(rows), times))
    points = random.normal(size=(rows, columns)).round(decimals)
    return Dataset(points[original], original % 2, "ab"), original


def subjects(seed=0, count=30):
    """Of unequal sizes, each with rows of any of three classes."""
    random = np.random.RandomState(seed)
    groups = np.repeat(np.arange(count), random.randint(1, 12, count))
    labels = random.choice(3, len(groups), p=[0.6, 0.3, 0.1])
    points = random.normal(size=(len(groups), 2))
    return Dataset(points, labels, "abc", groups=groups, group_name="patient")


def are_whole(groups, sides):
    return pd.Series(sides).groupby(groups).nunique().max() == 1


@pytest.mark.parametrize(("columns", "decimals"), [(30, 2), (2, 2), (4, 1), (25, 0)])
def test_copies_stay_on_one_side(columns, decimals):
    data, original = repeated(columns=columns, decimals=decimals)
    held_out = train(data, Settings(validation_fraction=0.2, steps=0)).problem.held_out
    assert are_whole(original, held_out)
    assert held_out.mean() == pytest.approx(0.2, abs=0.03)
    assert are_whole(original, folds_of(data, 5, seed=1))
    assert not are_whole(original, held_out_rows(data, 0.2, 0, "rows"))


def test_repeated_noise_validates_at_chance():
    data, _ = repeated()

    def mean_score(split):
        settings = Settings(validation_fraction=0.2, steps=100, split=split)
        runs = [train(data, settings.replace(seed=seed)) for seed in range(12)]
        return np.mean([run.validation_accuracy[-1] for run in runs])

    assert mean_score("together") < 0.65
    assert mean_score("rows") > 0.85


def test_one_copy_among_precise_measurements_counts_and_so_do_gaps():
    points = np.random.RandomState(0).normal(size=(50, 5))
    points[0, 2] = np.nan
    points[48] = points[0]
    copies = Dataset(points, np.arange(50) % 2, "ab").copies
    assert (copies[48], copies.max()) == (copies[0], 48)


def test_copies_stay_together_in_a_column_that_hides_them():
    data, original = repeated(decimals=0)
    one = data.with_columns([3])
    assert one.copies is None
    assert are_whole(original, held_out_rows(one, 0.2, 0))
    assert one.together.max() == 39


def natural_repeats():
    random = np.random.RandomState(0)
    answers = random.randint(0, 3, (300, 1)) + random.randint(0, 2, (300, 4))
    labels = random.randint(0, 2, 300)
    yield Dataset(answers, labels, "ab")
    yield Dataset(answers, labels, "ab", categories=[list("pqrs")] * 4)
    age = random.randint(18, 80, 300)
    yield Dataset(np.column_stack([age, 2020 - age]), labels, "ab")
    yield from (Recipe("iris").make(columns) for columns in (None, "all"))
    yield Recipe("spirals", size=3000, noise=0).make()
    yield from (Recipe(name).make() for name in DATASETS)


@pytest.mark.parametrize("data", list(natural_repeats()))
def test_data_that_repeats_by_nature_is_split_by_row(data):
    assert data.together is None
    assert np.array_equal(held_out_rows(data, 0.2, 3), validation_mask(data.labels, 0.2, 3))
    assert np.array_equal(folds_of(data, 5, 3), stratified_folds(data.labels, 5, 3))


@pytest.mark.parametrize("seed", range(10))
def test_whole_subjects_are_held_out_and_every_class_is_learnt(seed):
    data = subjects(seed)
    fifth, most = (held_out_rows(data, fraction, seed) for fraction in (0.2, 0.9))
    assert are_whole(data.groups, fifth)
    assert fifth.mean() == pytest.approx(0.2, abs=0.07)
    assert most[fifth].all()
    assert set(data.labels[~most]) == {0, 1, 2}


def test_folds_of_subjects_are_about_as_even_as_scikit_learns():
    data = subjects(count=60)
    fold = folds_of(data, 5, seed=0)
    theirs = StratifiedGroupKFold(5).split(data.points, data.labels, data.groups)
    assert are_whole(data.groups, fold)
    assert np.ptp(np.bincount(fold)) <= np.ptp([len(rows) for _, rows in theirs]) + 5
    assert all(set(data.labels[fold == each]) == {0, 1, 2} for each in range(5))


def test_the_only_group_of_a_class_is_never_tested():
    groups = np.repeat(range(7), 3)
    data = Dataset(np.arange(21.0)[:, None], groups == 6, "ab", groups=groups)
    assert (folds_of(data, 5, 0) == NEVER_TESTED).tolist() == (groups == 6).tolist()
    assert not held_out_rows(data, 0.9, 0)[groups == 6].any()


def test_a_copy_under_another_subject_joins_the_two():
    points = np.random.RandomState(0).normal(size=(12, 4))
    points[11] = points[0]
    data = Dataset(points, [0] * 12, "ab", groups=np.repeat(range(4), 3))
    assert data.together.tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0]


@pytest.mark.parametrize(("rows", "held_out"), [(7, 0), (9, 0), (10, 2)])
def test_under_ten_rows_none_is_held_out(rows, held_out):
    data = Dataset(np.arange(rows)[:, None], np.arange(rows) % 2, "ab")
    run = train(data, Settings(validation_fraction=0.2, steps=1))
    assert len(run.problem.validation_rows) == held_out
    assert (run.validation_accuracy is None) == (not held_out)


def test_new_rows_that_are_training_rows_are_known_unless_all_rows_repeat():
    data, original = repeated()
    assert seen_rows(data, original < 30, data.points).tolist() == (original < 30).tolist()
    few = next(natural_repeats())
    assert not seen_rows(few, np.arange(200), few.points[200:]).any()


SIX = Dataset([[x, x * x] for x in range(6)], [0, 0, 1, 1, 2, 2], "abc")
SIX = SIX.with_groups([5, 5, 2, 2, 2, 9], "site")


def typed(rows):
    return editing.from_rows(SIX, rows, ["a"] * len(rows))


@pytest.mark.parametrize(
    ("edited", "groups"),
    [
        (SIX.subset(np.array([4, 0, 2])), [0, 1, 0]),
        (SIX.with_columns([1]), [0, 0, 1, 1, 1, 2]),
        (editing.add_points(SIX, [[9, 9], [8, 8]], 0), [0, 0, 1, 1, 1, 2, 3, 4]),
        (editing.move_point(SIX, [0, 0], [7, 7]), [0, 0, 1, 1, 1, 2]),
        (editing.erase(SIX, [[0, 0]], (0.1, 0.1)), [0, 1, 1, 1, 2]),
        (editing.merge_class(SIX, 0, 2), [0, 0, 1, 1, 1, 2]),
        (editing.delete_class(SIX, 0), [0, 0, 0, 1]),
        (editing.rename_class(editing.add_class(SIX), 0, "z"), [0, 0, 1, 1, 1, 2]),
        (typed(SIX.points + 1), [0, 0, 1, 1, 1, 2]),
        (typed(SIX.points[1:]), [0, 1, 1, 1, 2]),
        (typed([*SIX.points, [9, 9]]), [0, 0, 1, 1, 1, 2, 3]),
    ],
)
def test_groups_survive_edits(edited, groups):
    assert (edited.groups.tolist(), edited.group_name) == (groups, "site")


@pytest.mark.parametrize("data", [subjects(), repeated()[0], SIX, SIX.with_groups(None)])
@pytest.mark.parametrize("split", ["together", "rows"])
def test_groups_and_the_split_survive_links_and_files(data, split):
    project = Project(data, recipe=None).with_options("settings", split=split)
    assert from_link(to_link(project)) == project == load_project(dump_project(project))


def test_groups_tell_datasets_apart():
    assert len({SIX, SIX.with_groups(None), SIX.with_groups([0, 0, 0, 1, 1, 1], "site")}) == 3
    assert SIX.with_groups(range(6), "site") == SIX.with_groups(None)


@pytest.mark.parametrize("groups", [b'"0 0 1"', b'"0 0 1 1 1 x"', b"[0, 0, 1, 1, 1, 2]"])
def test_damaged_groups_are_refused(groups):
    raw = dump_project(Project(SIX, recipe=None)).replace(b'"0 0 1 1 1 2"', groups)
    with pytest.raises(InputError, match="“groups” should be a text"):
        load_project(raw)


def test_a_frame_names_its_group_in_any_kind_of_value():
    frame = pd.DataFrame(
        {
            "who": ["ann", "bo", "ann", None, None, "bo"],
            "day": pd.to_datetime(["2020-01-01"] * 3 + ["2020-01-02"] * 3),
            "u": [0.5, 1.5, 2.5, 3.5, 4.5, 5.5],
            "kind": [*"ppqqpq"],
        }
    )

    def read(group):
        return Dataset.from_frame(frame, features=["u"], label="kind", group=group)

    assert (read("who").groups.tolist(), read("who").group_name) == ([0, 1, 0, 2, 3, 1], "who")
    assert read("day").groups.tolist() == [0, 0, 0, 1, 1, 1]
    for group, words in (("kind", "The label cannot also"), ("whom", "There is no column 'whom'")):
        with pytest.raises(InputError, match=words):
            read(group)
