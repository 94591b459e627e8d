"""Controls do what they show, in Streamlit's own test harness."""

import pytest
from streamlit.testing.v1 import AppTest

from core import Project, Recipe, Settings, dump_project
from core.learning import training
from core.project.links import from_parameters
from core.project.options import Comparison
from ui.visit import jobs, runs
from ui.visit.state import Visit

TABLE = b"x,y,z,kind\n1,2,9,p\n2,1,7,p\n6,7,8,q\n7,5,9,q\n"


class Page:
    def __init__(self, project, folds=()):
        # Beside a pages/ folder, AppTest would run each page without the navigation.
        self.app = AppTest.from_string("import app; app.main()", default_timeout=120)
        self.work = self.app.session_state["workspace"] = Visit(project)
        self.folds = folds
        self.run()

    def run(self, _changed=None):
        self.work.go_to(self.work.next_page or self.work.project.page)
        for fold in self.folds:
            self.app.session_state[f"fold-{fold}"] = True
        assert not self.app.run().exception

    def find(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if widget.label == label)

    def upload(self, name, content):
        self.run(
            self.find("file_uploader", "Table of points").set_value((name, content, "text/csv"))
        )


def test_a_new_file_brings_its_classes_to_the_form_and_a_wrong_one_changes_nothing():
    page = Page(Project(page="data"))
    page.upload("good.csv", TABLE)
    assert page.find("selectbox", "Class").value == "p"
    page.find("text_input", "x").set_value("1,5")
    page.run(page.find("button", "Add point").click())
    assert page.work.project.data.points[-1].tolist() == [1.5, 0]

    page.upload("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert "image" in page.app.error[0].value
    assert len(page.work.project.data) == 5
    assert page.find("selectbox", "y column").options == ["x", "y", "z"]


def test_other_columns_keep_hand_edits_on_the_shelf_and_undo_brings_back_the_pickers():
    page = Page(Project(page="data"))
    page.upload("good.csv", TABLE)
    for column in "zy":
        page.run(page.find("selectbox", "y column").select(column))
    assert (list(page.work.shelf.names().values()), page.work.notices) == (["good.csv"], [])
    page.run(page.find("button", "Add point").click())
    edited = page.work.project.data
    page.run(page.find("selectbox", "y column").select("z"))
    assert "Your edits by hand stay as “good.csv”" in page.work.notices[0]
    assert [len(data) for data, _ in page.work.shelf.unsaved.values()] == [5, 4]
    page.run(page.find("button", "Undo").click())
    assert (page.work.project.data, page.find("selectbox", "y column").value) == (edited, "y")


def test_a_project_file_dropped_on_the_table_uploader_opens():
    page, saved = Page(Project(page="data")), Project(Recipe("wine").make(), recipe=None, step=4)
    page.upload("work.json", dump_project(saved))
    assert page.work.project == saved


@pytest.mark.parametrize(
    ("label", "typed", "field", "value", "notice"),
    [
        ("Learning rate", ".25", "learning_rate", 0.25, ""),
        ("Learning rate", "1,000", "learning_rate", None, "could mean 1000 or 1"),
        ("Learning rate", "abc", "learning_rate", None, "Learning rate cannot be “abc”"),
        ("Steps", "1,000", "steps", 1000, ""),
        ("Steps", "1,5", "steps", 5, "Steps cannot be 1.5: it should be a whole number"),
    ],
)
def test_a_field_takes_the_number_meant_or_says_why_not(label, typed, field, value, notice):
    page = Page(Project(settings=Settings(steps=5)), ["Training"])
    page.run(page.find("text_input", label).set_value(typed))
    assert getattr(page.work.project.settings, field) == value
    assert page.find("text_input", label).value == str(value or "")
    assert notice in "".join(page.work.notices) and bool(notice) == bool(page.work.notices)


def test_all_shows_where_panels_differ_and_any_choice_reaches_them_all():
    panels = Comparison([{"loss": "softmax", "degree": 2}, {"loss": "hinge"}])
    page = Page(Project(settings=Settings(steps=5), page="compare", compare=panels), ["Features"])
    page.app.session_state["panel"] = "All"
    page.run()
    assert page.find("selectbox", "Loss").value is None
    page.run(page.find("selectbox", "Loss").select("softmax"))
    page.run(page.find("button", "Give it to every panel").click())
    assert {(s.loss, s.degree) for s in page.work.project.panel_settings()} == {("softmax", 2)}


@pytest.mark.parametrize(
    ("query", "optimizer"),
    [({}, "automatic"), ({"utm_source": "mail"}, "automatic"), ({"degree": "3"}, "plain")],
)
def test_only_the_bare_address_starts_with_the_automatic_optimiser(query, optimizer):
    app = AppTest.from_string("import app; app.main()", default_timeout=120)
    app.query_params.update(query)
    assert app.run().session_state["workspace"].project.settings.optimizer == optimizer
    assert from_parameters(query)[0].settings.optimizer == "plain"


def test_runs_too_large_together_are_refused_with_a_remedy_and_a_seek_never_trains(monkeypatch):
    monkeypatch.setattr(training, "MAX_COMPARED_NUMBERS", 1000)
    page = Page(Project(page="compare", settings=Settings(seed=77)), folds=["Share and export"])
    assert "4 runs are too much work together" in page.app.warning[0].value
    page.run(page.find("button", "Use 22 steps in every panel").click())
    assert [each.steps for each in page.work.project.panel_settings()] == [22] * 4
    assert (len(page.app.warning), len(page.app.table)) == (0, 2)

    jobs.clear()
    monkeypatch.setattr(runs, "train", lambda *_: 1 / 0)
    page.work.project = page.work.project.replace(step=5)
    page.run()
