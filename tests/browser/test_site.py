"""The built site, from a plain file server under a sub-path."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.site import IDLE, file_server
from core import load_project, train
from player.hosts.site import command
from tests.browser.needs import missing
from tests.browser.site import SiteLab, need_runtime
from tests.browser.test_accessibility import AXE

LESSON = """
title = "Rings"
question = "Which degree? <img src='http://127.0.0.1:1/a.png'> ![b](http://127.0.0.1:1/b.png)"
choices = ["One", "Two"]
answer = 2
task = "Raise the degree."
explanation = "A **circle** is $x_1^2 + x_2^2 = r^2$."
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="module")
def site_url(browser, folder):
    need_runtime()
    (folder / "rings.toml").write_text(LESSON)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOUNDARY_LAB_LESSONS", str(folder))
        command.main([str(folder / "course/week 3")])
    with file_server(folder) as url:
        yield f"{url}/course/week%203"


@pytest.fixture
def site(browser, site_url):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        lab = SiteLab(context.new_page(), site_url)
        yield lab
        assert lab.troubles() == []
        assert [url for url in requests if not url.startswith((site_url, "blob:"))] == []


@contextmanager
def python_held_back(site):
    held = []
    site.page.context.route("**/python.zip", lambda route: held.append(route))
    yield
    expect(site.page.get_by_role("status").filter(has_text="Starting Python")).to_be_visible()
    while not held:
        site.page.wait_for_timeout(50)
    held[-1].continue_()
    site.page.context.unroute("**/python.zip")
    site.settle()


def assert_weights_are_native(site):
    project = site.project
    expected = train(project.data, project.settings).weights
    np.testing.assert_allclose(site.weights, expected.ravel(), rtol=0, atol=1e-9)


def test_draw_retrain_reload_and_share(site, folder, new_lab):
    page = site.page
    with python_held_back(site):
        page.goto(f"{site.url}/")
        site.button("Play").click()
        page.wait_for_function("document.querySelector('.bl-player').dataset.step % 300 > 1")
        site.button("Pause").click()
        site.draw_point(0.2, 0.2)
        site.field("Loss").select_option("quadratic")
        site.button("Weights").click()
        expect(site.player).to_have_attribute("data-points", "301")
    assert (len(site.project.data), site.project.settings.loss) == (301, "quadratic")
    assert_weights_are_native(site)

    site.unfold("Training")
    site.unfold("Features")
    site.type("Steps", "lots")
    expect(page.get_by_role("alert")).to_contain_text("Steps cannot be “lots”")
    expect(site.field("Steps")).to_have_value("300")
    site.choose("Loss", "Softmax")
    site.field("Degree").press("ArrowRight")
    site.settle()
    expect(site.field("Degree")).to_be_focused()
    assert site.project.settings.degree == 2
    assert_weights_are_native(site)
    site.choose("Strategy", "All-pairs")
    site.field("Batch size").press("ArrowLeft")
    site.type("Steps", "40")
    assert site.project.settings.batch_size == 128
    assert_weights_are_native(site)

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

    site.choose("Data", "Iris flowers")
    site.field("Data").select_option(label="Your data (Slanted clusters)")
    expect(site.player).to_have_attribute("data-points", "301")
    site.unfold("Share and export")
    site.upload("marks.csv", b"x,y,class\n1,2,a\n")
    expect(page.get_by_role("alert")).to_contain_text("reading a table needs the full app")
    assert site.download("Save picture").startswith(b"\x89PNG")
    saved = site.download("Save a project file")
    assert load_project(saved).data == drawn.data

    app = new_lab().open(f"?{urlsplit(page.get_by_test_id('link').input_value()).query}")
    assert (app.project.data, app.project.settings, app.step) == (drawn.data, drawn.settings, 12)
    app.draw_point(0.5, 0.9)
    app.settle()
    query = urlsplit(app.address).query
    (folder / "course/week 3/course.html").write_text(
        '<link rel="icon" href="data:,">'
        f'<iframe src="./?{query}&embed=true" width="900" height="600"></iframe>'
    )
    page.goto(f"{site.url}/course.html")
    frame = page.frame_locator("iframe")
    expect(frame.get_by_test_id("player")).to_have_attribute("data-points", "302", timeout=120_000)
    expect(frame.get_by_label("Strategy", exact=True)).to_have_value("all_pairs")
    expect(frame.get_by_role("heading")).to_be_hidden()
    frame.locator(IDLE).wait_for()
    frame.get_by_label("Loss", exact=True).select_option("hinge")
    frame.locator(IDLE).wait_for()
    page.reload()
    expect(frame.get_by_label("Loss", exact=True)).to_have_value("hinge", timeout=120_000)


def test_a_prediction_and_a_challenge_outlast_leaving_and_coming_back(site):
    page = site.page
    site.open("?lesson=rings")
    dialog, bar = page.get_by_role("dialog"), page.get_by_role("region", name="Lesson")
    expect(dialog).to_contain_text("These need the full app")
    site.press("Show the explanation")
    expect(dialog).to_contain_text("Make a prediction first")
    dialog.get_by_role("radio", name="One").check()
    site.press("Show the explanation")
    expect(dialog).to_contain_text("Not quite. The answer: Two")
    expect(dialog.locator("math msubsup")).to_have_count(2)
    expect(dialog.locator("img")).to_have_count(0)

    site.press("19. Challenge: ten steps only")
    site.field("Your answer").press_sequentially("They <add> up")
    site.press("Open the live set-up")
    expect(bar).to_contain_text("✗")
    expect(site.field("Loss")).to_be_disabled()
    site.unfold("Training")
    site.type("Learning rate", "25")
    expect(bar).to_contain_text("Goal met")

    site.draw_point(0.5, 0.5)
    page.goto("about:blank")
    page.go_back()
    expect(bar).to_contain_text("Locked, but changed: Data", timeout=120_000)
    site.press("Put back")
    expect(bar).to_contain_text("Goal met")
    site.press("Lessons")
    answers = site.download("Download my answers").decode()
    assert "They &lt;add&gt; up" in answers
    assert "✓ Goal met" in answers
    assert f'href="{site.url}/?' in answers


def test_a_change_interrupts_a_long_run(site):
    site.open("?data.size=3000&data.classes=4&degree=3&steps=10")
    site.unfold("Training")
    site.field("Steps").fill("30000")
    site.field("Steps").press("Enter")
    expect(site.page.get_by_role("status").filter(has_text="Training")).to_be_visible()
    site.type("Steps", "20")
    assert (site.project.settings.steps, site.page.evaluate("starts")) == (20, 2)


def test_without_python_it_says_so_and_still_plays_and_fits_a_phone(site):
    if not AXE.exists():
        missing("axe-core (it needs npm)")
    page = site.page
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.add_init_script(path=AXE)
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{site.url}/")
    expect(page.get_by_text("Python could not run")).to_be_visible()
    site.button("Rewind").click()
    expect(site.player).to_have_attribute("data-step", "0")
    site.button("Settings").click()
    for fold in page.locator(".bl-fold > summary").all():
        fold.click()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        faults = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [f for f in faults if f["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
