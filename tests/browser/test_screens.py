"""The player on phones, tablets, small laptops and older browsers."""

from playwright.sync_api import expect

OLDER_BROWSER = """
delete CanvasRenderingContext2D.prototype.reset;
delete Element.prototype.ariaPressed;
"""


def test_the_stage_is_large_and_in_view_on_a_tablet_and_a_phone_on_its_side(lab):
    lab.page.add_init_script(OLDER_BROWSER)
    for path, least in (("", 240), ("step", 240), ("compare", 180), ("overfitting", 240)):
        lab.open(path)
        for width, height in ((820, 1180), (844, 390)):
            lab.page.set_viewport_size({"width": width, "height": height})
            lab.settle()
            upright = height > width and path != "compare"
            assert lab.plot.bounding_box()["width"] > (400 if upright else least), path
            expect(lab.plot).to_be_in_viewport(ratio=1 if upright or not path else 0.6)
            if not path:
                expect(lab.button("Play")).to_be_in_viewport(ratio=1)
                expect(lab.button("Look")).to_have_attribute("aria-pressed", "true")


def test_a_finger_scrolls_without_panning_and_its_tooltip_stays_true(new_lab):
    lab = new_lab(viewport={"width": 390, "height": 844}, has_touch=True)
    lab.open("?initial_weights=[[0,0,0],[0.1,0,0],[0,0,0]]&step=0&steps=20")
    touch = lab.page.context.new_cdp_session(lab.page)

    def swipe(dx, dy):
        x, y = lab.pixel(0.5, 0.5)
        for i in range(12):
            kind, points = "touchMove" if i else "touchStart", [{"x": x + i * dx, "y": y + i * dy}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        lab.settle()

    data, tip = lab.project.data, lab.page.get_by_role("tooltip")
    lab.page.touchscreen.tap(*lab.pixel_of(data.points[data.points[:, 0].argmin()]))
    expect(tip).to_contain_text("Class APredicted B")
    lab.button("Play").tap()
    expect(tip).to_contain_text("Class APredicted A")
    lab.choose("Data", "Wine")
    expect(tip).to_be_hidden()

    box, top = lab.box, lab.plot.bounding_box()["y"]
    swipe(10, 1)
    assert lab.box[0] < box[0]
    box = lab.box
    swipe(2, -10)
    assert lab.box == box
    assert lab.plot.bounding_box()["y"] < top - 50


def test_what_decides_is_in_view_and_formulas_are_whole(new_lab):
    lab = new_lab(viewport={"width": 1280, "height": 720})
    lab.open("?data=blobs&data.classes=5&strategy=all_pairs&degree=6&steps=5&view.probe=[0,0]")
    lab.press("Probe")
    expect(lab.page.get_by_role("columnheader", name="Summed score")).to_be_in_viewport(ratio=1)
    lab.press("Weights")
    formula = lab.page.locator(".bl-weights p").first
    expect(formula).to_contain_text("x₂⁶")
    assert formula.evaluate("p => p.scrollHeight - p.clientHeight") == 0

    lab.page.locator(".bl-show summary").click()
    lab.page.locator(".bl-show").get_by_label("Classifier", exact=True).select_option("B vs D")
    expect(lab.page.get_by_test_id("caption")).to_have_text("One classifier: B vs D")
