"""The app with ?embed=true."""

from urllib.parse import urlsplit

from playwright.sync_api import expect


def test_an_embedded_app_stays_just_the_playground(lab):
    page = lab.page

    def assert_bare(points):
        expect(lab.player).to_have_attribute("data-points", str(points))
        lab.settle()
        expect(page.get_by_test_id("stSidebar")).to_be_hidden()
        expect(page.get_by_role("link", name="Compare")).to_have_count(0)
        assert urlsplit(lab.address).query.split("&").count("embed=true") == 1

    page.goto(f"{lab.url}/?embed=true&data=rings")
    assert_bare(300)
    lab.choose("Loss", "Hinge")
    lab.draw_point(0.5, 0.5)
    assert_bare(301)
    page.reload()
    assert_bare(301)
    assert lab.project.settings.loss == "hinge"

    # A lesson needs the settings, and the way there and back keeps the app embedded.
    page.goto(f"{lab.url}/lessons?embed=true&lesson=25-ten-steps")
    lab.wait_for_page(player=False).press("Open the live set-up")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Training")
    page.get_by_role("button", name="Close the lesson").locator("visible=true").click()
    assert_bare(300)
