"""A trained model classifies another table."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import (
    accuracy_score,
    confusion_matrix,
    precision_score,
    recall_score,
    roc_auc_score,
)

from benchmarks.harness import ROOT
from core import Dataset, InputError, Settings, read_table, train
from core.tables.new_rows import classify_rows, match_columns
from tests.core.tables.test_formats import xlsx

POINTS = [[0, 0], [1, 0], [0, 1], [4, 4], [3, 4], [4, 3]]


def data_of(axes=("width", "height"), classes=("fig", "date")):
    return Dataset(POINTS, [0, 0, 0, 1, 1, 1], classes, axes)


def classify(text, label=None, **names):
    return classify_rows(train(data_of(**names), Settings(steps=30)), read_table(text), -1, label)


def written(rows, separator=","):
    return list(csv.reader(io.StringIO(rows.to_csv().decode("utf-8-sig")), delimiter=separator))


def sample(name):
    return pd.read_csv(ROOT / f"sample_data/{name}.csv")


@pytest.mark.parametrize("strategy", ["joint", "all_pairs"])
def test_a_csv_trains_on_all_columns_and_labels_another_in_any_order(strategy):
    wine = sample("wine")
    data = read_table(wine[::2].to_csv(index=False)).to_dataset(features="all")
    run, new = train(data, Settings(strategy=strategy, steps=20)), wine[1::2].iloc[:, ::-1]
    rows = classify_rows(run, read_table(new.to_csv(index=False)), 2)
    points = wine[1::2].iloc[:, :-1].to_numpy()
    expected = [data.class_names[at] for at in run.predict(points, 2)]
    back = pd.read_csv(io.BytesIO(rows.to_csv()))
    pd.testing.assert_frame_equal(back.iloc[:, :14], new.reset_index(drop=True))
    assert back["predicted class"].tolist() == expected
    assert rows.accuracy == accuracy_score(new["cultivar"], expected) < 1
    assert rows.confusion.tolist() == confusion_matrix(new["cultivar"], expected).tolist()
    if strategy == "joint":
        np.testing.assert_allclose(back.iloc[:, 15:18], run.probabilities(points, 2), atol=1e-6)
    else:
        assert rows.probabilities is None
        assert list(back.columns[14:]) == ["predicted class", "note"]
    assert rows.nbytes > rows.points.nbytes


def test_gaps_slips_codes_and_far_rows_get_a_class_and_are_marked():
    rows = classify("height,width\n0,0\nNA,4\n4,6\n4,6.1\n-2.1,0\n1,one\n-999,4")
    assert rows.predicted.tolist() == [0, 1, 1, 1, 0, 0, 1]
    assert rows.complete.tolist() == [True, False, True, True, True, False, False]
    assert rows.far.tolist() == [False, False, False, True, True, False, False]
    assert rows.summary == "Classified 7 rows."
    assert (rows.labels, rows.accuracy, rows.confusion) == (None, None, None)
    lines = written(rows)
    assert (lines[2][:3], lines[2][-1]) == (["NA", "4", "date"], "filled a gap in “height”")
    assert lines[4][-1] == "far outside the training data in “width”"
    assert rows.notes[:2] == (
        "In “width”, “one” on line 7 is not a number.",
        "In “height”, “-999” on line 8 looks like a code for a gap.",
    )
    assert "lines 3, 7 and 8" in rows.notes[2]
    assert "lines 5 and 6" in rows.notes[-1]


def test_categories_are_matched_by_their_meaning_and_a_new_one_is_marked():
    known = "soil,rooms,grew\n" + "clay,1,no\npeat,2,yes\nsand,2,yes\npeat,1,yes\n" * 3
    run = train(read_table(known).to_dataset(kinds={"rooms": "category"}), Settings(steps=30))
    rows = classify_rows(run, read_table("rooms,grew,soil\n1.0,no.,Clay \n2,yes.,loam\n3,yes.,"))
    assert rows.points[0].tolist() == [0, 0]
    assert (rows.predicted.tolist(), rows.accuracy) == ([0, 1, 1], 1)
    assert [line[-1] for line in written(rows)[1:]] == [
        "",
        "unknown category in “soil”",
        "filled a gap in “soil”; unknown category in “rooms”",
    ]
    assert (rows.complete.tolist(), rows.unknown.tolist()) == ([1, 1, 0], [0, 1, 1])


def test_a_model_of_one_column_classifies_a_table_of_one():
    data = read_table("hours,passed\n0.5,no\n1.5,no\n4.5,yes\n5.5,yes").to_dataset()
    rows = classify_rows(
        train(data, Settings()), read_table("hours\n1\n5", model_columns=["hours"])
    )
    assert rows.predicted.tolist() == [0, 1]


def test_a_constant_column_borrows_the_widest_range():
    data = Dataset([[0, 0, 0], [16, 1, 0]], [0, 1], "ab", "pqr")
    rows = classify_rows(train(data, Settings(steps=1)), read_table("p,q,r\n1,1,8\n1,1,9"))
    assert rows.far.tolist() == [False, True]


def test_unknown_labels_are_mistakes_and_missing_ones_are_left_out():
    rows = classify("width,height,kind\n1,1,Fig \n5,4,date\n5,4,fig\n1,1,plum\n1,1,\nNA,0,fig")
    assert rows.labels.tolist() == [0, 1, 0, 2, -1, 0]
    assert (rows.accuracy, rows.confusion.tolist()) == (0.6, [[2, 1], [0, 1]])
    assert rows.summary == (
        "Classified 6 rows, and got 3 of 5 right (60.0%) by the labels in “kind”. The true "
        "accuracy is likely 23.1 to 88.2%, and always answering “fig” scores 60.0%."
    )
    assert "no class “plum”" in rows.notes[-2]
    assert "1 row with a gap in “kind”: line 6" in rows.notes[-1]


def test_labels_of_which_the_model_knows_none_give_no_accuracy_and_say_so():
    rows = classify("width,height,class\n0,0,0\n4,4,1")
    assert rows.accuracy is None
    assert "no class “0” or “1”, as in “class”" in rows.notes[-1]


@pytest.mark.parametrize(
    ("text", "label", "accuracy"),
    [
        ("width,smoker,height\n0,1,0\n4,0,4", None, None),
        ("width,height,smoker\n0,0,1\n4,4,0", "ill", None),
        ("width,ill,height,smoker\n0,0,0,1\n4,1,4,0", "ill", 1),
        ("width,target,height,smoker\n0,0.0,0,1\n4,+1,4,0", None, 1),
        ("width,height,predicted class\n0,0,0\n4,4,1", None, None),
        ("width,height,ill\n0,0,\n4,4,", "ill", None),
        ("width,height,ill\n0,0,0.2\n4,4,0.7\n4,4,0.9", "ill", None),
        ("width,height,group\n0,0,0\n4,4,1", "ill", None),
    ],
)
def test_not_every_column_of_zeros_and_ones_is_the_label(text, label, accuracy):
    assert classify(text, label, classes="01").accuracy == accuracy


@pytest.mark.parametrize(
    ("axes", "text", "columns", "said"),
    [
        (("a", "b"), "b,c,a\n1,2,3", ["a", "b"], ""),
        (("a", "A"), "A,a\n1,2", ["a", "A"], ""),
        (("a b (cm)", "c_d"), "C.D,a_b\n1,2", ["a_b", "C.D"], "“a_b” as “a b (cm)”"),
        (("x", "y"), "Y,X\n1,2", ["X", "Y"], "“X” as “x”"),
        (("x", "y"), "id,w,h,name\n1,5,2,p", ["w", "h"], "in order"),
        (("x", "y"), "x1,x2,y\n1.5,2,fig\n3,4,date", ["x1", "x2"], "in order"),
        (("a", "b"), "1,2", ["column 1", "column 2"], "in order"),
        (("a", "b"), "fig,1,2\ndate,3,4", ["column 2", "column 3"], "in order"),
        (("column 3", "column 1"), "1,2,3", ["column 3", "column 1"], "same place"),
        (("column 3", "column 2"), "1,2", ["column 2", "column 1"], "in order"),
    ],
)
def test_columns_are_found_and_a_guess_is_said(axes, text, columns, said):
    match = match_columns(data_of(axes), read_table(text))
    assert [column.name for column in match.columns] == columns
    assert said in match.notes[0] if said else not match.notes


@pytest.mark.parametrize(
    ("axes", "text", "cause"),
    [
        (("a", "b"), "a,c\n1,2", "lacks the column “b”.*If “c” is the same"),
        (("a", "b"), "c,d\n1,2", "lacks the columns “a” and “b”"),
        (("a (cm)", "b"), "a (mm),b\n1,2", r"lacks the column “a \(cm\)”"),
        (("x", "y"), "y,z\n1,2", "lacks the column “x”"),
        (("x", "y"), "a,b,c\n1.5,2.5,3.5", "needs 2 columns of numbers, and the table has 3"),
        (("a", "b"), "1.5,2.5,3.5", "a first row that names them: “a” and “b”"),
        (("a", "b"), "a,b,c\n1,p,2\n3,q,4", "“p” on line 2 is not a number"),
    ],
)
def test_refusals(axes, text, cause):
    with pytest.raises(InputError, match=cause):
        match_columns(data_of(axes), read_table(text))


@pytest.mark.parametrize("features", ["all", [7, 1]])
@pytest.mark.parametrize("labelled", [True, False])
def test_tables_without_names_agree_when_a_leading_label_is_taken_out(features, labelled):
    wine = sample("wine")
    wine.insert(0, "code", wine.pop("cultivar").str[-1])
    selection = read_table(wine.to_csv(index=False, header=False)).select(features=features)
    run = train(selection.dataset, Settings(steps=5))
    new = read_table(wine.iloc[:, 1 - labelled :].to_csv(index=False, header=False))
    rows = classify_rows(run, new, label=selection.label)
    np.testing.assert_array_equal(rows.points, selection.dataset.points)
    assert rows.accuracy == (run.accuracy[-1] if labelled else None)


@pytest.mark.parametrize("blend", ["components", "fisher"])
def test_blended_axes_cannot_be_found_by_name(blend):
    table = read_table(sample("iris").to_csv(index=False))
    with pytest.raises(InputError, match="are blends of a table's columns"):
        match_columns(table.to_dataset(**{blend: True}), table)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr("core.tables.new_rows.MAX_CELLS", 4)
    with pytest.raises(InputError, match="3 rows, and with 2 columns the limit is 2"):
        classify("1,2\n3,4\n5,6")


def test_cells_come_back_as_written_and_text_stays_text():
    text = 'note;width;height;=who\n007;-1,50;+1e-1;=1+1\n"a;""b""\nc";1;-;\'@x\n;2;2;-2+3'
    rows = classify(text, classes=("=fig", "date"))
    heading, *lines = written(rows, ";")
    assert heading[3:] == [
        *("'=who", "predicted class", "probability of =fig", "probability of date", "note (2)")
    ]
    assert [line[:5] for line in lines[:2]] == [
        ["007", "-1,50", "+1e-1", "'=1+1", "'=fig"],
        ['a;"b"\nc', "1", "-", "'@x", "'=fig"],
    ]
    assert lines[2][3] == "'-2+3"
    assert float(lines[0][5].replace(",", ".")) == round(rows.probabilities[0, 0], 6)
    again = classify(rows.to_csv(), classes=("=fig", "date"))
    assert (again.predicted.tolist(), again.accuracy) == (rows.predicted.tolist(), None)


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
@pytest.mark.parametrize("count", [1, 10, 100])
def test_rows_without_their_labels_have_no_label(name, count):
    frame = sample(name).sample(count, random_state=0)
    assert not read_table(frame.iloc[:, :-1].to_csv(index=False)).has_label
    assert count < 100 or read_table(frame.to_csv(index=False)).has_label


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b,k\n1,2,p\n5,3,q\n2,7,q", True),
        ("1,2,-1\n5,3,1\n2,7,1", True),
        ("a,b,class\n1,2,p\n5,3,q", True),
        ("name,a,b\np,1,2\nq,5,3\nr,2,7", False),
        ("a,b,label\n1,2,\n5,3,?", False),
        ("a,y\n1,0.5\n2,1.5", False),
        ("a,b\n1,0\n5,1\n2,1\n3,0", True),
    ],
)
def test_whether_a_few_points_have_a_label(text, expected):
    assert read_table(text).has_label is expected


@pytest.mark.parametrize("above", ["", "My rows\n"])
@pytest.mark.parametrize("below", ["", "cm,kg\n", "-,g\n", "[Pa],(years)\n"])
def test_two_columns_have_titles_and_units_as_any_table_does(above, below):
    rows = classify(f"{above}height,width\n{below}1,2\nlost,lost too\n3,4\n5,6")
    assert rows.points[rows.complete].tolist() == [[2, 1], [4, 3], [6, 5]]


def test_a_first_line_that_holds_the_models_numbered_columns_names_them():
    data = Dataset([[0, 4], [1, 3], [4, 0], [3, 1]], [0, 0, 1, 1], ("fig", "date"), ("0", "1"))
    rows = classify_rows(train(data, Settings(steps=30)), read_table("1,0\n4,0\n0,4\n3,1"))
    assert (rows.points.tolist(), rows.predicted.tolist()) == ([[0, 4], [4, 0], [1, 3]], [0, 1, 0])
    assert rows.notes == ("Line 1 was read as column names, since it holds the model's.",)
    assert [row[:2] for row in written(rows)[:2]] == [["1", "0"], ["4", "0"]]


def test_a_row_of_empty_cells_keeps_its_place_unless_it_only_pads_the_file():
    rows = classify("width,height,note\n,,\n0,0,a\n,,\n\n4,4,b\n,,\n")
    assert (rows.lines.tolist(), rows.complete.tolist()) == ([2, 3, 4, 6], [0, 1, 0, 1])
    assert [row[2] for row in written(rows)[1:]] == ["", "a", "", "b"]


@pytest.mark.parametrize("axes", [("width", "height"), ("x", "y")])
@pytest.mark.parametrize("above", ["", "My rows,,\n", "My rows\n# By hand\n"])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "odd",
    [
        "n.d.,n.d.,s3",
        "n.d.,lost,s3",
        "n.d.,3,s3",
        "n.d.,,",
        "cm,kg,-",
        "#3,3,s3",
        "width,height,id",
    ],
)
def test_every_row_below_the_header_is_in_the_download_in_order(axes, above, place, odd):
    lines = ["0,0,s1", "4,4,s2"]
    lines.insert(place, odd)
    heading, *rows = written(classify(above + "\n".join(["width,height,id", *lines]), axes=axes))
    assert heading[:3] == ["width", "height", "id"]
    assert [",".join(row[:3]) for row in rows] == lines
    assert [row[3] for at, row in enumerate(rows) if at != place] == ["fig", "date"]
    assert rows[place][3] and rows[place][-1].startswith("filled a gap")


@pytest.mark.parametrize("first", ["n.d.,n.d.", "n.d.,3", "n.d.,", "NA,NA"])
def test_a_table_without_a_header_keeps_a_first_row_that_lacks_numbers(first):
    assert classify(f"{first}\n0,0\n4,4\n1,0").complete.tolist() == [0, 1, 1, 1]


def test_the_models_names_find_the_header_below_a_title_as_wide_as_the_table():
    rows = classify("Measured by,the lab\nHeight (cm),Width (cm)\nn.d.,lost\n0,0\n# Later\n4,4")
    assert (rows.lines.tolist(), rows.complete.tolist()) == ([3, 4, 6], [0, 1, 1])


def test_a_sheet_keeps_its_rows_of_words_and_of_empty_cells():
    sheet = [("width", "height"), ("n.d.", "n.d."), (0, 0), (None, None), (4, 4), ("n.d.", None)]
    assert classify(xlsx(New=sheet)).complete.tolist() == [0, 1, 0, 1, 0]


def test_rows_of_words_may_outnumber_the_rows_of_numbers():
    rows = classify("width,height,id\ncm,cm,\nn.d.,n.d.,s1\n4,4,s2\nSource: the lab")
    assert rows.complete.tolist() == [0, 0, 1, 0]
    assert rows.notes[-3].startswith("In “width”, “cm” on line 2 is not a number.")


def test_a_test_files_training_rows_are_counted_apart():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(100, 40)).round(3)).add_prefix("m")
    frame["class"] = random.choice(["ill", "well"], 100, p=[0.3, 0.7])
    known, new = frame[:50], frame[50:]
    run = train(Dataset.from_frame(known, features=list(frame)[:-1], label="class"))
    rows = classify_rows(run, read_table(frame.to_csv(index=False)))
    result, truth, said = rows.evaluation, new["class"] == "well", run.predict(new) == 1
    assert rows.seen.tolist() == [True] * 50 + [False] * 50
    assert rows.accuracy == accuracy_score(truth, said) < 0.75
    assert result.baseline == truth.mean()
    assert result.recall == pytest.approx(recall_score(truth, said, average=None))
    assert result.precision == pytest.approx(precision_score(truth, said, average=None))
    assert result.auc == pytest.approx(roc_auc_score(truth, run.probabilities(new)[:, 1]))
    assert f"got {result.right} of 50 new ones right" in rows.summary
    assert rows.summary.endswith("Counted apart: 50 training rows, with 50 right.")

    again = classify_rows(run, read_table(known.to_csv(index=False)))
    assert again.accuracy == 1 and again.summary.endswith("so that is no test of it.")
