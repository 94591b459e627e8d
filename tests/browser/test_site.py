"""The built site, from a plain file server under a sub-path."""

import re
import shutil
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from core import Dataset, load_project, train
from core.project.links import pack_points
from player import palette
from player.hosts.site import command
from tests.browser.hosts import shown
from tests.browser.needs import missing

AXE = ROOT / "node_modules/axe-core/axe.min.js"


@contextmanager
def python_held_back(site):
    held = []
    site.page.context.route("**/python.zip", lambda route: held.append(route))
    yield
    expect(site.page.get_by_role("status").filter(has_text="Starting Python")).to_be_visible()
    while not held:
        site.page.evaluate("new Promise(requestAnimationFrame)")
    held[-1].continue_()
    site.page.context.unroute("**/python.zip")
    site.settle()


def assert_weights_are_native(site):
    project = site.project
    expected = train(project.data, project.settings).weights
    np.testing.assert_allclose(site.weights, expected.ravel(), rtol=0, atol=1e-9)


@pytest.mark.journey
def test_draw_retrain_reload_and_share(site, lab):
    page, requests = site.page, []
    page.context.on("request", lambda request: requests.append(request.url))
    with python_held_back(site):
        page.goto(f"{site.url}/")
        page.wait_for_function("document.querySelector('.bl-player')?.dataset.step % 300 > 1")
        site.button("Pause").click()
        site.draw_point(0.2, 0.3)
        shown(site, "Loss").click()
        page.get_by_role("option", name="Quadratic", exact=True).click()
        site.button("Weights").click()
        expect(site.player).to_have_attribute("data-points", "301")
    assert (len(site.project.data), site.project.settings.loss) == (301, "quadratic")
    site.choose("Strategy", "All-pairs")
    assert_weights_are_native(site)

    site.unfold("More settings")
    site.type("Steps", "lots")
    expect(page.get_by_role("alert")).to_contain_text("Steps cannot be “lots”")
    page.get_by_label("Batch size", exact=True).press("ArrowLeft")
    site.type("Steps", "40")
    assert site.project.settings.batch_size
    assert_weights_are_native(site)
    page.keyboard.press("Escape")

    site.seek(12)
    with python_held_back(site):  # The picture is back before Python is, and so is a new stroke.
        page.reload()
        site.draw_point(0.8, 0.8)
        page.reload()
        expect(site.player).to_have_attribute("data-points", "302")
        expect(site.player).to_have_attribute("data-step", "12")
    site.press("Undo")
    drawn = site.project
    assert (len(drawn.data), drawn.settings.strategy, drawn.step) == (301, "all_pairs", 12)

    site.unfold("Share")
    assert site.download("Stage (PNG)").startswith(b"\x89PNG")
    assert load_project(site.download("Project file")).data == drawn.data
    lab.open("?" + page.get_by_test_id("link").input_value().partition("?")[2])
    assert (lab.project.data, lab.project.settings, lab.step) == (drawn.data, drawn.settings, 12)
    assert [url for url in requests if not url.startswith((site.url, "blob:"))] == []
    archives = {url.rpartition("/")[2] for url in requests if url.endswith(".zip")}
    assert archives == {"packages.zip", "python.zip", "python_stdlib.zip"}


def test_a_late_answer_leaves_the_link_and_the_history_true(site):
    page = site.start().page
    for title in ("Compare", "Playground"):
        site.go_to(title)
    with site.disconnected():
        site.draw_point(0.2, 0.3)
        site.unfold("Share")
        expect(site.button("Copy")).to_be_disabled()
        page.go_back()
    expect(page.get_by_test_id("playground")).to_have_attribute("data-page", "compare")
    page.go_forward()
    expect(site.player).to_have_class(re.compile("bl-playground"))
    site.settle()
    site.unfold("Share")
    expect(site.button("Copy")).to_be_enabled()
    assert "points=" in page.get_by_test_id("link").input_value()


def test_a_link_shows_its_points_and_how_much_has_come_while_python_loads(site):
    page, drawn = site.page, Dataset([[0, 0], [4, 1], [1, 2]], [0, 1, 1], ["<a>", "b"])
    page.context.route("**/python.zip", lambda route: None)
    picture = page.get_by_role("img", name="This link's points")
    page.goto(f"{site.url}/?points={pack_points(drawn)}")
    expect(picture.locator("g")).to_have_count(3)
    first, second, third = (marker.bounding_box() for marker in picture.locator("g").all())
    assert first["x"] < third["x"] < second["x"] and first["y"] > second["y"] > third["y"]
    expect(picture.locator("circle")).to_have_attribute("fill", palette.color(0))
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"\b(19|20) of (19|20) MB"))
    assert 0.45 < page.get_by_role("progressbar").evaluate("bar => bar.value") <= 0.5
    with python_held_back(site):
        page.goto(f"{site.url}/?data=digits&columns=all&steps=20")
        expect(picture.locator("g")).to_have_count(1797)
    expect(picture).to_have_count(0)
    site.press("Weights")
    expect(page.get_by_test_id("weight-images").locator("canvas")).to_have_count(10)


def test_a_run_that_was_changed_stands_still_while_python_starts_and_then_plays_on(site):
    page = site.page
    page.add_init_script("""
        const [send, late] = [Worker.prototype.postMessage, []];
        Worker.prototype.postMessage = function (message) {
            if (typeof message === "string" && !window.released) late.push([this, message]);
            else send.call(this, message);
        };
        window.release = () => {
            window.released = true;
            for (const [worker, request] of late) send.call(worker, request);
        };""")
    page.goto(site.url)
    page.get_by_role("combobox", name="Loss").click()
    page.get_by_role("option", name="Hinge", exact=True).click()
    page.wait_for_function("document.querySelector('progress')?.value > 0.9", timeout=60_000)
    page.get_by_role("slider", name="Step").fill("0")
    site.button("Play").click()
    page.evaluate("async () => { for (let i = 60; i--;) await new Promise(requestAnimationFrame)}")
    assert site.step == 0
    page.evaluate("release()")
    expect(site.player).not_to_have_attribute("data-step", "0")


