"""The Playground under the pointer and the keys."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core import train
from core.project.links import from_link

pytestmark = pytest.mark.reuses_tab


def regions(lab):
    return lab.page.get_by_test_id("regions").evaluate("canvas => canvas.toDataURL()")


@pytest.mark.journey
def test_draw_three_classes_then_watch_the_regions_change_and_the_loss_fall(lab):
    lab.open("?loss=softmax").page.get_by_role("combobox", name="Data").click()
    lab.press("Draw your own")
    box = lab.box
    strokes = {"A": (0.15, 0.2, 0.5, 0.3), "B": (0.2, 0.6, 0.5, 0.85), "C": (0.85, 0.2, 0.75, 0.7)}
    for name, (x0, y0, x1, y1) in strokes.items():
        lab.page.get_by_title(f"Draw {name}").click()
        lab.drag(lab.pixel(x0, y0), lab.pixel(x1, y1))
    lab.settle()
    assert lab.project.data.counts.min() > 20
    assert lab.box == box
    assert lab.readout("accuracy") > 95

    lab.press("Rewind")
    first_picture, first_loss = regions(lab), lab.readout("loss")
    lab.unfold("Speed and steps")
    lab.page.get_by_label("Speed", exact=True).select_option("300")
    lab.sent.clear()
    lab.button("Play").click()
    expect(lab.player).to_have_attribute("data-step", "300")
    lab.settle()
    assert len(lab.sent) == 1  # Playing needs no server, which hears only where it came to rest.
    assert regions(lab) != first_picture
    assert lab.readout("loss") < first_loss / 5


def test_rapid_strokes_lose_no_points_and_every_tool_can_be_undone(lab):
    lab.open("?loss=softmax")
    original = lab.project.data
    lab.button("Point").click()
    for i in range(25):
        lab.page.mouse.click(*lab.pixel(0.05 + 0.02 * i, 0.05))
    lab.settle()
    drawn = lab.project.data
    assert drawn.counts.tolist() == [125, 100, 100]
    assert lab.step == 300

    lab.button("Move").click()
    lab.drag(lab.pixel(0.05, 0.05), lab.pixel(0.9, 0.9))
    lab.settle()
    moved = lab.project.data
    assert np.flatnonzero((moved.points != drawn.points).any(axis=1)).tolist() == [300]
    assert lab.pixel_of(moved.points[300]) == pytest.approx(lab.pixel(0.9, 0.9), abs=2)
    lab.button("Erase").click()
    lab.drag(lab.pixel(0.05, 0.05), lab.pixel(0.54, 0.05))
    lab.settle()
    assert lab.project.data.counts.tolist() == [101, 100, 100]
    lab.unfold("Edit classes")
    lab.press("Clear all points")
    assert len(lab.project.data) == 0
    for _ in range(28):
        lab.page.keyboard.press("Control+z")
    lab.settle()
    assert lab.project.data == original
    lab.press("Redo")
    assert len(lab.project.data) == 301


def test_a_hover_tells_of_a_point_and_keys_step_and_play_straight_after_a_menu(lab):
    lab.open("?data=line&data.size=12&data.noise=0&validation_fraction=0&step=10")
    expect(lab.plot).to_have_attribute("aria-label", re.compile("Points by class: A: 4"))
    lab.choose("Loss", "Quadratic")
    lab.page.mouse.move(*lab.pixel_of(lab.project.data.points[0]))
    expect(lab.page.get_by_role("tooltip")).to_contain_text("Class APredicted A")
    for key, step in ("PageDown", 11), ("ArrowRight", 12), ("PageUp", 11), ("ArrowLeft", 10):
        lab.page.keyboard.press(key)
        expect(lab.player).to_have_attribute("data-step", str(step))
    lab.page.keyboard.press("Space")
    expect(lab.button("Pause")).to_be_visible()
    lab.page.keyboard.press("Space")
    expect(lab.button("Play")).to_be_visible()


def test_a_change_keeps_the_step_and_the_zoom_and_never_blanks_the_stage(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.open("?step=25").unfold("Show")
    lab.press("Zoom in")
    box, picture = lab.box, regions(lab)
    lab.page.evaluate(
        """() => (function watch() {
            const canvas = document.querySelector("[data-testid=regions]");
            const alpha = canvas?.getContext("2d").getImageData(5, 5, 1, 1).data[3];
            if (!alpha) window.blanked = true;
            requestAnimationFrame(watch);
        })()"""
    )
    lab.choose("Strategy", "One-vs-all")
    assert (lab.step, lab.box) == (25, box)
    assert regions(lab) != picture
    lab.choose("Data", "Wine")
    assert lab.step == 300  # Other data is shown trained.
    assert not lab.page.evaluate("window.blanked")


def test_train_further_plays_on_a_new_rate_keeps_the_past_and_advice_has_its_button(lab):
    lab.open("?steps=20").unfold("Speed and steps")
    lab.page.get_by_label("Speed", exact=True).select_option("120")
    lab.button("Train further").click()
    expect(lab.player).to_have_attribute("data-step", "40")
    lab.seek(15)
    picture = regions(lab)
    lab.unfold("More settings")
    lab.type("New rate from step 15 on", 0.01)
    assert lab.project.settings.rate_changes == ((15, 0.01),)
    assert regions(lab) == picture
    lab.press("Remove rate changes")

    lab.type("Exact rate", "1e6")
    lab.page.keyboard.press("Escape")
    advice = lab.page.get_by_test_id("advice")
    expect(advice).to_contain_text("rate is too large")
    lab.page.locator(".bl-story button").press("Enter")
    expect(advice).not_to_contain_text("rate is too large")
    expect(lab.player).to_be_focused()


def height_of_curve(chart, across):
    """Of the one solid stroke in a column of the canvas, as a share of the plot's height."""
    return chart.evaluate(
        """(chart, across) => {
            const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } =
                chart.querySelector(".bl-track");
            const pen = chart.querySelector("canvas").getContext("2d");
            const { data } = pen.getImageData(x + across * width, y, 1, height);
            return 1 - data.findIndex((value, i) => i % 4 === 3 && value > 200) / 4 / height;
        }""",
        across,
    )


