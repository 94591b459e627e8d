"""Start here, taken with a mouse, with the keyboard and with a finger."""

import numpy as np
import pytest
from playwright.sync_api import expect

from core.lessons.start_here import students

WEIGHTS = ("Bias", "Reading weight", "Practice weight")


def weights(lab):
    sliders = (lab.page.get_by_role("slider", name=name, exact=True) for name in WEIGHTS)
    texts = (slider.get_attribute("aria-valuetext") for slider in sliders)
    return np.array([float(text.replace("−", "-")) for text in texts])


def readout(lab):
    return lab.page.get_by_test_id("readout")


def prompt(lab):
    return lab.page.locator(".bl-prompt")


def mean_loss(line):
    data = students(2)
    margins = np.where(data.labels, -1, 1) * (line[0] + data.points @ line[1:])
    return np.logaddexp(0, -margins).mean()


def handles(lab):
    """In the data's units, for a line that runs from the bottom of the stage to its top."""
    (bias, reading, practice), (_, _, bottom, top) = weights(lab), lab.box
    heights = (bottom + part * (top - bottom) for part in (0.08, 0.92))
    return [(-(bias + practice * y) / reading, y) for y in heights]


@pytest.mark.journey("app")
@pytest.mark.parametrize("host", ["app", "site"], indirect=True)
def test_a_beginner_goes_from_the_first_screen_to_the_first_lesson(host):
    lab, page = host, host.page
    page.emulate_media(reduced_motion="reduce")
    lab.open().press("Start here")
    expect(readout(lab)).to_have_text("5 of 8")
    lab.drag(lab.pixel_of((2.5, 2)), lab.pixel_of((3.5, 2)))
    lab.settle()
    assert weights(lab) == pytest.approx([-6, 2, -0.5], abs=0.05)
    low, high = handles(lab)
    lab.drag(lab.pixel_of(high), lab.pixel_of((1, 4)))
    lab.settle()
    turned = weights(lab)
    assert [turned @ (1, *place) for place in (low, (1, 4))] == pytest.approx([0, 0], abs=0.1)
    expect(readout(lab)).to_have_text("6 of 8")
    lab.reload()
    assert weights(lab).tolist() == turned.tolist()

    lab.press("Next")
    page.mouse.click(*lab.pixel_of((4, 3)))
    sum_terms = page.get_by_test_id("sum").locator("span > span")
    expect(sum_terms).to_have_text(["−15", "2 × 4", "3 × 3", "2"])

    lab.press("Next")
    for name, weight in zip(WEIGHTS, ("-6", "0.8", "1.2"), strict=True):
        page.get_by_role("slider", name=name, exact=True).fill(weight)
    expect(readout(lab)).to_have_text(f"{mean_loss(np.array([-6, 0.8, 1.2])):.3f}")
    expect(prompt(lab)).to_have_attribute("data-done", "")

    lab.press("Next")
    line = weights(lab)
    lab.button("Take a step downhill").click(click_count=3)  # Faster than Python answers.
    for _ in range(3):
        slopes = [(mean_loss(line + d) - mean_loss(line - d)) / 2e-6 for d in 1e-6 * np.eye(3)]
        line = line - 0.1 * np.array(slopes)
    expect(readout(lab)).to_have_text(f"{mean_loss(line):.3f}")

    lab.press("Next")
    for rate, verdict in (("0.003", "Too small"), ("3", "Too large"), ("0.3", "About right")):
        lab.press(f"Run at {rate}")
        expect(prompt(lab)).to_contain_text(verdict)
    lab.press("Next")
    lab.press("Add a third class")
    expect(page.get_by_role("rowheader")).to_have_text(["Pass", "Fail", "Resit"])
    lab.press("Next")
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Students")
    lab.press("Go on to the first lesson")
    expect(page.get_by_role("heading", name="1. The gradient at the bottom")).to_be_visible()
    lab.go_to("Playground")
    expect(lab.player).to_have_attribute("data-points", "300")


def test_the_line_follows_the_hand_without_waiting_for_python(app):
    app.open("?lesson=start-here")
    picture = "document.querySelector('[data-testid=regions]').toDataURL()"
    before = app.page.evaluate(picture)
    with app.disconnected():
        app.drag(app.pixel_of((2.5, 2)), app.pixel_of((4.5, 2)))
        app.page.wait_for_function(f"before => {picture} !== before", arg=before)
        assert weights(app) == pytest.approx([-8, 2, -0.5], abs=0.05)


def test_it_works_by_keyboard(lab):
    page, keys = lab.page, lab.page.keyboard
    page.emulate_media(reduced_motion="reduce")
    lab.open()

    def use(control, key="Enter"):
        lab.tab_to(control)
        keys.press(key)
        lab.settle()

    use(lab.button("Start here"))
    expect(page.get_by_role("heading", name="Three numbers")).to_be_focused()
    use(page.get_by_role("slider", name="Practice weight"), "ArrowRight")
    assert weights(lab).tolist() == [-4, 2, -0.4]
    use(lab.button("Next"))
    expect(page.get_by_role("heading", name="gets a score")).to_be_focused()
    use(lab.button("Pick a point"), "Space")
    expect(readout(lab)).to_have_text("1")
    use(lab.button("Leave"))
    expect(lab.button("Start here")).to_be_focused()


def test_on_a_phone_it_is_offered_at_once_and_each_chapter_fits_the_screen(new_lab):
    lab = new_lab(viewport={"width": 375, "height": 640}, has_touch=True, reduced_motion="reduce")
    expect(lab.open().button("Start here")).to_be_in_viewport(ratio=1)
    lab.button("Start here").tap()
    lab.settle()
    stage = lab.plot.bounding_box()
    lab.touch(*(lab.pixel_of((x, 2)) for x in (2.5, 3, 3.5)))
    assert weights(lab) == pytest.approx([-6, 2, -0.5], abs=0.1)
    assert lab.plot.bounding_box() == stage
    for chapter in range(1, 7):
        controls = lab.page.locator(".bl-chapter :is(button, input)").all()
        for part in (lab.plot, prompt(lab), readout(lab), *controls, lab.button("Next")):
            expect(part, f"In chapter {chapter}").to_be_in_viewport(ratio=1)
        assert lab.plot.bounding_box()["height"] > 140
        lab.press("Next")
