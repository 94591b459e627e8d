"""Step by step, and Compare."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from core import train
from player.notation import percent
from tests.browser.grid import Grid

pytestmark = pytest.mark.reuses_tab


def matrix(scope, name):
    rows = scope.locator(f"[data-name={name}] tbody tr").all()
    return [
        [float(cell.replace("−", "-")) for cell in row.locator("td").all_inner_texts()]
        for row in rows
    ]


def test_the_calculator_opens_on_the_worked_examples_and_keeps_typed_entries(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.open("step?calculator.tab=calculator", player=False)
    quadratic, perceptron, softmax = (lab.page.locator(f".st-key-case-{i}") for i in range(3))
    assert matrix(quadratic, "after") == [[2, 4, -7], [6, -12, -4], [-19, -64, -44], [19, 44, 35]]
    expect(quadratic).to_contain_text("Scores after: (0, −38, −299, 221)")
    expect(quadratic).to_contain_text("far past the targets")
    assert matrix(perceptron, "after") == [[2, 4, -7], [9, -3, 2], [3, 2, 0], [3, -4, 3]]
    expect(perceptron).to_contain_text("Scores after: (0, 4, 9, −3)")
    assert matrix(softmax, "after")[2:] == [[3.9, 4.7, 1.8], [2.1, -6.7, 1.2]]
    expect(softmax).to_contain_text("40.0000000057")

    lab.press("Next step")
    assert matrix(perceptron, "before") == [[2, 4, -7], [9, -3, 2], [3, 2, 0], [3, -4, 3]]
    lab.press("A costly mistake")
    expect(quadratic).to_contain_text("Scores before: (2, −4, 47, −43)")
    expect(quadratic).to_contain_text("=2082.5")
    expect(perceptron).to_contain_text("=90")
    lab.type("Point's x₁", 1)
    assert lab.project.calculator.point == (1, 4)

    Grid(lab, "calculator-weights", row_height=27).type(0, 0, ".25")
    mine = lab.project.calculator
    assert mine.weights[0] == (0.25, 4, -7)
    lab.press("Three updates")
    clipped = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert lab.page.locator(".bl-scroll").evaluate_all(clipped) == 0
    lab.press("Bring mine back")
    assert lab.project.calculator == mine


def test_the_arithmetic_follows_the_player_and_a_clicked_point(lab):
    lab.open("step?data.size=12&strategy=all_pairs&batch_size=4&step=3")
    project = lab.project
    run = train(project.data, project.settings)
    expect(lab.page.locator(".bl-matrix")).to_have_count(0)
    with lab.answered():
        lab.page.get_by_text("Full working", exact=True).click()
    lab.press("Step forward")
    assert matrix(lab.page, "before") == pytest.approx(run.weights[3], abs=1e-4)
    assert matrix(lab.page, "after") == pytest.approx(run.weights[4], abs=1e-4)
    lab.page.mouse.click(*lab.pixel_of(project.data.points[11]))
    lab.settle()
    expect(lab.page.get_by_text("Point 12 is explained")).to_be_visible()
    assert lab.project.view.point == 11

    waiting, arithmetic = lab.page.locator(".bl-waiting"), lab.page.locator(".st-key-arithmetic")
    speed = lab.page.get_by_label("Speed", exact=True)
    lab.unfold("Speed and steps")
    speed.select_option("2")
    lab.button("Play").click()
    expect(arithmetic).to_contain_text(re.compile(r"Update ([6-9]|\d\d) learned"))
    lab.unfold("Speed and steps")
    speed.select_option("15")
    expect(waiting).to_be_visible()
    lab.press("Pause")
    expect(waiting).to_be_hidden()
    expect(arithmetic).to_contain_text(f"Update {lab.step} learned")

    lab.open("step?calculator.tab=start").press("Start from zero")
    assert lab.step == 0
    Grid(lab, "start-weights").type(0, 1, ".25")
    start = np.array(lab.project.settings.initial_weights)
    assert (start[0].sum(), np.count_nonzero(start)) == (0.25, 1)


def test_compared_panels_stay_on_one_step_and_share_a_probe(lab):
    lab.open("compare?loss=softmax").button("Play").click()
    expect(lab.player).to_have_attribute("data-step", re.compile(r"^([2-9]|\d\d|[12]\d\d)$"))
    read = "panels => panels.map(panel => panel.dataset.step)"
    steps = lab.page.get_by_test_id("panel").evaluate_all(read)
    assert len(steps) == 4
    assert len(set(steps)) == 1
    lab.seek(50)
    project = lab.project
    one, other = (train(project.data, s) for s in project.panel_settings()[:2])
    differ = (one.predict(project.data.points, 50) != other.predict(project.data.points, 50)).sum()
    expect(lab.page.get_by_test_id("disagreement")).to_contain_text(f"on {differ} points")

    lab.page.mouse.click(*lab.pixel(0.5, 0.45))
    lab.settle()
    probe = [lab.project.view.probe]
    assert lab.pixel_of(probe[0]) == pytest.approx(lab.pixel(0.5, 0.45), abs=2)
    winners = [train(project.data, s).predict(probe, 50)[0] for s in project.panel_settings()]
    captions = lab.page.get_by_test_id("panel").get_by_test_id("caption")
    expect(captions).to_contain_text([f"{'ABC'[k]} wins here" for k in winners])
    scores = one.weights[50] @ one.problem.features(np.array(probe))[:, 0]
    expect(captions.first).to_contain_text(percent(np.exp(scores).max() / np.exp(scores).sum()))

    lab.press("All losses")
    assert lab.page.get_by_test_id("panel").evaluate_all(read) == ["50"] * 5
    lab.choose("Strategy", "All-pairs")
    expect(lab.page.get_by_test_id("panel").first).to_contain_text("All-pairs, Logistic")
    expect(lab.page.get_by_role("combobox", name="Loss", exact=True)).to_have_value("Logistic")
