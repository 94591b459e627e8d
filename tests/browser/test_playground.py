import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, Server
from core import train
from core.learning.strategies import STRATEGIES


def readout(lab, chart):
    return float(
        lab.page.get_by_test_id(f"{chart}-chart").locator("b").first.inner_text().strip("%")
    )


def regions(lab):
    return lab.page.get_by_test_id("regions").evaluate("canvas => canvas.toDataURL()")


def test_it_opens_trained_with_everything_in_view_and_plays_without_the_server(lab):
    lab.open()
    assert lab.step == 300
    for part in (lab.plot, lab.button("Play"), lab.page.locator(".bl-graph").first):
        expect(part).to_be_in_viewport(ratio=1)
    lab.sent.clear()
    lab.button("Play").click()
    expect(lab.player).to_have_attribute("data-step", re.compile(r"^[2-9]\d$"))
    assert lab.sent == []
    lab.press("Pause")
    assert len(lab.sent) == 1
    assert lab.project.step == lab.step


def test_draw_three_classes_then_watch_the_regions_change_and_the_loss_fall(lab):
    lab.open().choose("Data", "Draw your own")
    box = lab.box
    strokes = {"A": (0.15, 0.2, 0.5, 0.3), "B": (0.2, 0.6, 0.5, 0.85), "C": (0.85, 0.2, 0.75, 0.7)}
    for name, (x0, y0, x1, y1) in strokes.items():
        lab.page.get_by_title(f"Draw {name}").click()
        lab.drag(lab.pixel(x0, y0), lab.pixel(x1, y1))
    lab.settle()
    assert lab.project.data.counts.min() > 20
    assert lab.box == box
    assert readout(lab, "accuracy") > 95

    lab.press("Rewind")
    first_picture, first_loss = regions(lab), readout(lab, "loss")
    lab.page.get_by_label("Speed").select_option("300")
    lab.button("Play").click()
    expect(lab.player).to_have_attribute("data-step", "300")
    assert regions(lab) != first_picture
    assert readout(lab, "loss") < first_loss / 5


def test_uploaded_penguins_train_past_90_percent_with_every_strategy(lab):
    lab.open().page.get_by_role("button", name="Upload").click()
    lab.upload("penguins.csv", (ROOT / "sample_data/penguins.csv").read_bytes())
    lab.choose("x column", "bill_length_mm")
    lab.choose("y column", "bill_depth_mm")
    expect(lab.page.get_by_text("Read 342 points in 3 classes")).to_be_visible()
    lab.page.mouse.click(*lab.pixel(0.02, 1.05))
    for strategy in STRATEGIES.values():
        lab.choose("Strategy", strategy.label)
        assert readout(lab, "accuracy") > 90
    assert lab.project.data.axis_names == ("bill_length_mm", "bill_depth_mm")


def test_rapid_strokes_lose_no_points_and_every_tool_can_be_undone(lab):
    lab.open()
    original = lab.project.data
    lab.button("Point").click()
    for i in range(25):
        lab.page.mouse.click(*lab.pixel(0.05 + 0.03 * i, 0.05))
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
    lab.drag(lab.pixel(0.05, 0.05), lab.pixel(0.78, 0.05))
    lab.settle()
    assert lab.project.data.counts.tolist() == [101, 100, 100]
    lab.press("Clear")
    assert len(lab.project.data) == 0
    for _ in range(28):
        lab.page.keyboard.press("Control+z")
    lab.settle()
    assert lab.project.data == original
    lab.press("Redo")
    assert len(lab.project.data) == 301


def test_a_finger_draws_on_a_phone(new_lab):
    lab = new_lab(viewport={"width": 390, "height": 844}, has_touch=True).open()
    lab.page.get_by_title("Draw B").tap()
    lab.plot.scroll_into_view_if_needed()
    touch = lab.page.context.new_cdp_session(lab.page)
    for kind, across in (("touchStart", 0.2), ("touchMove", 0.5), ("touchMove", 0.8)):
        x, y = lab.pixel(across, across)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    lab.settle()
    assert lab.project.data.counts[1] > 120


def test_classes_are_added_and_renamed_and_a_bad_name_is_refused(lab):
    lab.open().press("Add class")
    for name, expected in (("<b>rare</b>", "<b>rare</b>"), ("A", "<b>rare</b>")):
        lab.button("Rename class").click()
        lab.page.get_by_label("Class name").fill(name)
        lab.page.keyboard.press("Enter")
        lab.settle()
        assert lab.project.data.class_names == ("A", "B", "C", expected)
    expect(lab.page.get_by_text("Two classes are named “A”")).to_be_visible()


def test_keys_step_and_play_even_straight_after_using_a_menu(lab):
    lab.open("?step=10").choose("Loss", "Hinge")
    for key, step in (("PageDown", 11), ("PageDown", 12), ("PageUp", 11)):
        lab.page.keyboard.press(key)
        expect(lab.player).to_have_attribute("data-step", str(step))
    for key, step in (("ArrowRight", 12), ("ArrowLeft", 11)):
        lab.page.keyboard.press(key)
        expect(lab.player).to_have_attribute("data-step", str(step))
    lab.page.keyboard.press("Space")
    expect(lab.button("Pause")).to_be_visible()
    lab.page.keyboard.press("Space")
    expect(lab.button("Play")).to_be_visible()


def test_a_change_keeps_the_step_the_zoom_and_the_scroll_and_never_blanks_the_stage(new_lab):
    lab = new_lab(viewport={"width": 1366, "height": 480}).open("?step=25")
    lab.press("Zoom in")
    main = lab.page.get_by_test_id("stMain")
    main.evaluate("main => main.scrollTo(0, 20)")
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
    assert (lab.step, main.evaluate("main => main.scrollTop")) == (25, 20)
    assert not lab.page.evaluate("window.blanked")


