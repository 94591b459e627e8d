"""The player on phones, tablets, small laptops and older browsers."""

import pytest
from playwright.sync_api import expect

from core import Project
from core.project.links import from_link

pytestmark = pytest.mark.reuses_tab

PHONES = (390, 664), (844, 390)  # Upright, as much as a browser leaves of it; and on its side.
TABLET, SMALL_LAPTOP = (820, 1180), (1280, 720)
NAMES = [f"Iris of the northern meadow variety number {n}" for n in ("one", "two", "six", "ten")]
FLOWERS = "u,v,kind\n" + "".join(f"{i % 7},{i * i % 11},{NAMES[i % 4]}\n" for i in range(60))
# Whether it is wholly on the screen, with nothing over it. The stage covers what scrolls.
IN_SIGHT = """(part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    return edges.every((at) => part.contains(document.elementFromPoint(...at)));
}"""
OLDER_BROWSER = """
delete CanvasRenderingContext2D.prototype.reset;
delete Element.prototype.ariaPressed;
"""


def in_sight(*parts):
    return all(part.evaluate(IN_SIGHT) for part in parts)


def test_an_exploration_is_seen_together_with_the_stage_on_every_screen(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.open("?steps=9")
    for size in (*PHONES, TABLET):
        lab.resize(*size)
        lab.explore("Beat the machine")
        assert in_sight(lab.plot, lab.page.get_by_test_id("scoreboard"), lab.button("Close")), size
        lab.press("Close")
    lab.load(from_link('?data=xor&degree=2&steps=9&terms_off=["x1^2","x2^2"]&view.explore=lift'))
    lift = lab.page.get_by_test_id("space")
    assert in_sight(lab.plot, lift)
    assert min(lift.bounding_box()[side] for side in ("width", "height")) > 330


@pytest.mark.parametrize("size", PHONES)
def test_on_a_phone_the_picture_stays_in_sight_of_whatever_is_set_or_read(lab, size):
    page = lab.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    lab.open("?steps=9")
    assert in_sight(lab.plot, lab.button("Play"), page.get_by_test_id("loss-chart"))
    assert lab.plot.bounding_box()["height"] > 240

    rate = page.get_by_role("slider", name="Learning rate")
    rate.focus()
    assert in_sight(lab.plot, rate)
    assert rate.bounding_box()["width"] / int(rate.get_attribute("max")) > 5  # Pixels to a stop.
    lab.unfold("More settings")
    assert in_sight(lab.plot, page.get_by_role("dialog"))
    page.keyboard.press("Escape")
    lab.unfold("Data")
    assert in_sight(page.get_by_role("option").first)
    page.keyboard.press("Escape")
    lab.touch(lab.pixel(0.5, 0.5))
    assert in_sight(lab.plot, page.get_by_test_id("probe"))

    lab.upload("flowers.csv", FLOWERS.encode())
    for name in page.locator(".bl-chip > span").all():
        assert name.bounding_box()["width"] > 60
    lab.unfold("Edit classes")
    merge = page.get_by_role("button", name="Merge into").first
    assert in_sight(merge)
    assert merge.evaluate("item => item.scrollWidth <= item.clientWidth")
    page.keyboard.press("Escape")

    lab.unfold("Data")
    page.get_by_text("Classify new rows with this model").click()
    page.get_by_label("Rows to classify").fill("u,v\n1,2\n3,4")
    lab.press("Classify")
    assert in_sight(page.get_by_test_id("new-rows").get_by_role("status"))


def test_the_bar_squeezes_neither_its_buttons_nor_its_sliders_at_any_width(lab):
    lab.open("?steps=3")
    for width in (320, 500, 700, 820, 980, 1024, 1280):
        lab.resize(width, 900)
        tops = [lab.button(name).bounding_box()["y"] for name in ("More settings", "Present")]
        assert tops[0] == pytest.approx(tops[1], abs=2), width
        for value in lab.page.locator(".bl-slider > span").all():
            assert value.evaluate("value => value.scrollWidth <= value.clientWidth"), width
        rate = lab.page.get_by_role("slider", name="Learning rate")
        assert rate.bounding_box()["width"] > 130, width


def test_compare_keeps_play_on_a_small_laptop_under_any_lines(lab):
    lab.page.set_viewport_size({"width": SMALL_LAPTOP[0], "height": SMALL_LAPTOP[1]})
    lab.open("compare?data=penguins&steps=9")
    assert in_sight(lab.button("Play"))
    lab.load(from_link("compare?data=penguins&steps=9&lesson=06-masking"))
    assert in_sight(lab.button("Play"))


def test_a_lost_server_leaves_the_tools_free_and_is_told_in_one_line(app):
    app.open("?steps=9&data.size=30")
    line = app.page.get_by_text("The server is not answering")
    with app.disconnected():
        expect(line).to_be_visible(timeout=60_000)
        expect(app.page.get_by_text("Connection error")).to_have_count(0)
        app.draw_point(0.5, 0.5)
    expect(line).to_be_hidden()
    assert len(app.project.data) == 31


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
    lab.button("Rewind").evaluate("button => button.closest('.bl-shell').scrollIntoView()")
    box, top = lab.box, lab.button("Look").bounding_box()["y"]
    swipe(10, 1)
    assert lab.box[0] < box[0]
    box = lab.box
    swipe(2, -10)
    assert lab.box == box
    assert lab.button("Look").bounding_box()["y"] < top - 50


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
