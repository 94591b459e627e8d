"""Weights that are not yet the minimum's, and odds ratios that rest on too few rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from core import Dataset, Recipe, Settings, train, weight_table
from core.analysis.diagnosis import diagnose
from core.analysis.unsettled_weights import unsettled
from core.phrases import scientific


def debts(n=3000):
    """A rare class and related columns make the loss flat long before the weights settle."""
    random = np.random.default_rng(0)
    student = random.random(n) < 0.3
    frame = pd.DataFrame({"student": np.where(student, "yes", "no")})
    frame["debt"] = random.normal(800 + 200 * student, 450)
    lean = -10.5 + 0.0057 * frame.debt - 0.65 * student + random.logistic(size=n)
    return frame.assign(late=np.where(lean > 0, "yes", "no"))


def dataset(frame):
    return Dataset.from_frame(frame, features=list(frame.columns.drop("late")), label="late")


def test_a_run_that_needs_no_advice_is_told_that_its_weights_are_off():
    frame = debts()
    run = train(dataset(frame))
    found = unsettled(run)
    terms = pd.get_dummies(frame[["debt", "student"]], drop_first=True)[["student_yes", "debt"]]
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(terms, frame.late)
    assert diagnose(run) is None
    best = [*model.intercept_, *model.coef_[0]]
    assert any(
        f"is {abs(now / then - 1):.1%} off: {scientific(now, 5)}, against {scientific(then, 5)} at"
        in found.message
        for now, then in zip(weight_table(run).weights[0], best, strict=True)
    )
    mended = train(run.data, run.settings.replace(**found.changes))
    assert unsettled(mended) is None
    assert "At step 2," in unsettled(mended, 2).message


@pytest.mark.parametrize("strategy", ["joint", "one_vs_all", "all_pairs"])
def test_long_descent_has_settled_wherever_it_started(strategy):
    labels = np.arange(150) % 3
    points = np.random.default_rng(0).normal(size=(150, 2)) + np.eye(3, 2)[labels]
    data = Dataset(points, labels, ["a", "b", "c"])
    start = np.full((3, 3), 2.0)
    assert unsettled(train(data, Settings(strategy, steps=4000, initial_weights=start))) is None


def test_separable_points_need_a_penalty_and_then_settle():
    run = train(Recipe("separable").make())
    found = unsettled(run)
    assert found.button == "Add an L2 penalty"
    assert unsettled(train(run.data, run.settings.replace(**found.changes))) is None


def doubts(frame, settings=None):
    table = weight_table(train(dataset(frame), settings or Settings()))
    return {term: doubt for term, doubt in zip(table.terms, table.doubts[-1], strict=True) if doubt}


def test_thin_categories_are_marked_and_do_not_keep_the_others_from_settling():
    frame = debts().assign(job="clerk", flag=0.0)
    on_time, late = (frame.index[frame.late == answer] for answer in ("no", "yes"))
    frame.loc[on_time[:22], "job"], frame.loc[late[0], "job"] = "none", "other"
    frame.loc[[*on_time[30:35], *late[10:15]], "job"] = "pilot"
    frame.loc[[*on_time[40:90], *late[20:22]], "flag"] = 1
    assert doubts(frame) == {
        "job is none": "none of class “yes” in 22 rows",
        "job is other": "only 1 row",
        "flag": "only 2 of class “yes” in 52 rows with 1",
    }
    run = train(dataset(frame), Settings(optimizer="newton"))
    assert unsettled(run) is None
    assert any(row[-1].endswith("(† only 1 row)") for row in weight_table(run).rows())
    assert "no finite best value" in weight_table(run).note
    assert "marked † may have no best value" in unsettled(run, 1).message


def test_a_thin_reference_marks_its_whole_column_and_ample_rows_mark_nothing():
    frame = debts()
    assert doubts(frame) == {}
    frame.loc[:2, "student"] = "maybe"
    assert doubts(frame) == dict.fromkeys(
        ["student is no", "student is yes"], "only 3 rows of “maybe”"
    )
    assert doubts(frame, Settings(loss="hinge")) == {}


def test_advice_from_a_sample_gives_its_loss_as_a_bound():
    message = diagnose(train(dataset(debts(5000)), Settings(steps=5))).message
    assert message.endswith(" or lower.")
