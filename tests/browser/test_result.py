"""The Result tab beside the picture: its figures are the picture's, at every moment."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial import KDTree

from core import Dataset, Project, Recipe, Settings, evaluate, train
from player import palette
from tests.browser.proxy import held_back
from tests.browser.test_painting import painted_classes
from tests.browser.test_watching import HOLD_FRAMES, click_and_run
from tests.player.workspace.test_rare_first import machines

RARE = Recipe("imbalanced", classes=2, size=1000, noise=1.0, seed=24)


def test_a_dragged_threshold_moves_the_picture_and_the_figures_before_python_answers(host):
    project = Project(data=RARE.make(), recipe=RARE).with_options("settings", steps=60)
    host.start().load(project)
    page = host.page
    expect(page.get_by_test_id("advice")).to_contain_text("held-out “B”")
    slider = page.get_by_role("slider", name="Threshold")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2

    def check():
        threshold = (1 + int(slider.input_value())) / 100
        run = train(project.data, project.settings.replace(threshold=threshold))
        result = evaluate(run)
        (_, false_alarms), (missed, found) = result.confusion
        expect(page.get_by_test_id("threshold")).to_have_text(f"p = {threshold}")
        expect(page.get_by_test_id("accuracy")).to_have_text(f"{result.accuracy:.1%}")
        counts = page.get_by_test_id("by-class").locator("tbody tr:last-child small")
        expect(counts).to_have_text([f"{found} of {found + n}" for n in (missed, false_alarms)])
        expect(page.get_by_test_id("sentence")).to_contain_text(f"{false_alarms} false alarm")
        expect(page.get_by_test_id("auc")).to_have_text(f"AUC {result.auc:.3f}")
        height = float(page.get_by_test_id("roc-dot").get_attribute("cy"))
        assert 1 - height / 255 == pytest.approx(result.recall[1])
        places, painted = painted_classes(host, 2)
        assert (painted != run.predict(places)).mean() < 0.002

    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    with held_back(page):
        page.mouse.move(box["x"] + 0.25 * box["width"], middle, steps=4)
        check()
    host.settle()
    page.mouse.move(box["x"] + 0.1 * box["width"], middle, steps=4)  # A new scene ends no drag.
    page.mouse.up()
    host.settle()
    assert int(slider.input_value()) < 12
    check()


@pytest.mark.reuses_tab
def test_through_the_first_glide_the_accuracy_is_that_of_the_painted_regions(lab):
    project = lab.open("?validation_fraction=0").project
    points, labels = project.data.points, project.data.labels
    lab.page.evaluate(HOLD_FRAMES)
    click_and_run(lab, "Play", 0.5)
    shown = []
    for _ in range(4):
        places, painted = painted_classes(lab, 3)
        under = painted[KDTree(places).query(points)[1]]
        shown.append(float(lab.page.get_by_test_id("accuracy").inner_text().strip("%")))
        assert shown[-1] == pytest.approx(100 * np.mean(under == labels), abs=2.5)
        assert lab.readout("accuracy") == shown[-1]
        lab.page.evaluate("runFrames(10)")
    lab.page.evaluate("freeFrames()")
    assert len(set(shown)) == 4


def test_a_table_opened_while_the_first_run_played_ends_trained_and_seeks_its_rare_class(lab):
    page = lab.page
    page.goto(lab.url)
    page.locator("[data-step]").wait_for()
    lab.go_to("Data")
    lab.upload("machines.csv", machines())
    with lab.answered():
        lab.button("Train on these").click()
    assert lab.wait_for_page().step == 300

    # Advice on the result is not shown beside the figures of another step, and keeps its room.
    expect(page.get_by_test_id("advice")).to_be_visible()
    stage = lab.plot.bounding_box()
    lab.seek(0)
    expect(page.get_by_test_id("advice")).to_be_hidden()
    expect(page.get_by_test_id("sentence")).to_contain_text("random guess")
    assert lab.plot.bounding_box() == stage
    lab.seek(300)

    with held_back(page):
        page.get_by_role("slider", name="Threshold").fill("9")
        expect(page.get_by_test_id("threshold")).to_have_text("p = 0.1")
        expect(page.get_by_test_id("sentence")).to_contain_text("At a threshold of 0.1")
        dot = [float(page.get_by_test_id("roc-dot").get_attribute(at)) / 255 for at in ("cx", "cy")]
    lab.settle()
    settings = lab.project.settings
    assert settings.threshold == 0.9
    broke, fine = evaluate(train(lab.project.data, settings)).recall
    assert dot == pytest.approx([1 - fine, 1 - broke])

    lab.resize(1280, 560)
    for name in ("Cross-validate", "Save a report", "Classify new rows"):
        expect(lab.button(name)).to_be_in_viewport(ratio=1)
    lab.press("Classify new rows")
    page.get_by_label("Rows to classify").fill("load,heat\n0,0")
    lab.press("Classify")
    expect(page.get_by_test_id("new-rows")).to_contain_text("Probability of “broke”")


@pytest.mark.reuses_tab
def test_a_false_alarm_does_not_cover_a_rare_point_that_was_found(lab):
    points = [[3, 0]] * 6 + [[-i / 10, i % 3 - 1] for i in range(30)]
    data = Dataset(points, [1] * 5 + [0] * 31, ["well", "ill"])
    lab.open("?steps=1").load(Project(data, Settings(steps=60), recipe=None))
    color = lab.page.get_by_test_id("marks").evaluate(
        """(canvas, [x, y]) => {
            const { left, top, width } = canvas.getBoundingClientRect();
            const at = [x - left, y - top].map((side) => (side * canvas.width) / width);
            return [...canvas.getContext("2d").getImageData(...at, 1, 1).data.slice(0, 3)];
        }""",
        list(lab.pixel_of([3, 0])),
    )
    assert f"#{bytes(color).hex()}" == palette.color(data.styles[1]).lower()
