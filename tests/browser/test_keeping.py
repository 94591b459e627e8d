"""No work is lost or mixed up: by a bad connection, bad storage, another tab or a new release."""

import csv
import io
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from core import Dataset, Project, dump_project, load_project, read_table
from tests.browser.hosts import STORED_COUNTS, TABLE, App, Site, shown
from tests.browser.proxy import held_back

with_links = pytest.mark.parametrize("host", ["app", "site"], indirect=True)

BLOCK_STORAGE = """for (const name of ["sessionStorage", "localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
        get() { throw new DOMException("Access is denied.", "SecurityError"); },
    });
}"""
FILL_LOCAL_STORAGE = """() => {
    for (let size = 1 << 23, i = 0; size; ) {
        try { localStorage.setItem(i++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
PUT_IN_STORAGE = """({ session, local, datasets }) => new Promise((resolve) => {
    Object.assign(sessionStorage, session);
    Object.assign(localStorage, local);
    const request = indexedDB.open("boundary-lab", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("datasets", { keyPath: "id" });
        datasets.forEach((entry) => store.put(entry));
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def alert(lab):
    return lab.page.locator(".bl-notices").get_by_role("alert")


def leave(lab):
    """For a page of the same origin on which nothing runs."""
    lab.page.goto(f"{lab.url}/_stcore/health")


def test_quick_edits_hit_the_right_class_while_python_is_held_back(host):
    host.start()
    with held_back(host.page):
        host.button("Add class").click()
        host.draw_point(0.5, 0.3)
        host.unfold("Edit classes")
        host.button("Rename class").click()
        host.page.keyboard.type("New\n")
        host.button("Class A (100)").click()
        host.unfold("Edit classes")
        host.button("Delete class").dblclick()
        expect(host.page.locator(".bl-chip > span")).to_have_text(["B", "C", "New"])
        markers = host.page.locator(".bl-chip b").evaluate_all("all => all.map((b) => b.innerHTML)")
    host.settle()
    data = host.project.data
    assert (list(data.class_names), data.counts.tolist()) == (["B", "C", "New"], [100, 100, 1])
    assert [b.inner_html() for b in host.page.locator(".bl-chip b").all()] == markers

    if not isinstance(host, Site):  # Its worker has no socket.
        with held_back(host.page, lost=True):
            shown(host, "Loss").click()
            host.page.get_by_role("option", name="Hinge", exact=True).click()
            host.page.wait_for_function("held.length")
        host.settle()
        assert host.project.settings.loss == "hinge"


@with_links
def test_with_storage_blocked_it_says_so_at_once_and_offers_the_file(host):
    host.page.add_init_script(BLOCK_STORAGE)
    host.start()
    shown(host, "Data").click()
    expect(host.page.get_by_text("are not being kept")).to_be_visible()
    host.page.keyboard.press("Escape")
    host.draw_point(0.5, 0.3)
    expect(alert(host)).to_contain_text("Your points were not saved, because this browser does not")
    assert len(load_project(host.download("Save a project file")).data) == 301
    with host.disconnected():
        pass
    host.choose("Data", "Moons")
    host.choose("Data", "Your data (Rings)")
    expect(host.player).to_have_attribute("data-points", "301")


@with_links
def test_damaged_records_stay_untouched_and_full_storage_is_told(host):
    page, course = host.page, "%2Fcourse%2Fweek%25203%2F" if isinstance(host, Site) else "%2F"
    records = f"boundary-lab:record:{course}:"
    damaged = {
        f"{records}lessons:answer:02-one-vs-all": '{"version": 9, "value": "later"}',
        f"{records}lessons:student": '{"version": 1, "val',
        f"{records}lecture": '{"version": 1, "value": {"stops": 7}}',
    }
    address = f"{host.url}/{'' if isinstance(host, Site) else 'lessons'}?lesson=02-one-vs-all"
    unreadable = {"version": 2, "address": address, "record": {"version": 9}, "actions": None}
    session = {f"boundary-lab:work:{course}::a": json.dumps(unreadable)}
    leave(host)
    page.evaluate(PUT_IN_STORAGE, {"session": session, "local": damaged, "datasets": [{"id": "a"}]})
    host.open(address, player=False)
    expect(alert(host)).to_contain_text("What this tab had saved could not be read")
    expect(alert(host)).to_contain_text("some of your progress in the lessons that cannot be read")
    page.get_by_role("radio", name="Yes, exactly one").check()
    host.type("Your name", "Ada")
    if isinstance(host, App):
        host.go_to("Lectures")
        host.press("Add a stop of words")
    local = page.evaluate("({ ...localStorage })")
    assert damaged.items() <= local.items()
    assert "Ada" in local[f"{records}lessons:student~2"]
    assert json.dumps(unreadable) in page.evaluate("Object.values(sessionStorage)")

    page.evaluate(FILL_LOCAL_STORAGE)
    if isinstance(host, App):
        host.press("Add a stop of words")
        expect(alert(host)).to_contain_text("Your lecture was not saved, because this browser's")
        assert len(json.loads(host.download("Save it as a file"))["stops"]) == 2
        host.go_to("Lessons")
    page.get_by_role("radio", name="Sometimes several, but never none").check()
    expect(alert(host)).to_contain_text("Your answers were not saved, because this browser's")
    expect(page.get_by_text("Your progress is not being kept")).to_be_visible()
    with page.expect_download() as started:
        alert(host).get_by_role("button", name="Download my answers").click()
    assert b"but never none" in started.value.path().read_bytes()


@with_links
def test_junk_among_a_saved_visits_edits_is_left_out_and_the_rest_is_kept(host):
    host.start().draw_point(0.5, 0.3)
    host.settle()
    address = host.address
    leave(host)
    junk = [None, 7, {"kind": "add", "label": 0}, {"kind": "view", "values": {"layers": 7, "x": 1}}]
    edit = {"kind": "add", "label": 1, "points": [[0, 0]]}
    host.page.evaluate(
        """(actions) => {
            const key = Object.keys(sessionStorage).find((key) => /:work:[^:]*::\\w+$/.test(key));
            sessionStorage[key] = JSON.stringify({ ...JSON.parse(sessionStorage[key]), actions });
        }""",
        [*junk, edit],
    )
    host.open(address)
    expect(alert(host)).to_contain_text("A change could not be applied")
    assert host.project.data.counts.tolist() == [101, 101, 100]
    expect(host.button("Undo")).to_be_enabled()


def open_stored(lab, name):
    """It was recorded from a browser that had used the app or the site of the first release."""
    text = (ROOT / "tests/fixtures/browser-storage-v1-lessons.json").read_text()
    text = text.replace("ORIGIN/course", "ORIGIN").replace("ORIGIN", lab.url)
    leave(lab)
    lab.page.evaluate(PUT_IN_STORAGE, stored := json.loads(text)[name])
    lab.open(json.loads(stored["session"]["boundary-lab:visit"])["address"])
    expect(alert(lab)).to_be_empty()


@with_links
def test_a_visit_stored_by_the_first_release_opens_whole(host):
    in_app = isinstance(host, App)
    open_stored(host, "app" if in_app else "site")
    project = host.project
    assert (project.lesson, project.view.tab, host.step) == ("02-one-vs-all", "probe", 12)
    assert project.data.points[300:].tolist() == [[-1.61, 2.01]]  # It had not been confirmed.
    host.press("Close the lesson")
    assert host.project.settings.loss == "hinge"
    file = "mine.csv" if in_app else "mine.json"
    own = {file: 7, "Your data (Rings)": 301, "Your data (Separable blobs)": 301}
    assert host.page.evaluate(STORED_COUNTS) == own
    for name, size in [("Separable blobs", 300), (file, 7), (file, 6), ("Your data (Rings)", 301)]:
        host.press("Undo")
        expect(shown(host, "Data")).to_have_value(name)
        assert len(host.project.data) == size
        if in_app and size == 6:  # The whole file is still there.
            host.go_to("Data")
            assert "b" in shown(host, "y column").inner_text()
            host.go_to("Playground")
    host.go_to("Lessons")
    answers = host.download("Download my answers").decode()
    assert all(words in answers for words in ("They add up", "Yes, exactly one", "✓ Goal met"))


def test_a_lecture_stored_by_the_first_release_goes_on_at_its_stop(app):
    open_stored(app, "presenting")
    bar = app.page.get_by_role("group", name="Presenting")
    expect(bar).to_contain_text("Second stop")
    app.press("Previous")
    expect(bar).to_contain_text("First stopA note")
    assert (len(app.project.data), app.project.settings.loss) == (301, "softmax")


def test_the_oldest_stored_visit_and_overflow_of_a_link_still_open(app):
    stored = json.loads((ROOT / "tests/fixtures/browser-storage-v1.json").read_text())
    visit = json.loads(stored["session"]["boundary-lab:visit"])
    visit |= {"address": f"{app.url}/?visit", "edits": None, "view": {"unknown": 1}}
    stored["session"]["boundary-lab:visit"] = json.dumps(visit)
    leave(app)
    app.page.evaluate(PUT_IN_STORAGE, stored)
    app.open("?visit")
    assert (app.project.data.counts.tolist(), app.project.settings.loss) == ([4, 3], "hinge")
    assert {"mine.csv", "Your data (Rings)"} <= set(app.menu("Data"))
    app.press("Undo")
    assert app.project.data == read_table(TABLE).to_dataset("a", "c")
    app.open(f"?kept={stored['kept']}")
    assert app.project.data == Dataset([[0, 1], [2, 3]], [0, 1], "ab")


def test_two_tabs_lose_nothing_to_each_other(app):
    app.start().draw_point(0.2, 0.3)
    app.settle()
    other = App(app.page.context.new_page(), app.url).open("?data=moons")
    other.choose("Data", "Your data (Rings)")
    for tab, points in ((app, 1), (other, 2)):
        for i in range(points):
            tab.draw_point(points / 4, 0.5 + i / 10)
        tab.settle()
    own = {"Your data (Rings)": 303, "Your data (Rings) (other tab)": 302}
    assert other.page.evaluate(STORED_COUNTS) == own

    for tab in (app, other):
        tab.go_to("Lectures")
    for tab, stops in ((app, 1), (other, 2)):
        tab.press("Add a stop of words")
        expect(tab.page.get_by_label(f"Stop {stops}", exact=True)).to_be_focused()
        for each in (app, other):
            expect(each.page.locator(".bl-stops > li")).to_have_count(stops)
    assert other.troubles() == []


@pytest.mark.journey
def test_work_too_large_for_a_link_outlasts_the_server_and_a_reload(app):
    dice = np.random.default_rng(0)
    large = Dataset(dice.normal(size=(900, 2)), dice.choice(2, 900), "ab")
    app.open("data", player=False).upload("mine.csv", TABLE)
    with app.disconnected():
        pass
    app.choose("y column", "b")
    assert app.project.data.axis_names[1] == "b"
    app.upload("large.json", dump_project(Project(large, step=7)))
    expect(app.player).to_have_attribute("data-points", "900")
    with held_back(app.page):
        app.draw_point(0.3, 0.3)
        app.reload()
    assert len(app.address) < 200
    assert (app.player.get_attribute("data-points"), app.step) == ("901", 7)
    app.press("Undo")
    app.press("Undo")
    expect(app.player).to_have_attribute("data-points", "6")


def test_a_choice_in_one_of_streamlits_widgets_outlasts_a_half_open_socket(app, server):
    """For as long as the server remembers the visit."""
    app.open(f"{server.url}/overfitting?data.size=30&steps=20")
    with held_back(app.page, lost=True):
        app.page.get_by_role("radio", name="Regression").click()
        app.page.wait_for_function("held.length")
    with app.disconnected():
        pass
    assert app.project.overfitting.view == "regression"


def test_back_leaves_at_once_and_a_file_taken_during_play_holds_the_step_on_show(app):
    leave(app)
    app.open("?step=0&steps=3000").go_to("Data")
    with app.answered():
        app.page.go_back()
    app.unfold("Speed and steps")
    app.page.get_by_label("Speed", exact=True).select_option("30")
    app.button("Play").click()
    app.page.wait_for_url(re.compile(r"step=[1-9]"))
    app.unfold("Share")
    takes = {
        "link": lambda: int(app.page.get_by_test_id("link").input_value().rpartition("=")[2]),
        "project": lambda: load_project(app.download("Project file")).step,
        "weights": lambda: int(
            list(csv.reader(io.StringIO(app.download("Weights (CSV)").decode())))[1][1]
        ),
    }
    for name, take in takes.items():
        before = app.step
        assert 0 < before <= take() <= app.step + 1, name
    expect(app.button("Pause")).to_be_visible()
    app.page.go_back()
    assert app.address.endswith("/health")


@with_links
def test_a_change_interrupts_a_long_run(host):
    host.open("?data.size=3000&data.classes=4&degree=3&steps=10").unfold("More settings")
    host.page.get_by_label("Steps", exact=True).fill("30000")
    host.page.keyboard.press("Enter")
    expect(host.page.locator(".bl-status")).to_contain_text("Training")
    host.type("Steps", 20)
    assert (host.project.settings.steps, host.step) == (20, 20)
    if isinstance(host, Site):
        assert host.page.evaluate("starts") == 2
