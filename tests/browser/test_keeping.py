"""One case of each way of keeping work, in a real browser. tests/player/sync has the rest."""

import csv
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core import Dataset, Project, Settings, load_project
from tests.browser.hosts import STORED_COUNTS, App, Site, shown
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


def test_with_storage_blocked_it_says_so_offers_the_file_and_a_reload_keeps_the_link(app):
    app.page.add_init_script(BLOCK_STORAGE)
    app.start()
    shown(app, "Data").click()
    expect(app.page.get_by_text("are not being kept")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.draw_point(0.5, 0.3)
    expect(alert(app)).to_contain_text("Your points were not saved, because this browser does not")
    assert len(load_project(app.download("Save a project file")).data) == 301
    app.reload()
    expect(app.player).to_have_attribute("data-points", "301")


def test_full_storage_is_told_through_a_reload_and_until_there_is_room(app):
    page = app.open("lessons?lesson=02-one-vs-all", player=False).page
    page.evaluate(FILL_LOCAL_STORAGE)
    answer = page.get_by_role("radio", name="Sometimes several, but never none")
    answer.check()
    app.settle()
    app.reload()
    expect(answer).to_be_checked()
    expect(alert(app)).to_contain_text("Your answers were not saved, because this browser's")
    expect(page.get_by_text("Your progress is not being kept")).to_be_visible()
    with page.expect_download() as started:
        alert(app).get_by_role("button", name="Download my answers").click()
    assert b"but never none" in started.value.path().read_bytes()
    page.evaluate("localStorage.clear(); dispatchEvent(new Event('focus'))")
    expect(alert(app)).to_be_empty()
    assert "but never none" in str(page.evaluate("({ ...localStorage })"))


def test_two_tabs_hear_of_each_others_work(app):
    app.start().draw_point(0.2, 0.3)
    app.settle()
    other = App(app.page.context.new_page(), app.url).open("lectures", player=False)
    assert other.page.evaluate(STORED_COUNTS) == {"Your data (Rings)": 301}
    app.go_to("Lectures")
    for tab, stops in ((app, 1), (other, 2)):
        tab.press("Add a stop of words")
        expect(tab.page.get_by_label(f"Stop {stops}", exact=True)).to_be_focused()
        for each in (app, other):
            expect(each.page.locator(".bl-stops > li")).to_have_count(stops)
    assert other.troubles() == []


@pytest.mark.journey
def test_work_too_large_for_one_message_outlasts_the_server_and_a_reload(app):
    """Each dataset takes 3.6 million characters, so session storage could not hold both."""
    app.open("?steps=1")
    for size in (15_001, 15_002):
        points = np.random.default_rng(size).normal(size=(size, 20))
        data = Dataset(points, np.arange(size) % 2, "ab")
        app.load(Project(data, Settings(steps=1), recipe=None))
    with app.disconnected():
        pass
    with held_back(app.page):
        shown(app, "Loss").click()
        app.page.get_by_role("option", name="Hinge", exact=True).click()
        app.reload()
    expect(shown(app, "Loss")).to_have_value("Hinge")
    assert (len(app.address) < 200, max(map(len, app.sent)) < 3_100_000) == (True, True)
    app.press("Undo")
    expect(app.player).to_have_attribute("data-points", "15001")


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
    app.page.wait_for_url("**/health")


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
