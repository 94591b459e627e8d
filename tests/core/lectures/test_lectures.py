import json
from pathlib import Path

import numpy as np
import pytest

from core import Dataset, InputError, Project, dump_project, train
from core.analysis.arithmetic import calculate
from core.analysis.probe import probe
from core.lectures.lecture import MAX_STOPS, Lecture, Stop, dump_lecture, load_lecture, ready_made
from core.lectures.steps import at_step, usual_steps
from core.project.links import from_link
from core.project.project import PAGES

SAVED = (Path(__file__).parents[2] / "fixtures/lecture-v1.json").read_bytes()


def test_the_version_1_file_opens_whole():
    lecture = load_lecture(SAVED)
    saved = json.loads(SAVED)
    stops = [stop | {"answer": "", "words_only": False} for stop in saved["stops"]]
    assert json.loads(dump_lecture(lecture)) == saved | {"version": 2, "stops": stops}
    rings, trees = (stop.project() for stop in lecture.stops)
    assert (rings.recipe.name, rings.settings.loss, rings.step) == ("rings", "hinge", 4)
    assert (trees.page, trees.data) == ("two_classes", Dataset([[0, 1], [2, 3]], [0, 1], "ab"))
    assert at_step(trees, lecture.stops[1].steps[0]).two_classes.depth == 4


def test_a_version_2_file_may_leave_out_the_fields_that_a_stop_does_not_use():
    stops = [{"title": "First", "answer": "Yes"}, {"title": "Second", "words_only": True}]
    lecture = load_lecture(edited(version=2, stops=stops))
    assert lecture.stops == (Stop("First", answer="Yes"), Stop("Second", words_only=True))
    assert load_lecture(dump_lecture(lecture)) == lecture


def test_points_that_unpack_past_the_limit_are_neither_added_nor_opened(monkeypatch):
    data = Dataset(np.zeros((200_000, 2)), np.zeros(200_000), "a")  # 2 MB, packed into 10 KB.
    stop = Stop.of(Project(data, recipe=None), "Zeros", "")
    monkeypatch.setattr(Stop, "project", lambda _: pytest.fail("A stop was opened."))
    with pytest.raises(InputError, match="at most 20 MB, once unpacked"):
        load_lecture(dump_lecture(Lecture("Mine", [stop] * 10)))
    nearly_full = Lecture().spliced(0, 0, *[stop] * 9)
    with pytest.raises(InputError, match="at most 20 MB, once unpacked"):
        nearly_full.spliced(9, 9, stop)
    # One that a browser kept from before there was a limit can still be read, and cut down.
    kept = Lecture.from_json(Lecture("Mine", [stop] * 12).as_json())
    assert len(kept.spliced(0, 1).stops) == 11


@pytest.mark.parametrize("page", PAGES)
def test_a_stop_keeps_the_whole_state_of_any_page(page):
    data = Dataset([[0.1, 2]], [1], ["a&b=c", "#?"])
    project = Project(data, recipe=None, page=page, step=7).with_options("calculator", point=(1, 2))
    lecture = load_lecture(dump_lecture(Lecture("é", [Stop.of(project, "</script>", "**a**")])))
    assert (lecture.stops[0].title, lecture.stops[0].project()) == ("</script>", project)


@pytest.mark.parametrize(
    ("link", "steps"),
    [
        ("?step=0", (1, 2, 10, 300)),
        ("compare?step=40&steps=50", (41, 50)),
        ("?step=1&steps=5", (2, 5)),
        ("step", ()),
        ("step?calculator.tab=calculator", (2, 3)),
        ("overfitting?overfitting.view=regression&overfitting.curve_degree=1", (3, 9)),
        ("data?step=0", ()),
    ],
)
def test_a_new_stop_goes_on_from_the_step_on_show(link, steps):
    assert usual_steps(from_link(link)) == steps


def edited(**changes):
    return json.dumps(json.loads(SAVED) | changes).encode()


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"\x89PNG", "not a lecture file"),
        (dump_project(Project()), "not a lecture file"),
        (edited(version=3), "version 3"),
        (edited(stops=[1]), "each stop should have"),
        (
            edited(stops=[{"title": "Mine", "link": "?degree=99"}]),
            "Stop 1, “Mine”.*Degree cannot be",
        ),
        (edited(stops=[{"link": "", "steps": [-1]}]), "The step cannot be -1"),
        (edited(stops=[{}] * (MAX_STOPS + 1)), "at most 60 stops"),
        (bytes(5_000_000), "too large"),
    ],
    ids=range(8),
)
def test_a_bad_file_names_its_fault(raw, cause):
    with pytest.raises(InputError, match=cause):
        load_lecture(raw)


def test_the_ready_made_lectures_open_and_cover_the_pages_that_teach():
    lectures = [load_lecture(dump_lecture(lecture)) for lecture in ready_made().values()]
    pages = {stop.project().page for lecture in lectures for stop in lecture.stops}
    assert len(lectures) == 2
    assert pages == {"playground", "step", "compare", "overfitting", "two_classes"}


def stop_titled(title):
    stops = (stop for lecture in ready_made().values() for stop in lecture.stops)
    return next(stop for stop in stops if stop.title == title).project()


def test_the_notes_that_rest_on_a_runs_numbers_are_true():
    project = stop_titled("Three costs, side by side")
    perfect = [train(project.data, each).accuracy[-1] == 1 for each in project.panel_settings()]
    assert perfect == [False, True, True]
    project = stop_titled("All-pairs")
    votes = probe(train(project.data, project.settings), project.view.probe).columns["Votes"]
    assert votes[-1].tolist() == [1, 1, 1]


def test_one_update_moves_the_rows_that_its_note_names():
    given = stop_titled("One update under three losses").calculator
    steps = {
        loss: calculate(given.weights, given.point, label, loss, rate, 1)
        for loss, label, rate in given.cases
    }
    moved = {loss: np.abs(step.after - step.before).max(axis=1) for loss, step in steps.items()}
    assert len({case[1:] for case in given.cases}) == 1
    assert np.count_nonzero(moved["perceptron"]) == 2
    assert moved["softmax"].min() > 1e-3  # Large enough to be written as more than 0.
    point = steps["quadratic"].point(0)
    assert point.scores.argmin() == moved["quadratic"].argmax() == point.scores_after.argmax() == 3
