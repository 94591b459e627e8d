"""The app and the site in frames, and with ?embed=true."""

from contextlib import nullcontext
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from core import load_project
from tests.browser.hosts import TABLE, Site, shown
from tests.browser.jupyter import Part
from tests.browser.proxy import PREFIX, StrippingProxy

FRAME = '<link rel="icon" href="data:,"><iframe src="{}" width="1200" height="700"></iframe>'


def framed(page, index=0):
    return Part(page.frame_locator(f"iframe >> nth={index}").locator("body"))


@pytest.mark.parametrize("host", ["app", "site"], indirect=True)
def test_two_frames_with_one_address_each_keep_their_own_work(host):
    page, course = host.page, f"{host.url}/course.html"
    frames = 2 * FRAME.format(f"{host.url}/?embed=true")
    page.route(course, lambda route: route.fulfill(body=frames, content_type="text/html"))
    page.set_viewport_size({"width": 1366, "height": 1500})
    page.goto(course)
    first, second = framed(page, 0), framed(page, 1)
    first.settle().choose("Loss", "Hinge")
    second.settle().draw_point(0.5, 0.3)
    second.settle()
    if isinstance(host, Site):  # It shows the work without waiting for Python.
        page.context.route("**/python.zip", lambda route: None)
    page.reload()
    for frame, loss, points in ((first, "Hinge", "300"), (second, "Softmax", "301")):
        expect(frame.player).to_have_attribute("data-points", points, timeout=60_000)
        expect(shown(frame, "Loss")).to_have_value(loss)
        expect(frame.page.locator("header").get_by_text("Compare")).to_be_hidden()
    for frame in page.frames[1:]:
        assert urlsplit(frame.evaluate("location.href")).query.split("&").count("embed=true") == 1


@pytest.mark.parametrize("host", ["app", "site"], indirect=True)
def test_an_embedded_page_has_a_way_to_its_lessons_and_answers_and_back(host):
    host.open("?data=rings&embed=true")
    host.press("Lessons")
    host.page.get_by_role("radio", name="They grow shorter").check()
    host.settle()
    host.unfold("Save or clear your answers")
    assert b"They grow shorter" in host.download("Download my answers")
    host.press("Playground")
    expect(shown(host, "Data")).to_have_value("Rings")
    expect(host.page.get_by_role("alert").filter(has_text="blocks downloads")).to_have_count(0)


def sandboxed(site, query, allowed=""):
    """The site in a frame, on another page of the plain file server."""
    sandbox = f'<iframe sandbox="allow-scripts {allowed}"'
    frame = FRAME.format(f"{site.url}/{query}").replace("<iframe", sandbox)
    course = f"{site.url}/course.html"
    site.page.route(course, lambda route: route.fulfill(body=frame, content_type="text/html"))
    site.page.goto(course)
    return framed(site.page)


def test_it_reads_and_trains_in_the_strictest_sandbox_and_tells_of_a_lost_download(site):
    site.page.context.grant_permissions(["clipboard-read"])
    frame = sandboxed(site, "?data=rings&embed=true").settle()
    frame.upload("mine.csv", TABLE)
    frame.choose("Loss", "Hinge")
    frame.unfold("Share")
    frame.button("Project file").click()
    alert = frame.page.locator(".bl-notice", has_text="boundary_lab_project.json did not arrive")
    alert.get_by_role("button", name="Copy the file's text").click()
    copied = load_project(site.page.evaluate("navigator.clipboard.readText()"))
    assert (copied.settings.loss, copied.data.class_names) == ("hinge", ("p", "q"))
    alert.get_by_role("link", name="Open it in its own tab").click()  # No tab may open.
    address = alert.get_by_label("Copy this address").input_value()
    assert address.startswith(site.url) and "loss=hinge" in address and "embed" not in address


@pytest.mark.parametrize("downloads", ["allow-downloads", ""])
def test_a_download_is_doubted_only_where_it_may_be_blocked(site, downloads):
    site.page.context.route("**/python.zip", lambda route: route.abort())  # A picture needs none.
    frame = sandboxed(site, "", f"allow-same-origin {downloads}")
    frame.unfold("Share")
    with site.page.expect_download() if downloads else nullcontext():
        frame.button("Stage (PNG)").click()
    expect(frame.page.get_by_text(".png did not arrive")).to_have_count(0 if downloads else 1)


def test_a_sandbox_in_which_python_cannot_start_has_a_way_out(site):
    site.page.context.route("**/scripts/packages.zip.js", lambda route: route.fulfill(status=404))
    frame = sandboxed(site, "?embed=true", "allow-popups allow-popups-to-escape-sandbox")
    expect(frame.page.get_by_text("scripts/packages.zip.js could not be fetched")).to_be_visible()
    expect(frame.player).to_have_attribute("data-points", "300")  # The opening run still plays.
    with site.page.context.expect_page() as opened:
        frame.page.get_by_role("link", name="Open it in its own tab").click()
    expect(opened.value.get_by_role("heading", name="Boundary Lab")).to_be_visible()
    assert opened.value.evaluate("origin") != "null"


def test_the_work_outlasts_a_host_that_reloads_its_frame_at_the_new_page(server, lab):
    """Streamlit Community Cloud follows a change of page in its own address, but not the query."""
    with StrippingProxy(server.port) as proxy:
        page, origin = lab.page, proxy.url.removesuffix(PREFIX)
        proxy.pages |= {path: FRAME.format(PREFIX + path) for path in ("/", "/compare")}
        page.goto(origin)
        app = framed(page).settle()
        app.choose("Loss", "Hinge")
        app.draw_point(0.5, 0.3)
        for title, path, name in (
            ("Compare", "/compare", "compare"),
            ("Playground", "/", "playground"),
        ):
            app.settle().page.get_by_role("link", name=title).click()
            expect(app.page.get_by_test_id("playground")).to_have_attribute("data-page", name)
            app.settle()
            page.evaluate("(path) => history.pushState(null, '', path)", path)
            page.reload()
            expect(app.player).to_have_attribute("data-points", "301", timeout=60_000)
        expect(shown(app, "Loss")).to_have_value("Hinge")
        assert proxy.outside_prefix == []
