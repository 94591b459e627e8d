"""Present: the keys, the focus and the screen."""

import pytest
from playwright.sync_api import expect

from core import Project
from core.lectures.lecture import Lecture, Stop, dump_lecture
from core.project.links import to_link

pytestmark = pytest.mark.reuses_tab

TITLE = "<img src=x> **one**"
RUN = Project(step=10).with_options("settings", steps=20)
CALCULATOR = RUN.replace(page="step").with_options("calculator", tab="calculator")
STOPS = (
    Stop(TITLE, r"**Why** is $\frac{a}{b}$ small?", answer="Because of *b*.", words_only=True),
    Stop("A run", link=to_link(RUN), steps=(12, 15)),
    Stop("By hand", link=to_link(CALCULATOR)),
    Stop("Compared", link=to_link(RUN.replace(page="compare"))),
)


def full_screen(lab):
    return lab.page.evaluate("document.fullscreenElement !== null")


def press(lab, key):
    lab.page.keyboard.press(key)
    lab.settle()


@pytest.mark.journey
def test_a_lecture_is_arranged_presented_left_and_resumed_by_keyboard(lab):
    page = lab.open("?steps=5").page
    lab.press("Spray")
    lab.upload("lecture.json", dump_lecture(Lecture(stops=(*STOPS[:2], *STOPS[:1:-1]))))
    page.get_by_label("Note 2", exact=True).press_sequentially("Still typing")
    page.reload()
    lab.wait_for_page(player=False)
    expect(page.get_by_label("Note 2", exact=True)).to_have_value("Still typing")
    lab.button("Up").nth(3).press("Enter")
    expect(page.get_by_label("Stop 3", exact=True)).to_have_value("By hand")
    expect(lab.button("Up").nth(2)).to_be_focused()
    lab.button("Present my lecture").press("Enter")

    bar, place = page.get_by_role("group", name="Presenting"), page.get_by_test_id("stop")
    expect(bar.locator("strong")).to_have_text([TITLE, "Why"])
    above, below = (part.bounding_box() for part in bar.locator("mfrac > *").all())
    assert above["y"] + above["height"] <= below["y"]
    assert bar.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    expect(bar).not_to_contain_text("Because")
    press(lab, "PageDown")
    expect(bar).to_contain_text("Because of b.")
    press(lab, "PageDown")
    expect(lab.player).to_have_attribute("data-step", "10")
    expect(lab.player).to_have_attribute("data-tool", "look")

    page.get_by_role("slider", name="Degree").click()
    lab.settle()
    degree = lab.project.settings.degree
    press(lab, "ArrowRight")
    assert (lab.step, lab.project.settings.degree, full_screen(lab)) == (12, degree, True)
    assert degree > 1

    press(lab, "Escape")
    expect(page.get_by_role("link", name="Lectures")).to_be_visible()
    assert not full_screen(lab)
    lab.press("Resume")
    expect(place).to_have_text("Stop 2 / 4 · 2 of 3")
    page.reload()
    lab.wait_for_page()
    press(lab, "PageDown")
    assert (lab.step, full_screen(lab)) == (15, True)
    press(lab, "ArrowRight")
    expect(page.locator(".st-key-case-0")).to_contain_text("Scores after")
    press(lab, "PageDown")
    expect(page.get_by_test_id("panel")).to_have_count(4)
    press(lab, "PageUp")
    expect(place).to_have_text("Stop 3 / 4")
    assert full_screen(lab)


def test_the_bars_buttons_leave_the_heading_clear_on_a_phone(lab):
    lab.open("lectures", player=False).resize(390, 844)
    share = lab.button("Share").bounding_box()
    assert share["x"] > 390 / 2


def test_present_cuts_no_table_and_starts_at_the_picture_on_a_phone(lab):
    page = lab.open("?steps=5&data.classes=8&view.tab=confusion").page
    lab.resize(390, 844)
    lab.choose("Data", "Spirals")
    expect(lab.plot).to_be_in_viewport(ratio=1)
    lab.press("Present")
    expect(lab.button("Leave")).to_be_in_viewport(ratio=1)
    lab.resize(844, 390)
    expect(lab.button("Rewind")).to_be_in_viewport(ratio=1)
    lab.resize(1280, 720)
    lab.button("Confusion").click()
    lab.settle()
    expect(page.get_by_test_id("confusion").get_by_role("row")).to_have_count(18)
    expect(page.get_by_test_id("confusion")).to_be_in_viewport(ratio=1)


def test_present_fills_the_screen_and_its_keys_work_wherever_the_focus_is(lab):
    page = lab.open("?steps=3000&step=7").page
    lab.press("Present")
    bar = page.get_by_role("group", name="Presenting")
    assert lab.player.evaluate("root => parseFloat(getComputedStyle(root).fontSize)") > 16
    for part in (bar, lab.player, page.get_by_role("slider", name="Learning rate")):
        expect(part).to_be_in_viewport(ratio=1)
    for hidden in (lab.button("Add class"), page.get_by_role("link", name="Lectures")):
        expect(hidden).to_be_hidden()

    lab.choose("Loss", "Hinge")
    page.keyboard.press("Space")
    expect(lab.button("Pause")).to_be_visible()
    press(lab, "Space")
    lab.choose("Strategy", "One-vs-all")
    for key, step in ("End", 3000), ("Home", 0):
        press(lab, key)
        assert lab.step == step
    page.get_by_role("slider", name="Degree").click()
    lab.settle()
    degree = lab.project.settings.degree
    press(lab, "ArrowRight")
    assert (lab.step, lab.project.settings.degree) == (1, degree)

    for opener, menu in [
        (page.get_by_role("combobox", name="Loss", exact=True), page.get_by_role("listbox")),
        (lab.button("Show (1)"), lab.button("Zoom in")),
    ]:
        opener.click()
        expect(menu).to_be_visible()
        press(lab, "Escape")
        expect(menu).to_be_hidden()
        expect(bar).to_be_visible()
    # A real Escape in full screen never reaches the page, which only learns that it is over.
    opener.click()
    page.evaluate("document.exitFullscreen()")
    expect(menu).to_be_hidden()
    expect(bar).to_be_visible()
    press(lab, "Escape")
    expect(bar).to_be_hidden()
