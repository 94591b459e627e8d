"""A file's way to the stage: its menus, Fisher's axes and the split, and reads cut short."""

import json

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from core import Project, Settings, train
from tests.core.tables.test_formats import HEADER, ROWS, xlsx
from tests.ui.panels.test_panels import TABLE, Page
from ui.visit import importing, jobs, state
from ui.visit.state import Visit
from ui.visit.upload import Upload

WINES = load_wine(as_frame=True)
WINES_CSV = WINES.frame.to_csv(index=False).encode()


@pytest.fixture
def work(monkeypatch):
    visit = Visit(Project(settings=Settings(steps=0, validation_fraction=0.2)))
    monkeypatch.setattr(state, "current", lambda: visit)
    monkeypatch.setattr(jobs, "compute", lambda _key, task, _label: task(lambda _: None))
    return visit


def saw_training_points_only(project):
    rows = train(project.data, project.settings).problem.training_rows
    model = LinearDiscriminantAnalysis().fit(WINES.data.iloc[rows], WINES.target[rows])
    both = zip(model.transform(WINES.data).T, project.data.points.T, strict=True)
    return all(abs(np.corrcoef(theirs, ours)[0, 1]) > 1 - 1e-8 for theirs, ours in both)


@pytest.mark.parametrize("change", [{"seed": 5}, {"validation_fraction": 0.5}])
def test_fishers_axes_follow_the_split_and_that_is_no_step_to_undo(work, change):
    importing.take(WINES_CSV, "wines.csv")
    pair = work.project.data
    importing.choose(work.upload, fisher=True)
    assert saw_training_points_only(work.project)
    work.change("settings", **change)
    assert not saw_training_points_only(work.project)
    importing.catch_up()
    assert saw_training_points_only(work.project)
    assert (len(work.shelf.entries), work.notices) == (1, [])

    work.travel(forward=False)
    work.change("settings", seed=9)
    importing.catch_up()
    assert work.project.data == pair
    work.travel(forward=True)
    importing.catch_up()
    assert saw_training_points_only(work.project)

    origin = json.loads(json.dumps(work.upload.origin))
    restored = Upload.restored(work.upload.attachment, "wines.csv", origin)
    assert restored.selection.dataset == work.project.data


def test_edited_points_are_kept_with_one_warning_when_the_split_changes(work):
    importing.take(WINES_CSV, "wines.csv")
    importing.choose(work.upload, fisher=True)
    work.edit_data(edited := work.project.data.subset(np.arange(170)))
    work.change("settings", seed=5)
    importing.catch_up()
    importing.catch_up()
    assert work.project.data == edited
    assert len(work.notices) == 1 and "now held out" in work.notices[0]


@pytest.mark.parametrize("stage", ["table", "suggestion"])
def test_a_read_that_a_rerun_cuts_short_is_finished_by_the_next(work, monkeypatch, stage):
    class Stop(BaseException):
        pass

    def stopping(key, task, _label):
        if key[0] == stage:
            raise Stop
        return task(lambda _: None)

    with monkeypatch.context() as patch, pytest.raises(Stop):
        patch.setattr(jobs, "compute", stopping)
        importing.take(TABLE, "mine.csv")
    assert work.upload is None
    importing.catch_up()
    assert (len(work.project.data), work.upload.name, work.failed_upload) == (4, "mine.csv", None)


def test_the_two_blends_exclude_each_other_and_the_axis_menus():
    page = Page(Project(page="data"))
    page.upload("wines.csv", WINES_CSV)
    labels = "Use the first two principal components", "Use Fisher's discriminant axes"
    for label, value, axis in [
        (0, True, "PC1"),
        (1, True, "LD1"),
        (0, True, "PC1"),
        (0, False, ""),
    ]:
        page.run(page.find("toggle", labels[label]).set_value(value))
        assert [page.find("toggle", own).value for own in labels] == [axis == "PC1", axis == "LD1"]
        assert {page.find("selectbox", f"{own} column").disabled for own in "xy"} == {value}
        assert page.work.project.data.axis_names[0].startswith(axis or page.work.upload.choice["x"])


def test_the_sheet_and_label_menus_stay_when_nothing_can_be_read():
    page = Page(Project(page="data"))
    page.upload("notes.xlsx", xlsx(About=[["Read me"]], Range=[("min", "max"), (0, 6)]))
    assert page.find("selectbox", "Sheet").options == ["Detect", "“About”", "“Range”"]

    page.upload("book.xlsx", xlsx(About=[["Read me"]], Data=[HEADER, *ROWS]))
    page.run(page.find("selectbox", "Sheet").select("“About”"))
    assert page.app.error and len(page.work.project.data) == 3
    page.run(page.find("selectbox", "Sheet").select("“Data”"))
    assert not page.app.error

    rows = "".join(f"{at}.5,{at * 7}.25,{at % 25 * 3 + 10}\n" for at in range(100))
    page.upload("ages.csv", f"u,v,age\n{rows}".encode())
    assert "No column looks like" in page.app.error[0].value
    page.run(page.find("selectbox", "Label column").select("age"))
    assert page.work.project.data.n_classes == 25


def test_fishers_axes_follow_a_seed_that_is_changed_on_another_page():
    page = Page(Project(page="data", settings=Settings(steps=0, validation_fraction=0.3)))
    page.upload("wines.csv", WINES_CSV)
    page.run(page.find("toggle", "Use Fisher's discriminant axes").set_value(True))
    page.work.project = page.work.project.replace(page="playground")
    page.work.change("settings", seed=2)
    page.run()
    assert saw_training_points_only(page.work.project)