def test_train_further_plays_on_and_a_new_rate_keeps_the_past(lab):
    lab.open("?steps=20")
    lab.button("Train further").click()
    expect(lab.player).to_have_attribute("data-step", "40")
    lab.seek(15)
    picture = regions(lab)
    lab.unfold("Training")
    lab.type("New rate from step 15 on", 0.01)
    assert lab.project.settings.rate_changes == ((15, 0.01),)
    assert regions(lab) == picture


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


def test_curves_give_exact_values_and_seek(lab):
    lab.open("?validation_fraction=0")
    chart = lab.page.get_by_test_id("loss-chart")
    track = chart.locator(".bl-track").bounding_box()
    lab.page.mouse.move(track["x"] + track["width"] / 3, track["y"] + 40)
    expect(chart.locator(".bl-chart-hint")).to_contain_text("Step")
    words = chart.locator(".bl-chart-hint").text_content()
    step = int(re.search(r"Step (\d+)", words)[1])
    assert f"{train(lab.project.data, lab.project.settings).loss[step]:.6g}" in words
    lab.page.mouse.down()
    lab.page.mouse.up()
    lab.settle()
    assert lab.step == pytest.approx(100, abs=1)

    loss = train(lab.project.data, lab.project.settings).loss
    assert height_of_curve(chart, 1 / 3) == pytest.approx(loss[100] / loss.max() / 1.05, abs=0.02)
    chart.get_by_label("Log scale").check()
    lab.settle()
    low, high = np.log([loss.min(), loss.max()])
    share = (0.05 + (np.log(loss[100]) - low) / (high - low)) / 1.1
    assert height_of_curve(chart, 1 / 3) == pytest.approx(share, abs=0.02)


def test_hovering_a_point_tells_its_class_and_prediction(lab):
    lab.open("?data=line&data.size=12&data.noise=0&loss=quadratic&validation_fraction=0&step=1")
    data = lab.project.data
    lab.page.mouse.move(*lab.pixel_of(data.points[0]))
    expect(lab.page.get_by_role("tooltip")).to_contain_text("Class APredicted A")
    lab.open("?initial_weights=[[9,0,0],[0,0,0],[0,0,0]]&step=0")
    expect(lab.page.get_by_text("B, C are never predicted")).to_be_visible()


def test_divergence_and_too_much_work_are_explained_on_the_stage(lab):
    lab.open("?loss=quadratic&learning_rate=1000")
    expect(lab.player).to_contain_text(f"training stopped at step {lab.step}")
    lab.open("?data.size=30000&steps=100000")
    expect(lab.player).to_contain_text("too much work")


def test_the_probe_confusion_and_weights_move_with_the_player(lab):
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
        shown = lab.page.get_by_test_id("probe").locator("tbody td").nth(3).inner_text()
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


def test_the_tree_lights_a_path_and_can_be_regrouped(lab):
    lab.open("?data=line&strategy=hierarchical&tree=[0,[1,2]]&view.tab=probe&view.probe=[3,2]")
    expect(lab.page.locator(".bl-tree path.bl-lit")).to_have_count(2)
    lab.unfold("Strategy options")
    lab.page.locator("[class*=st-key-settings-side0] button", has_text="B").click()
    lab.settle()
    assert lab.project.settings.tree == ((0, 1), 2)
    expect(lab.page.locator(".bl-tree path.bl-lit")).to_have_count(1)


def test_a_direct_link_works_on_a_new_server_and_work_survives_page_switches(new_lab):
    with Server() as fresh:
        lab = new_lab(fresh.url).open("compare?data=moons&loss=hinge&step=7")
        expect(lab.page.get_by_test_id("panel")).to_have_count(4)
        for title in ("Data", "Lessons", "Playground"):
            lab.go_to(title)
        assert lab.step == 7
        expect(lab.page.get_by_role("combobox", name="Loss")).to_have_value("Hinge")
        assert lab.project.recipe.name == "moons"


def test_sliders_that_load_late_do_not_report_their_minimum(lab):
    held = []
    lab.page.route(re.compile(r"/static/js/\w*Slider"), lambda route: held.append(route))
    lab.open().page.locator("summary").get_by_text("Dataset", exact=True).click()
    lab.page.wait_for_timeout(1000)
    lab.button("Rewind").click()
    lab.page.wait_for_url(re.compile("step=0"))
    lab.page.wait_for_timeout(500)
    assert held
    for route in held:
        route.continue_()
    lab.settle()
    lab.press("Step forward")
    assert lab.project.data.counts.tolist() == [100, 100, 100]


def test_a_setting_just_seen_shows_before_the_server_answers_and_no_other_does(lab):
    def choose_unanswered(option):
        lab.page.get_by_role("combobox", name="Loss", exact=True).click()
        lab.page.get_by_role("option", name=option, exact=True).click()
        lab.page.evaluate("new Promise(requestAnimationFrame)")
        return readout.inner_text()

    readout, seen = lab.open().page.get_by_test_id("loss-chart").locator("b").first, {}
    lab.choose("Loss", "Perceptron")
    lab.choose("Loss", "Quadratic")
    lab.draw_point(0.5, 0.1)
    lab.settle()
    for loss in ("Hinge", "Softmax", "Quadratic"):
        lab.choose("Loss", loss)
        seen[loss] = readout.inner_text()
    assert len(set(seen.values())) == 3
    lab.page.evaluate("window.socket.send = () => {}")
    for loss in ("Hinge", "Quadratic", "Softmax"):
        assert choose_unanswered(loss) == seen[loss]
    assert choose_unanswered("Perceptron") == seen["Softmax"]