def test_it_runs_from_a_disk(site, www):
    site.open(f"{(www / 'course/week 3/index.html').as_uri()}?data=rings")
    site.choose("Loss", "Hinge")
    site.unfold("Share")
    assert load_project(site.download("Project file")) == site.project
    expect(site.page.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize("name", ["worker.js", "pyodide.asm.js", "python_stdlib.zip"])
def test_a_missing_file_is_named(site, name):
    site.page.context.route(f"**/{name}", lambda route: route.fulfill(status=404))
    site.page.goto(f"{site.url}/?data=rings")
    expect(site.page.get_by_role("status")).to_contain_text(f"/{name} could not be")


def test_progress_outlasts_leaving_and_is_not_shared_with_another_course(site, www):
    page = site.page
    site.open("?lesson=rings")
    article, bar = page.get_by_role("article"), page.get_by_role("region", name="Lesson")
    article.get_by_role("radio", name="One").check()
    site.press("Show the explanation")
    expect(article).to_contain_text("Not quite. The answer: Two")
    expect(article.locator("math msubsup")).to_have_count(2)
    expect(article.locator("img")).to_have_count(0)
    page.get_by_role("button", name="ten steps only").click()
    expect(article).to_contain_text("ten steps only")
    page.get_by_label("Your answer").press_sequentially("They <add> up")
    site.press("Open the live set-up")
    site.unfold("More settings")
    site.type("Exact rate", 25)
    expect(bar).to_contain_text("Goal met")

    (www / "other").symlink_to(www / "course/week 3")
    site.open(f"{site.url.removesuffix('/course/week%203')}/other/?lesson=rings")
    expect(page.get_by_role("navigation", name="Lessons")).not_to_contain_text("Done")
    article.get_by_role("radio", name="Two").check()
    page.once("dialog", lambda dialog: dialog.accept())
    site.unfold("Save or clear your answers")
    site.press("Start afresh")
    expect(article.get_by_role("radio", name="Two")).not_to_be_checked()

    page.go_back()
    site.settle()
    expect(bar).to_contain_text("Goal met")
    site.go_to("Lessons")
    site.unfold("Save or clear your answers")
    answers = site.download("Download my answers").decode()
    expected = ("They &lt;add&gt; up", "✓ Goal met", "right: 0 of 1", f'href="{site.url}/?')
    assert [words for words in expected if words not in answers] == []


def test_without_python_it_says_so_and_still_plays_and_fits_a_phone(site):
    if not AXE.exists():
        missing("axe-core (it needs npm)")
    page = site.page
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.add_init_script(path=AXE)
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{site.url}/")
    expect(page.get_by_text("pyodide.asm.wasm could not be fetched (404)")).to_be_visible()
    site.button("Rewind").click()
    expect(site.player).to_have_attribute("data-step", "0")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        faults = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [f for f in faults if f["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_until_python_has_started_nothing_is_said_of_progress_that_it_has_not_read(site, www):
    (lessons := www / "one lesson").mkdir()
    shutil.copy(www / "rings.toml", lessons)
    command.main([str(www / "lessons first"), "--lessons", str(lessons)])
    address = f"{site.url.removesuffix('/course/week%203')}/lessons%20first/"
    page, name = site.page, site.page.get_by_label("Your name")
    with python_held_back(site):  # For a new student, the page that was built is true.
        page.goto(address)
        name.fill("Ada")
    page.get_by_role("radio", name="Two").check()
    site.press("Show the explanation")
    with python_held_back(site):  # So is the picture of a tab that is reloaded.
        page.reload()
        expect(name).to_have_value("Ada")

    def assert_nothing_is_claimed():
        expect(page.get_by_text("Starting Python")).to_be_visible()
        page.evaluate("new Promise(requestAnimationFrame)")
        expect(name).to_have_count(0)
        expect(page.get_by_text("of 1 done")).to_have_count(0)

    page.goto(f"{address}missing")
    page.evaluate("sessionStorage.clear()")  # As on another day.
    with python_held_back(site):
        page.goto(address)
        assert_nothing_is_claimed()
    expect(name).to_have_value("Ada")
    expect(page.get_by_text("1 of 1 done")).to_be_visible()

    page.goto(f"{address}missing")
    page.evaluate("localStorage.clear()")  # The tab's picture is now out of date.
    with python_held_back(site):
        page.go_back()
        assert_nothing_is_claimed()
    expect(name).to_have_value("")


def test_start_here_says_that_it_waits_for_python_and_shows_no_other_points(site):
    page = site.page
    with python_held_back(site):
        page.goto(f"{site.url}/")
        site.button("Start here").click()
        expect(page.get_by_text("Start here opens in a moment")).to_be_visible()
        expect(site.button("Opening…")).to_be_visible()
    expect(page.get_by_role("heading", name="Three numbers")).to_be_visible()
    previews = []
    page.on("request", lambda request: "/points/" in request.url and previews.append(request.url))
    with python_held_back(site):
        page.goto(f"{site.url}/?lesson=start-here-5&step=0")
        expect(page.get_by_text("Starting Python")).to_be_visible()
    expect(page.get_by_role("heading", name="Let it run")).to_be_visible()
    assert previews == []
