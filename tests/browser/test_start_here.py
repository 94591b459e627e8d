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
    """In the data's units, for a line from the bottom of the stage to its left side or its top."""
    (bias, reading, practice), (left, _, bottom, top) = weights(lab), lab.box
    heights = bottom, min(top, -(bias + reading * left) / practice)
    low, high = (np.array([-(bias + practice * y) / reading, y]) for y in heights)
    return [low + part * (high - low) for part in (0.08, 0.92)]


@pytest.mark.journey("app")
@pytest.mark.parametrize("host", ["app", "site"], indirect=True)
def test_a_beginner_goes_from_the_first_screen_to_the_first_lesson(host):
    lab, page = host, host.page
    page.emulate_media(reduced_motion="reduce")
    lab.open().press("Start here")
    expect(readout(lab)).to_have_text("5 of 8")
    low, high = handles(lab)
    lab.drag(lab.pixel_of(high), lab.pixel_of((1, 4)))
    lab.settle()
    turned = weights(lab)
    assert [turned @ (1, *place) for place in (low, (1, 4))] == pytest.approx([0, 0], abs=0.1)
    expect(readout(lab)).to_have_text("7 of 8")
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
    app.open().press("Start here")
    picture = "document.querySelector('[data-testid=regions]').toDataURL()"
    before = app.page.evaluate(picture)
    with app.disconnected():
        app.drag(app.pixel_of((1.5, 1.5)), app.pixel_of((4, 1.5)))
        app.page.wait_for_function(f"before => {picture} !== before", arg=before)
        assert weights(app) == pytest.approx([-5, 0.8, 1.2], abs=0.05)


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
    assert weights(lab).tolist() == [-3, 0.8, 1.3]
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
    lab.touch(*(lab.pixel_of((x, 1.5)) for x in (1.5, 3, 4)))
    assert weights(lab) == pytest.approx([-5, 0.8, 1.2], abs=0.1)
    assert lab.plot.bounding_box() == stage
    for chapter in range(1, 7):
        controls = lab.page.locator(".bl-chapter :is(button, input)").all()
        for part in (lab.plot, prompt(lab), readout(lab), *controls, lab.button("Next")):
            expect(part, f"In chapter {chapter}").to_be_in_viewport(ratio=1)
        assert lab.plot.bounding_box()["height"] > 140
        lab.press("Next")
    rate = lab.page.get_by_role("slider", name="Learning rate")
    note = lab.page.get_by_text("The size of a step.")
    note.evaluate("note => note.scrollIntoView({block: 'end'})")
    for part in (rate, lab.plot, lab.page.locator(".bl-side > .bl-chart")):
        expect(part).to_be_in_viewport(ratio=1)
    assert abs(rate.bounding_box()["y"] - note.bounding_box()["y"]) < 40

    lab.page.get_by_test_id("stExpandSidebarButton").tap()
    lab.page.get_by_role("link", name="Lessons", exact=True).tap()
    expect(lab.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


@pytest.mark.parametrize("host", ["app", "site"], indirect=True)
def test_the_browsers_back_goes_through_the_chapters_to_where_it_was_opened(host):
    lab, page = host, host.page
    heading = page.locator(".bl-start h2")
    lab.open("?data=rings").press("Start here")
    lab.press("Next")
    lab.press("Next")
    for move, chapter in ((page.go_back, 2), (page.go_forward, 3), (page.go_back, 2)):
        move()
        expect(heading).to_contain_text(f"{chapter} of 6")
    page.go_back()
    page.go_back()
    expect(heading).to_have_count(0)
    page.wait_for_function("location.search.includes('data=rings')")

    lab.go_to("Lessons")
    page.locator(".bl-shell").get_by_role("button", name="Start here").click()
    expect(heading).to_be_visible()
    lab.settle()
    page.go_back()
    expect(page.get_by_role("navigation", name="Lessons")).to_be_visible()


# Over some frames of play, how often a point's ✕ and the colour under the point disagree.
CROSSES = """async (points) => {
    const [marks, regions] = ["exploration-marks", "regions"].map((id) =>
        document.querySelector(`[data-testid=${id}]`));
    const { left, top, width, height } = marks.getBoundingClientRect();
    const radius = Math.max(8, Math.min(12, Math.round(Math.min(width, height) / 42)));
    const at = (canvas, x, y) => canvas.getContext("2d").getImageData(
        (x - left) * canvas.width / width, (y - top) * canvas.height / height, 1, 1).data;
    const seen = { crossed: 0, contradicted: 0 };
    for (let frame = 0; frame < 90; frame++) {
        await new Promise(requestAnimationFrame);
        for (const [x, y, passes] of points) {
            const around = [[-9, 0], [9, 0], [0, -9], [0, 9]].map(([dx, dy]) =>
                at(regions, x + dx, y + dy)).map(([red, , blue]) => red > blue);
            if (new Set(around).size > 1) continue;
            const crossed = at(marks, x + 1.35 * radius, y - 1.35 * radius)[3] > 0;
            seen.crossed += crossed;
            seen.contradicted += crossed === (around[0] === passes);
        }
    }
    return seen;
}"""


def test_the_crosses_agree_with_the_regions_during_a_run(lab):
    lab.open().press("Start here")
    for _ in range(4):
        lab.press("Next")
    data = students(2)
    points = [[*lab.pixel_of(p), not k] for p, k in zip(data.points, data.labels, strict=True)]
    lab.button("Run at 3").click()
    expect(prompt(lab)).to_contain_text("Watch")
    seen = lab.page.evaluate(CROSSES, points)
    assert seen["crossed"] > 0 and seen["contradicted"] == 0


# At each frame of a run: the loss, the table of weights, and the colours at some pixels.
FRAMES = """async (pixels) => {
    const frames = [];
    do {
        await new Promise(requestAnimationFrame);
        const regions = document.querySelector("[data-testid=regions]");
        const { left, top, width, height } = regions.getBoundingClientRect();
        const colours = pixels.map(([x, y]) => [...regions.getContext("2d").getImageData(
            (x - left) * regions.width / width, (y - top) * regions.height / height, 1, 1).data]);
        const cells = document.querySelectorAll("[data-testid=readout], .bl-class-weights td");
        const numbers = [...cells].map((cell) => Number(cell.textContent.replace("−", "-")));
        if (numbers.length === 10) frames.push([numbers, colours]);
    } while (frames.length < 2 || !document.querySelector(".bl-prompt[data-done]"));
    return frames;
}"""


def test_the_table_the_loss_and_the_picture_are_of_the_same_weights(lab):
    lab.open().press("Start here")
    for _ in range(5):
        lab.press("Next")
    data = students(3)
    pixels = [lab.pixel_of(point) for point in data.points]
    lab.button("Add a third class").click()
    frames = lab.page.evaluate(FRAMES, pixels)
    assert len({numbers[0] for numbers, _ in frames}) > 3
    colours_at_end = np.array(frames[-1][1])[[1, 4, 10]]  # Deep in each class's region.
    for (loss, *table), colours in frames:
        scores = np.insert(data.points, 0, 1, axis=1) @ np.reshape(table, (3, 3)).T
        losses = np.logaddexp.reduce(scores, axis=1) - scores[range(len(data)), data.labels]
        assert loss == pytest.approx(losses.mean(), abs=0.02)
        painted = np.abs(np.array(colours)[:, None] - colours_at_end).sum(axis=2).argmin(axis=1)
        clear = np.diff(np.sort(scores))[:, -1] > 0.4
        assert painted[clear].tolist() == scores.argmax(axis=1)[clear].tolist()

    lab.press("Next")
    for name in ("Data", "Degree", "Learning rate"):
        control = lab.page.locator(f'.bl-at-hand > [data-name="{name}"]')
        note = lab.page.locator(".bl-glossary > div", has_text=name).first
        assert note.bounding_box()["x"] == pytest.approx(control.bounding_box()["x"], abs=1)


def test_a_lessons_advice_does_not_tell_the_ending(lab):
    lab.open("lessons?lesson=09-learning-rate", player=False).press("Open the live set-up")
    advice = lab.page.get_by_test_id("advice")
    lab.seek(4)
    expect(advice).to_be_hidden()
    lab.seek(40)
    expect(advice).to_be_visible()
    expect(advice).to_contain_text("too large")


def test_back_returns_to_the_lesson_that_it_was_opened_from(lab):
    lab.open("lessons?lesson=25-ten-steps", player=False).press("Open the live set-up")
    lab.press("Start here")
    lab.page.go_back()
    expect(lab.page.locator(".bl-lesson")).to_contain_text("ten steps only")