def test_curves_give_exact_values_and_a_click_goes_to_the_step_that_a_hover_names(lab):
    lab.open("?validation_fraction=0")
    chart = lab.page.get_by_test_id("loss-chart")
    track = chart.locator(".bl-track").bounding_box()
    loss = train(lab.project.data, lab.project.settings).loss
    # Around the place where one step gives way to the next, in fractions of a pixel.
    for nudge in (-0.9, -0.3, 0.3, 0.9):
        lab.page.mouse.move(track["x"] + track["width"] * 149.5 / 300 + nudge, track["y"] + 40)
        words = chart.locator(".bl-chart-hint").inner_text()
        step = int(re.search(r"Step (\d+)", words)[1])
        assert step == pytest.approx(149.5, abs=2)
        assert f"{loss[step]:.6g}" in words
        lab.page.mouse.down()
        lab.page.mouse.up()
        lab.settle()
        assert lab.step == step

    assert height_of_curve(chart, 1 / 3) == pytest.approx(loss[100] / loss.max() / 1.05, abs=0.02)
    lab.unfold("Options of the loss chart")
    chart.get_by_label("Log scale").check()
    lab.settle()
    low, high = np.log([loss.min(), loss.max()])
    share = (0.05 + (np.log(loss[100]) - low) / (high - low)) / 1.1
    assert height_of_curve(chart, 1 / 3) == pytest.approx(share, abs=0.02)


def test_the_probe_confusion_weights_and_tree_follow_the_run(lab):
    lab.open("?strategy=all_pairs&step=2")
    lab.page.mouse.click(*lab.pixel(0.6, 0.4))
    lab.settle()
    project = lab.project
    run = train(project.data, project.settings)
    rows = run.problem.training_rows
    for step in (2, 200):
        lab.seek(step)
        lab.press("Probe")
        scores = run.weights[step] @ run.problem.features(np.array([project.view.probe]))[:, 0]
        shown = (
            lab.page.get_by_test_id("probe")
            .locator("tbody tr")
            .first.locator("td")
            .all_inner_texts()[-2]
        )
        assert float(shown.strip("✓ ").replace("−", "-")) == pytest.approx(scores[0], rel=0.01)
        winner = "ABC"[run.predict([project.view.probe], step)[0]]
        expect(lab.player).to_contain_text(f"{winner} wins.")
        lab.press("Confusion")
        cells = lab.page.get_by_test_id("confusion").locator("tbody tr").nth(1).locator("td")
        predicted = run.predict(project.data.points[rows][project.data.labels[rows] == 1], step)
        counts = np.bincount(predicted, minlength=3)
        assert cells.all_inner_texts() == [*map(str, counts), f"{counts[1] / 80:.1%}"]
        lab.press("Weights")
        formula = lab.page.get_by_test_id("formula").first.inner_text().replace("−", "-")
        assert float(formula.split()[2]) == pytest.approx(run.weights[step, 0, 0], rel=0.01)

    tree = "?data=line&strategy=hierarchical&tree=[0,[1,2]]&view.tab=probe&view.probe=[3,2]"
    lab.load(from_link(tree))
    expect(lab.page.locator(".bl-tree path.bl-lit")).to_have_count(2)
    lab.unfold("More settings")
    lab.page.get_by_role("group", name="question #1").get_by_role("button", name="B").click()
    lab.settle()
    assert lab.project.settings.tree == ((0, 1), 2)
    expect(lab.page.locator(".bl-tree path.bl-lit")).to_have_count(1)


def test_a_setting_just_seen_shows_before_the_server_answers_and_no_other_does(lab):
    def choose_unanswered(option):
        lab.page.get_by_role("combobox", name="Loss", exact=True).click()
        lab.page.get_by_role("option", name=option, exact=True).click()
        lab.page.evaluate("new Promise(requestAnimationFrame)")
        return readout.inner_text()

    readout, seen = lab.page.get_by_test_id("loss-chart").locator("b").first, {}
    lab.open("?steps=30").choose("Loss", "Perceptron")
    lab.choose("Loss", "Quadratic")
    lab.draw_point(0.5, 0.1)
    lab.settle()
    for loss in ("Hinge", "Softmax", "Quadratic"):
        lab.choose("Loss", loss)
        seen[loss] = readout.inner_text()
    assert len(set(seen.values())) == 3
    for loss, shown in ("Hinge", "Hinge"), ("Softmax", "Softmax"), ("Perceptron", "Softmax"):
        lab.page.evaluate("() => { window.held = []; socket.send = (frame) => held.push(frame); }")
        assert choose_unanswered(loss) == seen[shown]
        lab.page.evaluate("delete socket.send; held.forEach((frame) => socket.send(frame))")
        lab.settle()
