"""The automatic pace, gliding, trails and the logarithmic axis of steps."""

import base64
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from core import train
from core.analysis.pace import automatic_pace, glide
from core.learning.problem import Problem
from core.project.extent import grid
from tests.browser.test_painting import painted_classes

pytestmark = pytest.mark.reuses_tab

# Frames come only when the test asks, each a twentieth of a second after the last.
HOLD_FRAMES = """() => {
    const [real, waiting] = [requestAnimationFrame, []];
    let now = performance.now();
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.runFrames = (count) => {
        for (; count--; now += 50) waiting.splice(0).forEach((callback) => callback(now));
    };
    window.freeFrames = () => {
        window.requestAnimationFrame = real;
        runFrames(1);
    };
}"""


def click_and_run(lab, name, seconds):
    lab.button(name).dispatch_event("click")
    lab.page.evaluate("count => runFrames(count)", 1 + round(20 * seconds))


def inked(lab, layer):
    """The places, in the data's units, where a layer has drawn something."""
    url = lab.page.get_by_test_id(layer).evaluate("canvas => canvas.toDataURL()")
    alpha = np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))))[..., 3]
    return grid(lab.box, *alpha.shape[::-1])[alpha.ravel() > 20]


def test_play_follows_the_pace_and_the_glide_of_core_and_rests_on_a_true_step(lab):
    project = lab.open("?strategy=one_vs_all").project
    run = train(project.data, project.settings)
    pace = automatic_pace([run], project.extent)
    expect(lab.page.get_by_label("Speed", exact=True)).to_have_value("automatic")

    lab.page.evaluate(HOLD_FRAMES)
    click_and_run(lab, "Play", 1.5)
    expect(lab.player).to_contain_text("Step 0 → 1")
    expect(lab.player).to_have_attribute("data-sharp", "false")
    (weights,) = glide(run, np.interp([1.5], pace.seconds, pace.positions))
    painter = Problem(project.data, replace(project.settings, confidence="score"))
    places, painted = painted_classes(lab, 3)
    assert (painted != painter.predict(weights, places)).mean() < 0.002
    assert min((painted != run.predict(places, step)).mean() for step in (0, 1)) > 0.05

    click_and_run(lab, "Pause", 0.5)
    places, painted = painted_classes(lab, 3)
    assert (painted != run.predict(places, lab.step)).mean() < 0.002
    click_and_run(lab, "Rewind", 0.5)
    click_and_run(lab, "Step forward", 0.2)
    assert lab.step == 1
    places, painted = painted_classes(lab, 3)
    assert (painted != run.predict(places, 1)).mean() > 0.05
    lab.page.evaluate("freeFrames()")
    lab.settle()

    lab.page.emulate_media(reduced_motion="reduce")
    lab.page.evaluate(HOLD_FRAMES)
    click_and_run(lab, "Step back", 0)
    places, painted = painted_classes(lab, 3)
    assert (painted != run.predict(places, 0)).mean() < 0.002


def test_trails_and_a_hierarchy_lie_where_core_says_and_the_log_axis_seeks(lab):
    lab.open('?data=blobs&data.classes=2&step=4&view.layers=["trails"]')
    run = train(lab.project.data, lab.project.settings)
    features = run.problem.features(inked(lab, "trails"))
    lines = run.weights[:3, 0] - run.weights[:3, 1]
    distances = np.abs(lines @ features) / np.linalg.norm(lines[:, 1:], axis=1, keepdims=True)
    assert distances.min(axis=0).max() < 0.03
    assert ((distances < 0.03).sum(axis=1) > 500).all()

    chart = lab.page.get_by_test_id("loss-chart")
    lab.unfold("Options of the loss chart")
    chart.get_by_label("Log steps").check()
    lab.page.keyboard.press("Escape")
    lab.settle()
    track, share = chart.locator(".bl-track").bounding_box(), np.log(20) / np.log(2 * run.steps)
    lab.page.mouse.move(track["x"] + share * track["width"], track["y"] + 40)
    expect(chart.locator(".bl-chart-hint")).to_contain_text(f"Step 10training: {run.loss[10]:.6g}")
    lab.page.mouse.down()
    lab.page.mouse.up()
    lab.settle()
    assert (lab.step, lab.project.view.log_steps) == (10, True)

    lab.open('?data=separable&strategy=hierarchical&tree=[0,[1,2]]&view.layers=["boundaries"]')
    run = train(lab.project.data, lab.project.settings)
    weights = run.weights[-1] / np.linalg.norm(run.weights[-1, :, 1:], axis=1, keepdims=True)
    root, _ = weights @ run.problem.features(inked(lab, "marks"))
    assert root.max() == pytest.approx(0, abs=0.15)
    assert root.min() < -1


def test_a_thinned_run_names_its_true_steps_and_shows_their_numbers(lab):
    lab.open("?data.size=5000&batch_size=8&steps=4000&validation_fraction=0&step=3001")
    run = train(lab.project.data, lab.project.settings)
    seen = [lab.step]
    for button in ("Step forward", "Step forward", "Step back"):
        lab.press(button)
        seen.append(lab.step)
        expect(lab.player.locator(".bl-count")).to_have_text(f"Step {lab.step} / 4000")
        assert lab.readout("loss") == pytest.approx(run.loss[lab.step], rel=1e-3)
    assert seen[0] == 3001 < seen[1] == seen[3] < seen[2]
    assert int(lab.player.get_by_role("slider", name="Step").get_attribute("max")) < 3500
