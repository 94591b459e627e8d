"""A table is in no address and no request, yet outlasts a reload and travels in a link."""

import pytest
from playwright.sync_api import expect

from core import Project, read_table
from core.project.links import shared_link
from tests.browser.hosts import shown

TABLE = b"dose,weight,outcome\n70011,80011,ill\n70012,80013,ill\n70016,80017,well\n70017,80015,well"
DATA = read_table(TABLE).to_dataset()
SECRETS = ("points=", "dose", "outcome", "7001.", "70011", "frame=", "probe=")


@pytest.mark.parametrize("host", ["app", "site"], indirect=True)
@pytest.mark.journey("site")
def test_no_request_and_no_address_holds_a_table_that_a_link_still_carries(host):
    page, seen = host.page, []
    page.context.on("request", lambda sent: seen.append(f"{sent.url} {sent.headers}"))
    host.start().upload("patients.csv", TABLE)
    host.draw_point(0.5, 0.5)
    host.settle()
    host.go_to("Compare")
    work = host.project
    seen.append(host.address)
    host.reload()
    assert (host.project, len(work.data)) == (work, 5)
    host.unfold("Share")
    link = page.get_by_test_id("link").input_value()

    # In a browser that has never had the table, and with only what follows the "?".
    with page.context.browser.new_context() as context:
        context.on("request", lambda sent: seen.append(f"{sent.url} {sent.headers}"))
        other = type(host)(context.new_page(), host.url).open(link[link.index("?") :])
        expect(other.page.get_by_test_id("playground")).to_have_attribute("data-page", "compare")
        assert other.project == work
        other.reload()
        assert other.project == work
        seen.append(other.address)
    assert [each for each in seen if any(secret in each for secret in SECRETS)] == []


@pytest.mark.parametrize("host", ["app", "site"], indirect=True)
def test_a_link_opens_though_it_differs_from_the_address_only_after_its_hash(host):
    host.open("?loss=hinge")
    points = shared_link(Project(DATA, recipe=None)).partition("#")[2]
    with host.page.expect_event("load"):
        host.page.evaluate("(points) => { location.hash = points; }", points)
    host.wait_for_page()
    expect(shown(host, "Loss")).to_have_value("Hinge")
    assert (host.project.data, "#" in host.address) == (DATA, False)
