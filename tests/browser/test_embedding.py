"""The app and the site in frames, and with ?embed=true."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Site, shown
from tests.browser.jupyter import Part
from tests.browser.proxy import PREFIX, StrippingProxy

pytest_plugins = ["tests.browser.host_fixtures"]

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
