"""The player on phones, tablets, small laptops and older browsers."""

import pytest
from playwright.sync_api import expect

from core import Project

pytestmark = pytest.mark.reuses_tab

OLDER_BROWSER = """
delete CanvasRenderingContext2D.prototype.reset;
delete Element.prototype.ariaPressed;
"""


def test_each_pages_stage_is_large_on_a_tablet_and_on_its_side_in_an_older_browser(lab):
    lab.open("lessons", player=False).page.evaluate(OLDER_BROWSER)
    for page, least in ("playground", 240), ("step", 240), ("compare", 180), ("overfitting", 240):
        lab.load(Project(page=page).with_options("settings", steps=9))
        if page != "playground":
            lab.press("Keep this")  # The line about the opened file goes.
        for width, height in ((820, 1180), (844, 390)):
            lab.resize(width, height)
            upright = height > width and page != "compare"
            assert lab.plot.bounding_box()["width"] > (400 if upright else least), page
            expect(lab.plot, page).to_be_in_viewport(ratio=1 if upright else 0.6)
        if page == "playground":
            expect(lab.button("Look")).to_have_attribute("aria-pressed", "true")


def test_a_finger_draws_and_scrolls_without_panning_and_its_tooltip_stays_true(lab):
    def swipe(dx, dy):
        x, y = lab.pixel(0.5, 0.5)
        lab.touch(*((x + i * dx, y + i * dy) for i in range(12)))

    lab.page.set_viewport_size({"width": 390, "height": 844})
    lab.page.emulate_media(reduced_motion="reduce")
    lab.open("?initial_weights=[[0,0,0],[0.1,0,0],[0,0,0]]&step=0&steps=20")
    data, tip = lab.project.data, lab.page.get_by_role("tooltip")
    lab.touch(lab.pixel_of(data.points[data.points[:, 0].argmin()]))
    expect(tip).to_contain_text("Class APredicted B")
    lab.button("Step forward").press("End")
    expect(tip).to_contain_text("Class APredicted A")
    lab.choose("Data", "Wine")
    expect(tip).to_be_hidden()

    lab.press("Spray")
    before = len(lab.project.data)
    lab.touch(*(lab.pixel(share, share) for share in (0.2, 0.5, 0.8)))
    assert len(lab.project.data) > before + 20

    lab.press("Look")
    box, top = lab.box, lab.plot.bounding_box()["y"]
    swipe(10, 1)
    assert lab.box[0] < box[0]
    box = lab.box
    swipe(2, -10)
    assert lab.box == box
    assert lab.plot.bounding_box()["y"] < top - 50


def test_what_decides_is_in_view_and_formulas_are_whole(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.open("?data=blobs&data.classes=5&strategy=all_pairs&degree=6&steps=5&view.probe=[0,0]")
    lab.press("Probe")
    expect(lab.page.get_by_role("columnheader", name="Summed score")).to_be_in_viewport(ratio=1)
    lab.press("Weights")
    formula = lab.page.locator(".bl-weights p").first
    expect(formula).to_contain_text("x₂⁶")
    assert formula.evaluate("p => p.scrollHeight - p.clientHeight") == 0

    lab.unfold("Show")
    lab.page.locator(".bl-layers").get_by_label("Classifier", exact=True).select_option("B vs D")
    expect(lab.page.get_by_test_id("caption")).to_have_text("One classifier: B vs D")
